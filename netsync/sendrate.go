package netsync

import "github.com/chitin-ecs/chitin/ecs"

// SetSendRate sets how many frames the client is sent in a second, in place of [ServerConfig.SendRate].
// With 0 it is sent every tick. It ignores a rate below that, with a warning.
func (p *Peer) SetSendRate(framesPerSecond int) {
	if framesPerSecond < 0 {
		p.server.logs.warnOnce("Peer.SetSendRate does nothing with a negative rate", "")
		return
	}
	p.sendRate = min(framesPerSecond, ecs.MaxRate)
}
