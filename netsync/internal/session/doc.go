// Package session holds the parts of a session that know nothing of entities:
// the clock, the reliable channel, the send budget and the count of loss.
//
// Every time here is real time, which its owner passes in. None reads the wall clock.
package session
