package ecs_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

type (
	name = ecs.String[[8]byte]
	pair = ecs.List[uint8, [2]uint8]
)

// roundTrip returns the value's JSON, and checks that it reads back the same.
func roundTrip[T comparable](t *testing.T, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	var back T
	must(t, json.Unmarshal(data, &back))
	equal(t, string(data), back, value)
	return string(data)
}

func TestStringsAndListsInJSON(t *testing.T) {
	ace := ecs.StringOf[[8]byte]("größe")
	equal(t, "text", roundTrip(t, ace), `"größe"`)
	equal(t, "no text", roundTrip(t, name{}), `""`)
	equal(t, "not UTF-8", roundTrip(t, ecs.StringOf[[8]byte]("a\xff")), `[97,255]`)
	equal(t, "bytes", roundTrip(t, ecs.ListOf[[2]uint8, uint8](1, 2)), `[1,2]`)
	equal(t, "no items", roundTrip(t, pair{}), `[]`)
	equal(t, "nested", roundTrip(t, ecs.ListOf[[2]name](ace)), `["größe"]`)
	equal(t, "optional", roundTrip(t, ecs.Some(ace)), `{"Value":"größe","OK":true}`)
}

func TestAComponentGoesThroughJSONWhole(t *testing.T) {
	bag := game.Bag{Mood: game.MoodAsleep + 1, Perks: math.MaxUint64, Secret: math.MinInt64, Exact: 0.1, Since: 1 << 60}
	bag.Slots.Append(game.Slot{Item: game.KindCrate, Count: 2, From: math.MaxUint64})
	bag.Note.Set("<\x00\"\u2028>")
	roundTrip(t, bag)
}

func TestJSONThatDoesNotFitChangesNothing(t *testing.T) {
	text, list := ecs.StringOf[[8]byte]("kept"), ecs.ListOf[[2]uint8, uint8](7)
	wantError(t, json.Unmarshal([]byte(`"ninebytes"`), &text), "9 bytes of text exceed the string's capacity of 8")
	wantError(t, json.Unmarshal([]byte(`{"length": 1}`), &text), "cannot unmarshal")
	wantError(t, json.Unmarshal([]byte(`[1,2,3]`), &list), "3 items exceed the list's capacity of 2")
	wantError(t, json.Unmarshal([]byte(`[1,256]`), &list), "cannot unmarshal")
	for _, nothing := range []string{"null", "{}"} {
		must(t, json.Unmarshal([]byte(nothing), &text))
		must(t, json.Unmarshal([]byte(nothing), &list))
	}
	equal(t, "text", text.String(), "kept")
	equal(t, "list", list.String(), "[7]")
}

func TestStoragePastWhatALengthCounts(t *testing.T) {
	var text ecs.String[[70000]byte]
	equal(t, "65,535 bytes fit", text.Set(strings.Repeat("x", 65535)), true)
	equal(t, "66,000 bytes fit", text.Set(strings.Repeat("é", 33000)), false)
	equal(t, "bytes kept", len(text.Bytes()), 65534)

	var list ecs.List[bool, [70000]bool]
	equal(t, "capacity", list.Cap(), 65535)
	equal(t, "65,536 items fit", list.Set(make([]bool, 65536)), false)
	equal(t, "one more fits", list.Append(true), false)
	equal(t, "resized", len(list.Resize(70000)), 65535)
	equal(t, "length", list.Len(), 65535)
}
