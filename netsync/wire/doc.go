// Package wire turns values into the 64-bit words that replication, saves and
// tools work on. Generated code calls it, and a game need not.
//
// The method Words of Type, in internal/model, says how a value is laid out, and docs/wire.md
// how words are sent.
package wire
