package maps_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

const (
	hall      = "rooms: [{min: [0, 0, 0], max: [3000, 800, 300]}]\n"
	furnished = hall + `entities:
- {class: team_human_spawn, at: [100, 100, 30], yaw: 10}
- {class: team_human_repeater, at: [300, 100, 30], yaw: 10}
- {class: TEAM_HUMAN_ARMOURY, at: [500, 100, 30]}
- {class: team_alien_spawn, at: [2900, 100, 30]}
- {class: light, at: [5, 5, 5]}`
	layoutFile = "telenode 100 200 30 0 45 0 0 0 1 0 0 0\nnonsense\nreactor 1 2\ntesla 0 0 0 0 0 0 0 0 1 0 0 0\n" +
		"arm NaN 0 0 0 0 0 0 0 1 0 0 0\n\neggpod 2800 200 280 0 0 0 0 0 -2 0 0 0\n"
)

// folder writes files, given as names and contents in turn.
func folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func load(t testing.TB, spec string) *maps.Map {
	t.Helper()
	m, err := maps.Load(spec)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func names(m *maps.Map) string {
	var all []string
	for _, p := range m.Layout {
		all = append(all, p.Name)
	}
	return strings.Join(all, " ")
}

const foundedBases = "reactor telenode telenode arm medistat mgturret mgturret overmind eggpod eggpod acid_tube acid_tube"

func TestEntitiesPlaceBuildings(t *testing.T) {
	m := load(t, filepath.Join(folder(t, "hall.yaml", furnished), "hall.yaml"))
	if got := names(m); got != "telenode drill arm eggpod" || m.Name != "hall" {
		t.Fatalf("%s has %s", m.Name, got)
	}
	if spawn, drill := m.Layout[0], m.Layout[1]; spawn.Yaw != 190 || drill.Yaw != 10 {
		t.Errorf("only a spawn is turned round, but the yaws are %v and %v", spawn.Yaw, drill.Yaw)
	}
}

func TestLayoutFilesAsPeopleSaveThem(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(layoutFile)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := []maps.Placement{
		{Name: "telenode", Position: mgl32.Vec3{100, 200, 30}, Normal: mgl32.Vec3{0, 0, 1}, Yaw: 45},
		{Name: "tesla", Normal: mgl32.Vec3{0, 0, 1}},
		{Name: "eggpod", Position: mgl32.Vec3{2800, 200, 280}, Normal: mgl32.Vec3{0, 0, -1}},
	}
	for name, text := range map[string]string{
		"clean": layoutFile, "BOM": "\ufeff" + layoutFile, "UTF-16": string(wide),
		"CRLF": strings.ReplaceAll(layoutFile, "\n", "\r\n"), "tabs": strings.ReplaceAll(layoutFile, " ", " \t"),
	} {
		dir := folder(t, "maps/hall.yaml", furnished, "layouts/hall/duel.dat", text)
		m := load(t, filepath.Join(dir, "maps/hall.yaml:hall/duel"))
		if !slices.Equal(m.Layout, want) {
			t.Errorf("%s: %v", name, m.Layout)
		}
		if len(m.Skipped) != 3 || m.Skipped[2] != `layouts/hall/duel.dat:5: expected a number such as -12.5, found "NaN"` {
			t.Errorf("%s: skipped %q", name, m.Skipped)
		}
	}
}

func TestSkippedLinesPastTheFirstTenAreCounted(t *testing.T) {
	dir := folder(t, "hall.yaml", hall, "layouts/hall/a.dat", layoutFile+strings.Repeat("nonsense\n", 12))
	if got := load(t, filepath.Join(dir, "hall.yaml")).Skipped; len(got) != 11 || got[10] != "layouts/hall/a.dat: and 5 more" {
		t.Errorf("skipped %q", got)
	}
}

func TestEntitiesThatPlaceNothingAreNamed(t *testing.T) {
	misspelt := strings.Replace(furnished, "team_alien_spawn", "team_alien_spwan", 1)
	dir := folder(t, "good.yaml", furnished, "hall.yaml", misspelt, "layouts/hall/a.dat", layoutFile)
	for spec, want := range map[string][]string{
		"good.yaml":        nil,
		"hall.yaml:hall/a": nil,
		"hall.yaml": {
			"the map's own buildings are left out, as they lack a team_human_spawn or a team_alien_spawn",
			`entities of the class "team_alien_spwan" are left out, as no building has it`,
		},
	} {
		if got := load(t, filepath.Join(dir, spec)).Warnings; !slices.Equal(got, want) {
			t.Errorf("%s has the warnings %q, want %q", spec, got, want)
		}
	}
}

func TestWhereBuildingsComeFrom(t *testing.T) {
	const flags = "entities: [{class: team_CTF_blueflag, at: [400, 400, 30]}, {class: team_CTF_redflag, at: [2600, 400, 30]}]"
	const starts = `entities: [{class: info_player_deathmatch, at: [2600, 400, 30]}, {class: info_player_deathmatch, at: [1500, 400, 30]},
  {class: info_player_start, at: [400, 400, 30]}]`
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"its own before a layout": {[]string{"hall.yaml", furnished, "layouts/hall/a.dat", layoutFile}, "telenode drill arm eggpod"},
		"a layout before flags":   {[]string{"hall.yaml", hall + flags, "layouts/hall/a.dat", layoutFile}, "telenode tesla eggpod"},
		"no hidden layout":        {[]string{"hall.yaml", hall + flags, "layouts/hall/._a.dat", "\x00\x05", "layouts/hall/a.dat", layoutFile}, "telenode tesla eggpod"},
		"flags":                   {[]string{"hall.yaml", hall + flags}, foundedBases},
		"flags in fog":            {[]string{"hall.yaml", hall + "boxes: [{min: [0, 0, 0], max: [3000, 800, 300], contents: fog}]\n" + flags}, foundedBases},
		"the farthest starts":     {[]string{"hall.yaml", hall + starts}, foundedBases},
	} {
		m := load(t, filepath.Join(folder(t, c.files...), "hall.yaml"))
		if got := names(m); got != c.want {
			t.Errorf("%s: %s", name, got)
		} else if got == foundedBases && (m.Layout[0].Position.X() != 400 || m.Layout[7].Position.X() != 2600) {
			t.Errorf("%s: the main buildings are at %v and %v", name, m.Layout[0].Position, m.Layout[7].Position)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	dir := folder(t, "hall.yaml", furnished, "bare.yaml", hall, "notes.txt", "", "broken.pk3", "no zip", "broken.bsp", "no map",
		"cramped.yaml", "rooms: [{min: [0, 0, 0], max: [900, 60, 80]}]\n"+
			"entities: [{class: team_ctf_redflag, at: [50, 30, 10]}, {class: team_ctf_blueflag, at: [850, 30, 10]}]",
		"layouts/hall/lonely.dat", "telenode 0 0 0 0 0 0 0 0 1 0 0 0",
		"layouts/hall/crowded.dat", strings.Repeat(layoutFile, 300),
		"layouts/hall/huge.dat", strings.Repeat("\n", 2<<20))
	for spec, want := range map[string]string{
		"absent.pk3": "absent.pk3", "notes.txt": "is not a .yaml", "broken.pk3": "damaged", "broken.bsp": "broken.bsp:",
		"bare.yaml": "no place for bases", "cramped.yaml": "no room for the reactor", ".": "damaged", "layouts": "no maps/NAME.bsp",
		"hall.yaml:other": `holds "hall"`, "hall.yaml:hall/absent": "absent.dat", "hall.yaml:hall/lonely": "needs a telenode and an eggpod",
		"hall.yaml:hall/crowded": "the limit is 512", "hall.yaml:hall/huge": "over the limit",
	} {
		if _, err := maps.Load(filepath.Join(dir, spec)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", spec, err, want)
		}
	}
}

func FuzzLayout(f *testing.F) {
	f.Add(layoutFile)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := maps.Load(filepath.Join(folder(t, "hall.yaml", hall, "layouts/hall/a.dat", text), "hall.yaml"))
		if err != nil {
			return
		}
		for _, p := range m.Layout {
			if !mgl32.FloatEqualThreshold(p.Normal.Len(), 1, 1e-3) {
				t.Errorf("a normal of %v", p.Normal)
			}
		}
	})
}

