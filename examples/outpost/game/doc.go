// Package game is the rules of Outpost, a game of aliens against humans.
//
// Every figure is in the YAML files beside it. The Go is their components'
// handlers, the moves that clients predict, and the commands.
//
//   - Start a match: [NewWorld], [AddPlayer].
//   - Serve it: [ServerConfig], [HandleCommands]. Predict it: [Steps], [PrepareClient].
//   - Act, as a person or a bot: the input, and each [Command].
//   - Ask the rules, on a server or a client: each command's Check, [PlanAhead],
//     [Catalogue], [EconomyOf], [Explain].
//
// docs/outpost.md has the rules as they are played.
package game

//go:generate go tool chitin gen
