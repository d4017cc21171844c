package webnet

import (
	"context"
	"errors"

	"github.com/chitin-ecs/chitin/netsync"
)

// DialOver is Dial with one transport.
func DialOver(ctx context.Context, webTransport bool, address string, config DialConfig) (netsync.Conn, error) {
	absent := errors.New("the test has left it out")
	d := dialer{fetchOffer, openWebTransport, openWebSocket}
	if webTransport {
		d.openWebSocket = func(context.Context, string) (link, error) { return link{}, absent }
	} else {
		d.openWebTransport = func(context.Context, offer) (link, error) { return link{}, absent }
	}
	return d.dial(ctx, address, config)
}
