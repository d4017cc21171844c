package stored

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
)

func descriptors(typeKeys string) []byte {
	return fmt.Appendf(nil, `{"enums": [{"name": "E", "values": ["A", "B"]}], "components": [{"name": "g.C", "fields": [{"name": "f", %s}]}]}`, typeKeys)
}

func TestValuesConvertOrAreNamed(t *testing.T) {
	float := func(f float32) uint64 { return uint64(math.Float32bits(f)) }
	signed := func(n int64) uint64 { return uint64(n) }
	const text4, text2, list = `"string", "capacity": 4`, `"string", "capacity": 2`, `"list", "of": {"type": "int8"}, "capacity": `
	for _, c := range []struct {
		old, now string
		from, to []uint64
		lost     string
	}{
		{`"int8"`, `"int64"`, []uint64{signed(-128)}, []uint64{signed(-128)}, ""},
		{`"int64"`, `"int8"`, []uint64{signed(-129)}, []uint64{signed(-128)}, "nearest"},
		{`"int64"`, `"float"`, []uint64{1 << 63}, []uint64{float(-1 << 63)}, ""},
		{`"int32"`, `"uint64"`, []uint64{signed(-1)}, []uint64{0}, "nearest"},
		{`"uint64"`, `"int64"`, []uint64{1 << 63}, []uint64{math.MaxInt64}, "nearest"},
		{`"uint64"`, `"float"`, []uint64{math.MaxUint64}, []uint64{float(1 << 64)}, "nearest"},
		{`"int32"`, `"float"`, []uint64{1<<24 + 1}, []uint64{float(1 << 24)}, "nearest"},
		{`"float"`, `"int16"`, []uint64{float(-7)}, []uint64{signed(-7)}, ""},
		{`"float"`, `"uint16"`, []uint64{float(1.6)}, []uint64{2}, "nearest"},
		{`"float"`, `"uint16"`, []uint64{float(float32(math.Inf(1)))}, []uint64{65535}, "nearest"},
		{`"float"`, `"int32"`, []uint64{float(float32(math.NaN()))}, []uint64{0}, "nearest"},
		{`"float"`, `"angle"`, []uint64{float(1.5)}, []uint64{float(1.5)}, ""},
		{`"bool"`, `"uint8"`, []uint64{1}, []uint64{1}, ""},
		{`"vec3"`, `"vec2"`, []uint64{1, 2, 0}, []uint64{1, 2}, ""},
		{`"vec3"`, `"vec2"`, []uint64{1, 2, float(3)}, []uint64{1, 2}, "no z"},
		{text4, text2, []uint64{3, 0xb6c361}, []uint64{1, 0x61}, "cut"}, // "aö"
		{text4, text2, []uint64{2, 0xb6c3}, []uint64{2, 0xb6c3}, ""},
		{text2, text4, []uint64{99, 0x63636261}, []uint64{2, 0x6261}, ""},
		{list + "2", list + "1", []uint64{2, 5, 6}, []uint64{1, 5}, "cut"},
		{list + "1", list + "2", []uint64{99, 5}, []uint64{1, 5, 0}, ""},
		{`"enum", "enum": "E"`, `"flags", "enum": "E"`, []uint64{1}, []uint64{2}, ""},
		{`"int8"`, `"int8", "optional": true`, []uint64{5}, []uint64{1, 5}, ""},
		{`"int8", "optional": true`, `"int8"`, []uint64{0, 0}, []uint64{77}, ""},
		{`"duration"`, `"float"`, []uint64{5}, []uint64{77}, "duration cannot become float"},
	} {
		old, oldErr := Decode(descriptors(`"type": ` + c.old))
		now, err := Decode(descriptors(`"type": ` + c.now))
		if oldErr != nil || err != nil {
			t.Fatal(oldErr, err)
		}
		got, lost := slices.Repeat([]uint64{77}, len(c.to)), ""
		Map(old, now).Components[0].Convert(c.from, got, func(what, why string) { lost += what + ": " + why })
		if !slices.Equal(got, c.to) || !strings.Contains(lost, c.lost) || c.lost == "" && lost != "" {
			t.Errorf("%s to %s: %#x became %#x, and lost %q", c.old, c.now, c.from, got, lost)
		}
	}
}

func TestNamesMatchExactlyBeforeTheyMatchLoosely(t *testing.T) {
	old := []Kind{{Name: "game.Health"}, {Name: "stock.Health"}, {Name: "game.Moved"}, {Name: "game.Old"}, {Name: "a.Twin"}, {Name: "b.Twin"}}
	now := []Kind{{Name: "stock.Health"}, {Name: "game.Life", was: "Health"}, {Name: "lib.Moved"}, {Name: "lib.New", was: "Old"}, {Name: "c.Twin"}}
	if got := match(old, now, func(k *Kind) (string, string) { return k.Name, k.was }); !slices.Equal(got, []int{1, 0, 2, 3, Gone, Gone}) {
		t.Errorf("got %v", got)
	}
}

func TestDescriptorsComeBackAsTheyWere(t *testing.T) {
	want := Describe(ecs.NewWorld(testgame.Schema))
	got, err := Decode(want.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got.Events, want.Events) || !reflect.DeepEqual(got.Commands, want.Commands) || !reflect.DeepEqual(got.Kinds, want.Kinds) {
		t.Errorf("got %s", got.Encode())
	}
}

func TestBadDescriptorsAreRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"malformed":  []byte(`{"kinds": 3}`),
		"incomplete": descriptors(`"type": "list"`),
		"unknown":    descriptors(`"type": "enum", "enum": "Missing"`),
		"too large":  descriptors(`"type": "list", "capacity": 5000, "of": {"type": "bool"}`),
		"unfit":      []byte(`{"components": [{"name": "\u001b[2J"}]}`),
		"repeated":   []byte(`{"components": [{"name": "A"}, {"name": "A"}]}`),
		"wrong list": []byte(`{"kinds": [{"name": "K", "id": 1, "components": [0]}]}`),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
