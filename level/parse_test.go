package level

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestStationGeometry(t *testing.T) {
	l := station(t)
	for _, c := range []struct {
		name     string
		from, to vec
		want     vec
		material string
	}{
		{"floor", vec{5, 3, 1}, vec{5, 3, -9}, vec{5, 3, 0}, "grating"},
		{"ceiling", vec{5, 3, 1}, vec{5, 3, 99}, vec{5, 3, 6}, "night"},
		{"wall beside the door", vec{10, 5, 1}, vec{99, 5, 1}, vec{12, 5, 1}, "steel"},
		{"through the door", vec{10, 2, 1}, vec{99, 2, 1}, vec{22, 2, 1}, "steel"},
		{"threshold", vec{12.1, 2, 1}, vec{12.1, 2, -9}, vec{12.1, 2, 0}, "ice"},
		{"lintel", vec{12.1, 2, 1}, vec{12.1, 2, 9}, vec{12.1, 2, 2.5}, "steel"},
		{"ramp", vec{1, 4.5, 5}, vec{1, 4.5, -9}, vec{1, 4.5, 1}, "grating"},
		{"lowest step", vec{9.8, 9, 5}, vec{9.8, 9, -9}, vec{9.8, 9, 0.25}, "plain"},
		{"highest step", vec{6.2, 9, 5}, vec{6.2, 9, -9}, vec{6.2, 9, 2}, "plain"},
		{"pool", vec{27, 17, 1}, vec{27, 17, -9}, vec{27, 17, 0}, "steel"},
	} {
		if hit := l.Ray(c.from, c.to, Solid); hit.Position.Sub(c.want).Len() > 0.001 || hit.Material.Name != c.material {
			t.Errorf("%s: hit %s at %v, want %s at %v", c.name, hit.Material.Name, hit.Position, c.material, c.want)
		}
	}
	if got := l.Contents(Box{}, vec{27, 17, 0.2}); got != Water {
		t.Errorf("the pool holds %v", got)
	}
}

