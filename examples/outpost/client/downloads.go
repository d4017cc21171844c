package client

import (
	"log/slog"
	"os"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync/content"
)

// openDownloads says where downloads are kept, and what the player has already. Call done once that is no longer read.
func (o *Options) openDownloads() (config content.Config, done func()) {
	config.Local, done = maps.OpenFiles(o.Map)
	config.Local = append(config.Local, assets.Files())
	if o.Art != "" {
		config.Local = append(config.Local, os.DirFS(o.Art))
	}
	if o.Dir != "" {
		config.Cache = content.Dir(o.path("downloads"))
	}
	config.Log = slog.New(slog.NewTextHandler(o.Log, &slog.HandlerOptions{ReplaceAttr: briefly}))
	return config, done
}

// findInCache returns a bundle that the player was once sent, or nil.
func (o *Options) findInCache(bundle content.Hash) *content.Files {
	config, done := o.openDownloads()
	defer done()
	files, _ := content.Find(bundle, config) // without it, the player's own maps may do
	return files
}

// download returns how far the present map has come, or false if none is on its way.
func (a *app) download() (content.Progress, bool) {
	if a.match == nil || a.match.Downloads == nil || a.match.Client.Joined() {
		return content.Progress{}, false
	}
	present, _ := a.match.Downloads.Progress()
	return present, present.Done < present.Total
}

func describeDownload(u *ui.UI, p content.Progress) string {
	const megabyte = 1e6
	return u.Say("Downloading the map: ").Float(float32(p.Done)/megabyte, 1).Text(" of ").Float(float32(p.Total)/megabyte, 1).Text(" MB").Done()
}
