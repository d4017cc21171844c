package model_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
)

func TestValuesConvertOrAreNamed(t *testing.T) {
	float := func(f float32) uint64 { return uint64(math.Float32bits(f)) }
	signed := func(n int64) uint64 { return uint64(n) }
	const text4, text2, list = "string, capacity: 4", "string, capacity: 2", "list, of: int8, capacity: "
	for _, c := range []struct {
		old, now string
		from, to []uint64
		lost     string
	}{
		{"int8", "int64", []uint64{signed(-128)}, []uint64{signed(-128)}, ""},
		{"int64", "int8", []uint64{signed(-129)}, []uint64{signed(-128)}, "nearest"},
		{"int64", "float", []uint64{1 << 63}, []uint64{float(-1 << 63)}, ""},
		{"int32", "uint64", []uint64{signed(-1)}, []uint64{0}, "nearest"},
		{"uint64", "int64", []uint64{1 << 63}, []uint64{math.MaxInt64}, "nearest"},
		{"uint64", "float", []uint64{math.MaxUint64}, []uint64{float(1 << 64)}, "nearest"},
		{"int32", "float", []uint64{1<<24 + 1}, []uint64{float(1 << 24)}, "nearest"},
		{"float", "int16", []uint64{float(-7)}, []uint64{signed(-7)}, ""},
		{"float", "uint16", []uint64{float(1.6)}, []uint64{2}, "nearest"},
		{"float", "uint16", []uint64{float(float32(math.Inf(1)))}, []uint64{65535}, "nearest"},
		{"float", "int32", []uint64{float(float32(math.NaN()))}, []uint64{0}, "nearest"},
		{"float", "angle", []uint64{float(1.5)}, []uint64{float(1.5)}, ""},
		{"bool", "uint8", []uint64{1}, []uint64{1}, ""},
		{"vec3", "vec2", []uint64{1, 2, 0}, []uint64{1, 2}, ""},
		{"vec3", "vec2", []uint64{1, 2, float(3)}, []uint64{1, 2}, "no z"},
		{text4, text2, []uint64{3, 0xb6c361}, []uint64{1, 0x61}, "cut"}, // "aö"
		{text4, text2, []uint64{2, 0xb6c3}, []uint64{2, 0xb6c3}, ""},
		{text2, text4, []uint64{99, 0x63636261}, []uint64{2, 0x6261}, ""},
		{list + "2", list + "1", []uint64{2, 5, 6}, []uint64{1, 5}, "cut"},
		{list + "1", list + "2", []uint64{99, 5}, []uint64{1, 5, 0}, ""},
		{"E", "F", []uint64{1}, []uint64{2}, ""},
		{"int8", "int8, optional: true", []uint64{5}, []uint64{1, 5}, ""},
		{"int8, optional: true", "int8", []uint64{0, 0}, []uint64{77}, ""},
		{"duration", "float", []uint64{5}, []uint64{77}, "duration cannot become float"},
	} {
		const declared = "enums: {E: [A, B]}\nflags: {F: [A, B]}\ncommands: {C: [{name: f, type: %s}]}"
		mapping := model.Match(load(t, fmt.Sprintf(declared, c.old)), load(t, fmt.Sprintf(declared, c.now)))
		got := slices.Repeat([]uint64{77}, len(c.to))
		lost := ""
		mapping.Records[model.CommandRecord][0].Fields.Convert(c.from, got, func(what, why string, _ model.Cause) { lost += what + ": " + why })
		if !slices.Equal(got, c.to) || !strings.Contains(lost, c.lost) || c.lost == "" && lost != "" {
			t.Errorf("%s to %s: %#x became %#x, and lost %q", c.old, c.now, c.from, got, lost)
		}
	}
}

func TestNamesMatchExactlyBeforeTheyMatchLoosely(t *testing.T) {
	old := &model.Schema{Components: []model.Component{
		{Name: "game.Health"}, {Name: "stock.Health"}, {Name: "game.Moved"}, {Name: "game.Old"}, {Name: "a.Same"}, {Name: "b.Same"},
	}}
	now := &model.Schema{Components: []model.Component{
		{Name: "stock.Health"}, {Name: "game.Life", Was: []string{"Health"}}, {Name: "lib.Moved"}, {Name: "lib.New", Was: []string{"Old"}}, {Name: "c.Same"},
	}}
	var got []string
	for _, c := range model.Match(old, now).Components {
		if c.New == nil {
			got = append(got, "gone")
		} else {
			got = append(got, c.New.Name)
		}
	}
	if !slices.Equal(got, []string{"game.Life", "stock.Health", "lib.Moved", "lib.New", "gone", "gone"}) {
		t.Errorf("got %v", got)
	}
}

func TestAPlanFollowsTheKind(t *testing.T) {
	old := load(t, `
components: {A: {state: {x: int}}, B: {state: {y: int}}, Extra: {state: {z: int}}}
entities: {K: {components: [A, B]}, Ghost: {components: [A]}}`)
	now := load(t, `
components: {Base: {state: {n: int}}, B: {state: {y: int}}, Extra: {requires: {Base: {n: 5}}, state: {z: int}}, A: {state: {x: int}}}
entities: {L: {was: K, components: {B: {y: 2}}}}`)
	var lost []string
	lose := func(what, why string, _ model.Cause) { lost = append(lost, what+": "+why) }
	mapping := model.Match(old, now)
	p := mapping.Plan(model.Origin{Kind: old.Kinds[0].ID, Components: []int{0, 1, 2}}, lose)
	for _, move := range p.Moves {
		if move.Old.Name != move.New.Name || move.OldStart != move.From.ID || move.NewStart != move.To.ID {
			t.Errorf("%s moves from %d to %d", move.Old.Name, move.OldStart, move.NewStart)
		}
	}
	if p.Kind != now.Kinds[0].ID || len(p.Moves) != 2 || !slices.Equal(p.Words, []uint64{5, 2, 0}) {
		t.Errorf("got %+v", p)
	}
	want := []string{"game.A: the entity's kind no longer has it", "game.Ghost: the kind is gone, and its entities with it"}
	if mapping.Plan(model.Origin{Kind: old.Kinds[1].ID, Components: []int{0}}, lose) != nil || !slices.Equal(lost, want) {
		t.Errorf("it loses %q", lost)
	}
}
