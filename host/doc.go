// Package host is a dedicated server for any game. A [Game] gives it a schema and a function that makes a world.
// It adds rooms, a rotation of maps, a console, moderation, recordings, a status, metrics and draining.
//
//   - As a program, with flags and a terminal: package cli.
//   - Inside another program, or a test: [New], [Server.Run], [Server.Connect] and [Server.Close].
//   - From a game's code: [Room], [Room.Move], [Room.AllowChat], [Room.Publish] and [Room.Subscribe].
//   - Its clients: package join. Many servers: package fleet.
//
// docs/host.md is the guide for developers, and docs/running.md the one for operators.
package host
