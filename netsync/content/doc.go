// Package content gives clients the files that a server's world needs, such as its map.
//
// A server makes a [Bundle] of them, and names it for a world with [Name], or for the world that
// follows with [Prefetch]. A [Client] fetches what it lacks, beside the game's traffic and within
// the budget. It enters a world only once it has that world's [Files], each checked by its SHA-256.
// A [Cache] keeps them between runs.
//
// Both sides hold a bundle in memory, so neither a tick nor a hook waits for a disk, and no change
// to a disk can alter a file once it is named. docs/content.md is the manual.
package content
