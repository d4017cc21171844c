// Package quicnet connects a [netsync.Server] to its clients over QUIC.
//
// Each end has an [Identity]: an Ed25519 key, proved in the TLS 1.3 handshake.
// A server passes its Accept method to [Listen]. A client calls [Dial], with a
// [Trust] that says which key it expects, and [HangUp] before it exits.
// A [KeyList] keeps a server's administrators or bans in a text file.
//
// Where the system limits UDP buffers, quic-go logs "failed to sufficiently
// increase receive buffer size" once. It matters only to a busy server.
// docs/transport.md has the remedy and the file formats.
package quicnet
