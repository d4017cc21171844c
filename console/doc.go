// Package console gives a program typed variables, commands, key binds and
// config files, in the manner of Quake's console.
//
//   - Variables: [Console.Bool], [Console.Int], [Console.Float],
//     [Console.Duration], [Console.Text], [Console.Choice].
//   - Commands: [Console.Add], [Console.Complete].
//   - Run lines: [Console.Exec] at once, or [Console.Queue] and then [Console.Update].
//   - Keys: [Console.Bind], [Console.Press], [Console.Release], [Console.Button].
//   - Settings: [Console.Load] at start-up, and [Console.Save].
//   - Put a user's text into a line: [Quote].
//
// One goroutine owns a console, and commands and callbacks run on it. Only
// [Console.Queue], [Console.QueueTo] and [Console.QueueThen] may be called from others.
// docs/console.md gives the syntax and the built-in commands.
package console
