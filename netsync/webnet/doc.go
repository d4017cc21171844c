// Package webnet connects a [netsync.Server] to clients in browsers, over WebTransport or WebSocket.
//
// A server calls [Listen] with a TCP address, where it serves the game's page and WebSocket. To offer
// WebTransport too, it gives the listener to [quicnet.Listen], whose UDP port it then shares.
// A client calls [Dial], in a browser or natively. Both ends have a [quicnet.Identity], and prove it by a signature.
//
// Games on package host need none of this: see docs/web.md.
package webnet
