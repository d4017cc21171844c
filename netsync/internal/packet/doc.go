// Package packet has the parts of the wire format that a server and a client share.
// docs/wire.md describes the format.
package packet