func TestQuakeMapsGetBasesAtTheirFlags(t *testing.T) {
	const packs = "/usr/share/games/openarena/baseoa"
	if _, err := os.Stat(packs); err != nil {
		t.Skip("no real maps: install the Debian packages openarena-081-maps and openarena-088-data")
	}
	if files, _ := load(t, "").Textures(); files != nil {
		t.Error("the built-in map has files")
	}
	for _, spec := range []string{":oa_bases3", ":ctf_gate1", ":OAsago2", "/pak1-maps.pk3:ps37ctf", ":oa_spirit3", ":ctf_compromise"} {
		m := load(t, packs+spec)
		if got := names(m); got != foundedBases {
			t.Fatalf("%s has %s", spec, got)
		}
		files, done := m.Textures()
		if _, err := fs.Stat(files, "maps/"+m.Name+".bsp"); err != nil {
			t.Errorf("%s: its packs do not open again: %v", spec, err)
		}
		done()
		flags := map[string]mgl32.Vec3{}
		for _, e := range m.Level.Entities() {
			flags[e.Class] = e.Position
		}
		for i, p := range m.Layout {
			if nearerBlue := p.Position.Sub(flags["team_CTF_blueflag"]).Len() < p.Position.Sub(flags["team_CTF_redflag"]).Len(); nearerBlue != (i < 7) {
				t.Errorf("%s: the %s is in the wrong half, at %v", spec, p.Name, p.Position)
			}
		}
	}
	if _, err := maps.Load(packs); err == nil || !strings.Contains(err.Error(), "oasago2") {
		t.Errorf("with no name, the maps are not listed: %v", err)
	}
}
