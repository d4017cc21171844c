package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/download"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Config sets up a [Client]. The zero value works, and keeps nothing between runs.
type Config struct {
	// Cache keeps files between runs, so that none is fetched twice and a broken download resumes. Most games use a [Dir].
	Cache Cache
	// CacheBytes bounds the cache. The files of the present and next worlds stay even if they are more. The default is 1 GiB.
	CacheBytes int64
	// MaxBytes is the size of the largest bundle that the client takes. It holds two in memory. The default is 256 MiB.
	MaxBytes int64
	// Local is files that the game has already. One with the right hash is not fetched, whatever its name.
	// They are listed once, and read on another goroutine.
	Local []fs.FS
	// Log gets a warning for a damaged or failing cache. The default is [slog.Default].
	Log *slog.Logger
}

func (c Config) withDefaults() (Config, error) {
	if c.CacheBytes < 0 || c.MaxBytes < 0 {
		return c, errors.New("content: the limits cannot be negative")
	}
	if c.Cache == nil {
		c.Cache = noCache{}
	}
	c.CacheBytes = cmp.Or(c.CacheBytes, defaultCacheBytes)
	c.MaxBytes = cmp.Or(c.MaxBytes, DefaultMaxBytes)
	c.Log = cmp.Or(c.Log, slog.Default())
	return c, nil
}

// Client fetches content for a [netsync.Client], whose Update drives it. It belongs to that goroutine.
type Client struct{ worker worker }

// NewClient makes a client fetch what its server names, and wait for it: until it has a world's files it
// shows and predicts nothing, Joined is false and OnWorld does not run. Call it before the first Update.
func NewClient(client *netsync.Client, config Config) (*Client, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	receiver, _ := ecs.Service[*download.Receiver](client.World())
	if receiver.Started || receiver.Fetcher != nil {
		return nil, errors.New("content: call NewClient once for a client, before its first Update")
	}
	c := &Client{worker{fetcher: newFetcher(config)}}
	receiver.Fetcher = &c.worker
	return c, nil
}

// Skip says that a client needs no files, as a tool does not, or has them some other way. It fetches nothing, and enters
// each world at once. So does a client with neither Skip nor [NewClient], but that logs a warning if a world needs files.
func Skip(client *netsync.Client) {
	receiver, _ := ecs.Service[*download.Receiver](client.World())
	receiver.Skips = true
}

// Files returns those of the client's world, from its OnWorld on. It is nil while
// the client waits for them, and in a world for which the server has named none.
func (c *Client) Files() *Files { return c.worker.entered }

// Progress is how many of a bundle's bytes a client has. Both are 0 until it has the list of files.
type Progress struct{ Done, Total int64 }

// Progress returns that of the present world's bundle, and of the next one's.
func (c *Client) Progress() (present, next Progress) {
	return c.worker.seen.progress[packet.Present], c.worker.seen.progress[packet.Next]
}

// Wait blocks until all that has arrived is checked and in the cache. Call it before the program ends, so that no bytes
// are fetched twice. A test on virtual time calls it before each Update, and then repeats exactly.
func (c *Client) Wait() { c.worker.running.Wait() }

// Find returns a bundle from the cache and the local files alone, as for a demo. It reads them on the caller's
// goroutine, and removes nothing. The error is [fs.ErrNotExist] if they lack any of it.
func Find(bundle Hash, config Config) (*Files, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	config.Cache = keepingCache{config.Cache}
	list, err := config.Cache.Read(bundle, packet.MaxManifestBytes)
	if identify(list).hash == bundle && len(list) > 0 {
		f := newFetcher(config)
		f.offer(packet.Offer{{Hash: bundle, Size: len(list)}})
		if files := f.offered[packet.Present].files; files != nil {
			return files, nil
		}
		err = f.err
	}
	return nil, fmt.Errorf("content: bundle %s: %w", bundle, cmp.Or(err, fs.ErrNotExist))
}