func TestStationValues(t *testing.T) {
	l := station(t)
	same := func(got, want any) {
		t.Helper()
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	same([]any{l.Name(), l.Gravity(), l.Ambient()}, []any{"Station", float32(20), vec{0.1, 0.1, 0.15}})
	same(l.Materials()[1], Material{Name: "steel", Texture: "panels", Tile: 2, Color: vec{0x80 / 255., 0x90 / 255., 0xa0 / 255.}})
	same(l.Lights(), []Light{{Position: vec{6, 5, 5}, Color: vec{1, 0.9, 0.7}, Intensity: 2, Radius: 9}})
	same(l.Entities(), []Entity{
		{Class: "start", Position: vec{4, 3, 1}, Yaw: 90, Properties: map[string]string{"team": "red"}},
		{Class: "flag", Name: "prize", Position: vec{32, 24, 4}},
	})
	var triggers []string
	for _, trigger := range l.Triggers() {
		triggers = append(triggers, fmt.Sprint(trigger.Kind, trigger.Target, trigger.Yaw, trigger.Damage, " ", trigger.Entity.Class))
	}
	same(triggers, []string{"1 [30 24 5] 0 0 ", "2 [3 8.5 3] 270 0 ", "3 [0 0 0] 0 50 ", "0 [0 0 0] 0 0 alarm"})
}

// Each room's faces are drawn exactly once, less the openings, and face inward.
func TestRoomSurfaces(t *testing.T) {
	l := mustParse(t, `
rooms:
  - {min: [0, 0, 0], max: [4, 4, 3]}
  - {min: [3, 1, 0], max: [7, 2, 2]}
boxes: [{min: [1, 1, 0], max: [2, 2, 1], contents: clip}]`)
	var area float32
	for _, s := range l.Surfaces() {
		for corners := range slices.Chunk(s.Indices, 3) {
			a, b, c := s.Vertices[corners[0]].Position, s.Vertices[corners[1]].Position, s.Vertices[corners[2]].Position
			normal, middle := b.Sub(a).Cross(c.Sub(a)), a.Add(b).Add(c).Mul(1./3)
			area += normal.Len() / 2
			nudge := normal.Normalize().Mul(0.01)
			if l.Contents(Box{}, middle.Add(nudge))&Solid != 0 || l.Contents(Box{}, middle.Sub(nudge))&Solid == 0 {
				t.Errorf("the triangle around %v does not face out of a wall", middle)
			}
		}
	}
	const hall, passage = 2*16 + 4*12, 2*3 + 2*6
	if abs(area-(hall+passage)) > 0.001 {
		t.Errorf("area = %v, want %v", area, hall+passage)
	}
}

func TestEveryMistakeIsReportedAtOnce(t *testing.T) {
	_, err := Parse("map.yaml", []byte(`materials:
  steel:
    color: #ff0000
  rust: {color: [2, 0, 0], glwo: 1}
rooms:
  - {min: [0, 0, 0], max: [4, 0, 3], floor: stel}
ramps:
  - {min: [0, 0], max: [1, 1, 1], rises: x+}
stairs:
  - {min: [0, 0, 0], max: [1, 1, 1e12], rises: +x, contents: watr}
lights:
  - {at: [0, 0, 0], radius: -1}
triggers:
  - {min: [0, 0, 0], max: [1, 1, 1], launchTo: [0, 0, 0]}
  - {min: [0, 0, 0], max: [1, 1, 1], teleportTo: [0, 0, 0], damage: 1}
entites: []
`))
	if err == nil {
		t.Fatal("no error")
	}
	lines := strings.Split(err.Error(), "\n")
	for _, want := range [][2]string{
		{"3:", "with the quotes"}, {"4:17:", "from 0 to 1"}, {"4:28:", `did you mean "glow"?`},
		{"6:31:", "y goes from 0 to 0"}, {"6:45:", `did you mean "steel"?`},
		{"8:11:", "3 numbers"}, {"8:42:", "direction"},
		{"10:5:", "steps"}, {"10:27:", "past the limit"}, {"10:62:", `did you mean "water"?`},
		{"12:29:", "above 0"}, {"14:48:", "above the middle of the pad"}, {"15:69:", "one effect"},
		{"16:1:", `did you mean "entities"?`},
	} {
		if !slices.ContainsFunc(lines, func(s string) bool { return strings.HasPrefix(s, "map.yaml:"+want[0]) && strings.Contains(s, want[1]) }) {
			t.Errorf("no message at %s with %q", want[0], want[1])
		}
	}
	if t.Failed() {
		t.Log(err)
	}
}

func TestMapsPastALimitAreRefused(t *testing.T) {
	var riddled strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&riddled, "- {min: [%d, %d, 9], max: [%[1]d.5, %[2]d.5, 10.1]}\n", i%25, i/25)
	}
	for want, text := range map[string]string{
		"the map is empty":        "name: Nothing",
		"the limit is 1024":       "rooms:\n" + strings.Repeat("- {min: [0, 0, 0], max: [1, 1, 1]}\n", MaxRooms+1),
		"more than 1024 pieces":   "rooms:\n- {min: [0, 0, 0], max: [50, 50, 10]}\n" + riddled.String(),
		"limit of 262144 brushes": "stairs:\n" + strings.Repeat("- {min: [0, 0, 0], max: [1, 1, 1], rises: +x, steps: 256}\n", 2000),
		"too thin":                "boxes: [{min: [1e6, 0, 0], max: [1000000.5, 9, 9]}]",
	} {
		if _, err := Parse("map.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want %q", err, want)
		}
	}
}

func stationText(t testing.TB) string {
	data, err := os.ReadFile("testdata/station.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestHowAMapIsSavedDoesNotMatter(t *testing.T) {
	text := stationText(t)
	for name, saved := range map[string]string{
		"BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "indented": strings.ReplaceAll(text, "\n  ", "\n      "),
	} {
		if !reflect.DeepEqual(mustParse(t, saved), station(t)) {
			t.Errorf("%s gives another level", name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(stationText(f))
	f.Add("rooms: [{min: [0, 0, 0], max: [1, 2, 3]}]\nramps: [{min: [0, 0, 0], max: [1e-9, 1, 1], rises: +x}]")
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Parse("map.yaml", []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "map.yaml:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		from := l.Bounds().Center()
		if hit := l.Ray(from, l.Bounds().Max, Solid); !hit.StartSolid && !l.Sees(l.Cluster(from), l.Cluster(hit.Position)) {
			t.Errorf("%v is hidden from %v", hit.Position, from)
		}
	})
}

func TestGroundIsTheFloorsAndTheTopsOfBoxes(t *testing.T) {
	l := mustParse(t, `
rooms: [{min: [0, 0, 0], max: [4, 4, 3]}]
boxes: [{min: [1, 1, 0], max: [2, 3, 1]}]`)
	areas := map[float32]float32{}
	for corners := range l.Ground() {
		areas[corners[0].Z()] += corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Z() / 2
	}
	if len(areas) != 2 || areas[0] != 16 || areas[1] != 2 {
		t.Errorf("the areas by height are %v, want 16 at 0 and 2 at 1", areas)
	}
}
