package client

import (
	"io"
	"net/netip"
	"os"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/host/join"
)

// AsConfigured, as [Options.Bots], leaves their number to the player's settings.
const AsConfigured = -1

// Options says what the client starts with. Unless Connect or Demo is set, that is a local game.
type Options struct {
	Connect string // a server's address
	Demo    string // a file to play
	// PageServer is the server of the page that the client runs in, from join.PageServer. A page has no local game, and joins that.
	PageServer string

	// Map is the local game's, as maps.Load takes it. What it holds of a server's or a demo's map is used too.
	Map  string
	Bots int
	Seed uint64
	// Listen, Tune and Inspect are for a local game, as in host.Config.
	Listen, Tune, Inspect string

	Record        string // a new file for a demo of the first session
	Art           string // a folder to use in place of the built-in art
	Width, Height int    // of the window or the screenshot; 0 is the default

	// Nearby returns where the list of servers looks, beside the directory. It may be nil.
	Nearby func() []netip.AddrPort

	// Dir keeps the settings, the player's key, demos, downloads and screenshots. If it is empty, nothing is kept.
	Dir string
	// Commands is a command line for the console, as in "+set", "fov", "100".
	Commands []string
	// Log gets what a terminal should show: the local server's log, and why a session ended. It may be nil.
	Log io.Writer
}

func (o *Options) loadArt() (*assets.Art, error) {
	if o.Art == "" {
		return assets.Load()
	}
	return assets.Read(os.DirFS(o.Art))
}

// path returns a place inside Dir, or "" if there is no Dir.
func (o *Options) path(names ...string) string {
	return join.Folder(o.Dir).Path(names...)
}
