// Package session holds the parts of a session that know nothing of entities: the handshake,
// liveness, the reliable channel, the clock, the send budget, and the actions that a client takes.
//
// Every time here is real time, which its owner passes in. None reads the wall clock.
package session
