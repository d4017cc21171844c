// Package nettest runs a server and its clients in one process, on virtual time,
// over links with delay, jitter, loss, duplication, reordering and a bandwidth. A
// minute of play takes milliseconds, and a run repeats exactly.
//
// Most tests want a [Game]. A [Network] is the links and the clock alone.
// Everything here is for one goroutine at a time.
package nettest
