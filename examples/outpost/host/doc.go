// Package host runs Outpost: it puts the game's world together with bots, a
// network server, a console, and the recorders and tools of the library.
//
//   - A [Server] plays map after map, for clients over QUIC or in this process.
//   - A [Match] is one game of bots, stepped with no clock. It can be saved and loaded.
//   - A [Replay] runs the journal of either again.
//
// docs/server.md is the manual of outpost-server, which is a thin command around these.
package host
