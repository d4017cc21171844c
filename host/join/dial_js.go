package join

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
	"github.com/chitin-ecs/chitin/netsync/webnet"
)

// A WebSocket over HTTPS takes about eight round trips, and a busy page answers each late.
const attemptTime = 10 * time.Second

// PageServer returns the web address of the server that the page plays on, or "" outside a browser.
func PageServer() string { return webnet.PageAddress() }

func (Folder) dial(ctx context.Context, identity quicnet.Identity, to Destination, key netsync.Key) (netsync.Conn, error) {
	address := cmp.Or(to.Web, to.Address, PageServer())
	if !strings.Contains(address, "://") {
		return nil, fmt.Errorf("a browser cannot reach %.80q, and needs a web address such as https://play.example.org", address)
	}
	return webnet.Dial(ctx, address, webnet.DialConfig{Identity: identity, Key: key})
}
