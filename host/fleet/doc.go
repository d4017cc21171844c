// Package fleet joins servers of package host over NATS. They then list each other, move players to each other's rooms, and share messages.
//
//   - In a program of package cli: [Extension], which adds flags, and a command that runs a whole fleet on one machine.
//   - In a program of your own: [Join], [Member.Directory] and [StartNATS].
//
// NATS is trusted: whoever can publish there can enter any room as any account. Without it, running matches go on.
// docs/fleet.md is the guide.
package fleet
