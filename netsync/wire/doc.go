// Package wire is the lowest layer of replication: it turns values into 64-bit
// words, which is all that generated code needs, and words into streams of bits.
// docs/wire.md describes the format.
package wire
