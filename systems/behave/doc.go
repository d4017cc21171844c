// Package behave runs behaviour trees that are declared in YAML, over
// conditions and actions that a game registers in Go.
//
//   - Register leaves in a [Library]; those with arguments read them from [Args].
//   - Load a file of named trees: [Library.Parse], [Library.ReadFile].
//   - Run one tick of one agent: [Tree.Run], with that agent's [Memory].
//   - See what an agent is doing: [Tree.Running].
//
// A tree never changes, so any number of agents and goroutines may share it. It
// has no clock or random source of its own, and running it allocates nothing.
// docs/behaviour.md gives the YAML.
package behave
