package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/download"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Ready reports whether the client has entered the present world, and is sent it. That takes a round trip,
// or as long as it downloads the world's content. A journal does not record it.
func (p *Peer) Ready() bool { return p.encoding.IsReady() }

// offerContent tells the client what package content has named, if that is news.
func (p *Peer) offerContent(named download.Named) {
	if p.download == nil && named != (download.Named{}) {
		p.download = download.NewSender(p.link)
	}
	if p.download != nil {
		p.download.Offer(named)
	}
}

func (s *Server) namedContent() download.Named {
	named, _ := ecs.Service[download.Named](s.world)
	return named
}

// sendContent gives downloads what the rest of a turn has left of each budget.
func (s *Server) sendContent() {
	named, ok := ecs.Service[download.Named](s.world)
	if !ok {
		return
	}
	for _, p := range s.peers {
		if p.link == nil {
			continue
		}
		p.offerContent(named)
		if p.download != nil {
			p.download.Send(p.encoding.Budget, p.Ready())
		}
	}
}

func (p *Peer) readDownloadMessage(r *bitio.Reader, t packet.MessageType) error {
	switch {
	case p.download == nil:
		return packet.Violation("it asked for a file that was not named")
	case t == packet.RequestMessage:
		return p.download.ReadRequest(r)
	case t == packet.ReceiptMessage:
		return p.download.ReadReceipt(r)
	}
	epoch := r.Int()
	if epoch == int64(p.server.store.Epoch) && !p.Ready() && p.download.NoteFetched(epoch) {
		p.startAfterDownload(epoch)
	}
	return nil
}

// startAfterDownload sends the world again, as the frames and steps that the client was told of are long past.
func (p *Peer) startAfterDownload(epoch int64) {
	if p.fetchedIn == epoch { // it has reconnected, and gets no more time to start in
		p.steps.Resume()
	} else {
		p.steps.Restart()
	}
	p.fetchedIn = epoch
	p.sendWorld()
}

// isDownloading reports whether the client may be waiting for the world's content.
func (p *Peer) isDownloading() bool { return p.download != nil && !p.Ready() }

// fetchContent keeps downloads going.
func (c *Client) fetchContent() {
	if c.ended != nil {
		c.download.Flush()
		return
	}
	if err := c.download.Send(&c.session, &c.writer); err != nil {
		c.disconnect(disconnectFor(err))
	}
	c.checkSession()
}
