// Package host runs Outpost: it puts the game's world together with bots and maps.
//
//   - [NewGame] gives the library's host all that is particular to Outpost, and a [Server] runs that inside another program.
//   - A [Match] is one game of bots, stepped with no clock. It can be saved and loaded.
//   - A [Replay] runs the journal of either again.
//
// docs/server.md is the manual of outpost-server, which is a thin command around these.
package host
