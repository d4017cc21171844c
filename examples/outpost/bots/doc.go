// Package bots plays Outpost through the same input and commands as people.
//
// [Survey] a map once, [Add] a [Crew] to each world that plays it, and let bots
// [Crew.Join]. What they do is in trees.yaml, and how well in the game's bot.yaml.
// All that they remember is in components, so a loaded save goes on exactly.
// docs/bots.md is the manual.
package bots
