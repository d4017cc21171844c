package join

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	browseTime = 1500 * time.Millisecond
	maxQueried = 256 // of a directory's servers
)

// Search says where [Browse] looks.
type Search struct {
	Game string
	// Nearby is usually from [LAN].
	Nearby []netip.AddrPort
	// Directory may be empty.
	Directory Directory
}

// Browse returns a game's servers, each once, the nearest first. It takes a second and a half, and as long again
// as the directory does. One that is in the directory and does not answer has no ping. An error comes with whatever was found.
func Browse(ctx context.Context, search Search) ([]Listing, error) {
	var nearby, listed []Listing
	var nearbyErr, listedErr error
	var searches sync.WaitGroup
	if len(search.Nearby) > 0 {
		searches.Go(func() {
			ctx, stop := context.WithTimeout(ctx, browseTime)
			defer stop()
			nearbyErr = ask(ctx, search.Nearby, func(found Listing) { nearby = append(nearby, found) })
		})
	}
	if search.Directory != "" {
		listed, listedErr = search.Directory.Servers(ctx)
		pingAll(ctx, listed[:min(len(listed), maxQueried)])
	}
	searches.Wait()

	all := slices.Concat(listed, nearby)
	slices.SortStableFunc(all, func(a, b Listing) int {
		return cmp.Compare(cmp.Or(a.Ping, time.Hour), cmp.Or(b.Ping, time.Hour))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(l Listing) bool {
		repeated := seen[l.ID]
		seen[l.ID] = true
		return repeated || l.Game != search.Game
	}), errors.Join(listedErr, nearbyErr)
}

func pingAll(ctx context.Context, listed []Listing) {
	ctx, stop := context.WithTimeout(ctx, browseTime)
	defer stop()
	var queries sync.WaitGroup
	for i := range listed {
		queries.Go(func() {
			if answer, err := Query(ctx, listed[i].Address); err == nil {
				listed[i].Status = answer.Status
				listed[i].Ping = answer.Ping
			}
		})
	}
	queries.Wait()
}
