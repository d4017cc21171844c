package client

import (
	"context"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// serverList is what the menu shows, and the search that will replace that.
type serverList struct {
	menu.ServerList
	search *task[[]join.Listing] // or nil
	stop   func()
}

func (a *app) findServers() {
	if a.inPage() {
		return
	}
	search := join.Search{Game: host.Name, Directory: join.Directory(a.settings.Directory.Get())}
	nearby := a.Nearby
	l := &a.servers
	l.cancel()
	ctx, stop := context.WithCancel(context.Background())
	l.stop = stop
	l.Searching = true
	l.search = begin(func() ([]join.Listing, error) {
		if nearby != nil {
			search.Nearby = nearby()
		}
		return join.Browse(ctx, search)
	})
}

func (l *serverList) update() {
	if l.search == nil || !l.search.finished() {
		return
	}
	l.ServerList = menu.ServerList{Servers: l.search.value}
	if l.search.err != nil {
		l.Problem = sentence(l.search.err)
	}
	l.cancel()
}

func (l *serverList) cancel() {
	if l.search != nil {
		l.stop()
		l.search = nil
	}
}

// keyOf returns the key that the directory has given for an address, if any.
func (l *serverList) keyOf(address string) string {
	for _, server := range l.Servers {
		if server.Address == address {
			return server.Key
		}
	}
	return ""
}
