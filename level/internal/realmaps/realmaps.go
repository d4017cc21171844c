// Package realmaps gives tests the OpenArena maps that Debian packages.
package realmaps

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
)

const folder = "/usr/share/games/openarena/baseoa"

// Archives holds the maps. Some names are in both, for different versions.
var Archives = []string{"pak1-maps.pk3", "pak6-patch088.pk3"}

// Player is the box that the maps were made for.
var Player = level.Box{Min: mgl32.Vec3{-15, -15, -24}, Max: mgl32.Vec3{15, 15, 32}}

// Open opens archives until the test ends, or skips the test if they are absent.
func Open(t testing.TB, archives ...string) *bsp.Packs {
	t.Helper()
	packs, err := bsp.OpenPacks(os.DirFS(folder), archives...)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no real maps: install the Debian packages openarena-081-maps and openarena-088-data")
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := packs.Close(); err != nil {
			t.Error(err)
		}
	})
	return packs
}

// Load loads a map, or ends the test.
func Load(t testing.TB, packs *bsp.Packs, name string) *level.Level {
	t.Helper()
	l, err := bsp.Load(packs, name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// Sample returns all the names, or only every nth under -short or -race.
func Sample(names []string, n int) []string {
	if !testing.Short() && !race {
		return names
	}
	var few []string
	for group := range slices.Chunk(names, n) {
		few = append(few, group[0])
	}
	return few
}

// Starts returns where players enter a map.
func Starts(l *level.Level) (starts []mgl32.Vec3) {
	for _, e := range l.Entities() {
		isTeamStart := strings.HasPrefix(e.Class, "team_CTF_") && !strings.HasSuffix(e.Class, "flag")
		if isTeamStart || e.Class == "info_player_deathmatch" || e.Class == "info_player_start" {
			starts = append(starts, e.Position)
		}
	}
	return starts
}
