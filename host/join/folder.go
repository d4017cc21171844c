package join

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// DefaultPort is the UDP port of a game that names none.
const DefaultPort = 27960

// Folder is where a client keeps its key and the servers that it has met. A game may keep its own files there too.
type Folder string

// DefaultFolder returns a game's folder for a role, such as "client" or "server", in the user's config folder. It makes nothing.
func DefaultFolder(game, role string) (Folder, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w; name a folder with --dir", err)
	}
	return Folder(filepath.Join(dir, game, role)), nil
}

// Path returns a place inside the folder, or "" if the folder is "".
func (f Folder) Path(names ...string) string {
	if f == "" {
		return ""
	}
	return filepath.Join(string(f), filepath.Join(names...))
}

// Identity returns the player's, which is made on first use.
func (f Folder) Identity() (quicnet.Identity, error) {
	if f == "" {
		return quicnet.Identity{}, errors.New("there is no folder to keep your key in")
	}
	return quicnet.LoadIdentity(f.Path("player.key"))
}

// Dialer connects to a server. [Folder.Dialer] is the usual one.
type Dialer func(ctx context.Context, to Destination) (netsync.Conn, error)

// Dialer returns one that uses an identity. A server must have the destination's key. If that is empty, it
// must have the key that it had when the folder first met it; in a browser its web address vouches for it.
func (f Folder) Dialer(identity quicnet.Identity) Dialer {
	return func(ctx context.Context, to Destination) (conn netsync.Conn, err error) {
		var key netsync.Key
		if to.Key != "" {
			key, err = quicnet.ParseKey(to.Key)
		}
		if err != nil {
			return nil, err
		}
		return f.dial(ctx, identity, to, key)
	}
}

// WithPort adds a port to an address that has none.
func WithPort(address string, port int) string {
	if _, _, err := net.SplitHostPort(address); err == nil {
		return address
	}
	if strings.HasPrefix(address, "[") && strings.HasSuffix(address, "]") {
		address = address[1 : len(address)-1]
	}
	return net.JoinHostPort(address, strconv.Itoa(port))
}
