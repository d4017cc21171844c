// Package conns has what the transports share: queues between a game and the goroutines
// that may block, and the limits on connections whose clients have not joined.
package conns
