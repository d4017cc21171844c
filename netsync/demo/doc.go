// Package demo records what a client saw, or all that a server replicated, and
// plays it back.
//
// [Create] and [Record] write each tick as it happens, so a crash loses only the last. A
// [Player] shows the recording in an ordinary [netsync.Client], so a game draws
// it with the code that draws a live match. It can pause, change speed and seek,
// and it maps a recording by name to a schema that has changed since.
//
// docs/demos.md has the rules and format.
package demo
