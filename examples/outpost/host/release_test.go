package host_test

import (
	"errors"
	"io"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

// The first release wrote these files, and they must open for ever: never record them again.
// In those named served, ann joins the humans, walks, fires and reconnects, and bots goes from 2 to 4.
const firstRelease = "testdata/release1/"

func wantServedPlayers(t *testing.T, w *ecs.World) {
	t.Helper()
	var names []string
	for player := range game.Players(w) {
		names = append(names, ecs.Get[components.Client](w, player).Name.String())
	}
	if people, bots := teams(w); people != [3]int{0, 0, 1} || bots != [3]int{0, 2, 1} || !slices.Contains(names, "ann") {
		t.Errorf("the teams have the people %v and the bots %v, named %q", people, bots, names)
	}
}

func TestFirstReleasesJournalsReplayUnchecked(t *testing.T) {
	skipIfShort(t)
	replay := func(name string, ticks int64) *host.Replay {
		r, err := host.NewReplay(host.Source{File: firstRelease + name}, nil)
		for err == nil {
			err = r.Step()
		}
		if !errors.Is(err, io.EOF) || r.Result().Ticks != ticks {
			t.Fatalf("%s ends with: %v", name, err)
		}
		wantText(t, r.WhyUnchecked(), "version 1 of")
		return r
	}
	if got := replay("bots.journal", 300).Result(); got.Bots != 6 || got.Seed != 3 || got.Built == 0 {
		t.Errorf("the bots' match gives %+v", got)
	}
	wantServedPlayers(t, replay("served.journal", 66).World())
}

func TestFirstReleasesSaveGoesOn(t *testing.T) {
	skipIfShort(t)
	m := play(t, host.MatchConfig{Load: host.Source{File: firstRelease + "served.save"}}, 100)
	if got := m.Result(); got.Ticks != 100 || got.Seed != 5 || got.Map != "station" {
		t.Errorf("it gives %+v", got)
	}
	wantServedPlayers(t, m.World())
	if hash := ecs.Resource[game.Match](m.World()).MapHash.Bytes(); len(hash) != 32 {
		t.Errorf("its next demo would record the map's hash as %x", hash)
	}
}

func TestFirstReleasesDemoPlays(t *testing.T) {
	file, err := os.Open(firstRelease + "served.demo")
	must(t, err)
	defer func() { must(t, file.Close()) }()
	player, err := demo.NewPlayer(file, game.Schema)
	must(t, err)
	for now := (time.Time{}); player.Position() < player.Length(); now = now.Add(50 * time.Millisecond) {
		player.Update(now)
	}
	must(t, player.Err())
	if player.Length() != 6500*time.Millisecond || len(player.Losses()) > 0 {
		t.Errorf("it lasts %v, and loses %v", player.Length(), player.Losses())
	}
	w := player.Client().World()
	var names []string
	for table := range ecs.NewQuery[struct{ Client []components.Client }](w).Tables() {
		for _, client := range table.Client {
			names = append(names, client.Name.String())
		}
	}
	slices.Sort(names)
	if !slices.Equal(names, []string{"Mandible", "Rivet", "Skitter", "ann"}) {
		t.Errorf("the players are %q", names)
	}
}
