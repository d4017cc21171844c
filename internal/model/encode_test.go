package model_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/model"
)

// sample has some of everything. What never leaves the server is named secret, or is 4242.
const sample = `
enums: {Mood: [Calm, {Angry: {was: Cross}}], SecretPlan: [Wait, Strike]}
flags: {Perks: [Fast, Quiet]}
structs: {Slot: {item: kind, count: {type: uint8, default: 1, max: 99}}}
messages: {SecretHit: [{name: amount, type: float}]}
components:
  SecretBrain:
    parameters: {secretDelay: duration}
    state: {secretGoal: SecretPlan}
    messages: [SecretHit]
    thinkers: {SecretThought: secretDelay}
  Body:
    was: Place
    state:
      secretDrift: vec2
      at: {type: vec2, step: 0.5, replicate: all, interpolate: linear, rate: speed}
      speed: {type: vec2, replicate: all, predicted: true, was: [pace, Legs.speed]}
  Bag:
    requires: {Body: {speed: [1, 2]}}
    parameters:
      secretLuck: {type: int, default: 4242}
      size: {type: int, min: 0, replicate: owner}
    state:
      slots: {type: list, of: Slot, capacity: 2, replicate: team}
      mood: {type: Mood, replicate: all}
      perks: {type: Perks, replicate: all}
  Marker: {replicate: all}
resources: {Match: {state: {round: {type: int, default: 3, replicate: all}}}}
entities:
  Chest: {components: {Bag: , SecretBrain: }}
  BigChest: {extends: Chest, components: {Bag: {size: 9}}}
input: {move: {type: float, min: -1, max: 1}}
commands: {Say: [{name: text, type: string, capacity: 40, optional: true}]}
events: {Boom: {to: all, reliable: true, fields: [{name: by, type: entity}]}}
`

func load(t testing.TB, yaml string) *model.Schema {
	t.Helper()
	s, err := schema.Load("game/schema.yaml", schema.Options{Read: func(string) ([]byte, error) { return []byte("package: game\n" + yaml), nil }})
	if err != nil {
		t.Fatal(err)
	}
	return s.Model()
}

func edited(t testing.TB, old, now string) *model.Schema {
	t.Helper()
	if !strings.Contains(sample, old) {
		t.Fatalf("the sample has no %q", old)
	}
	return load(t, strings.ReplaceAll(sample, old, now))
}

func decode(t *testing.T, data []byte) *model.Schema {
	t.Helper()
	s, err := model.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// dump prints all of a schema, and unlike reflect.DeepEqual takes an empty list for nil.
func dump(s *model.Schema) string {
	text := fmt.Sprintf("%+v", *s)
	for _, c := range s.Components {
		for _, f := range c.Fields {
			if item := f.Type.Elem; item != nil {
				text = strings.ReplaceAll(text, fmt.Sprintf("%p", item), fmt.Sprintf("%+v", *item))
			}
		}
	}
	return text
}

func TestASchemaDecodesAsItWas(t *testing.T) {
	for _, want := range []*model.Schema{load(t, sample), {}} {
		if got := decode(t, want.Encode()); dump(got) != dump(want) {
			t.Errorf("got  %s\nwant %s", dump(got), dump(want))
		}
	}
}

func TestThePublicFormHoldsOnlyTheSecretsThatTheClientKnows(t *testing.T) {
	server := load(t, sample)
	public := server.Public(&model.Schema{})
	if bytes.Contains(bytes.ToLower(public.Schema.EncodeStructure()), []byte("secret")) {
		t.Errorf("it names a secret: %s", dump(public.Schema))
	}
	if slices.Contains(public.Values(server.Values()), 4242) {
		t.Error("it has a secret value")
	}
	tuned, err := public.Schema.WithValues(public.Values(server.Values()))
	if err != nil {
		t.Fatal(err)
	}
	bag := tuned.Component("game.Bag")
	big := tuned.Kinds[1]
	if at := slices.Index(big.Components, bag.ID); bag.ID != server.Component("game.Bag").ID || len(bag.Fields) != 4 || big.Values[at][0] != 9 {
		t.Errorf("it lacks what is public: %s", dump(tuned))
	}
	if !slices.Equal(server.Public(server).Values(server.Values()), server.Values()) {
		t.Error("a client that has every field is not sent every value")
	}
}

func TestACutOrOverlongSchemaIsRefused(t *testing.T) {
	data := load(t, sample).Encode()
	for size := range data {
		if _, err := model.Decode(data[:size]); err == nil {
			t.Fatalf("%d of %d bytes were taken", size, len(data))
		}
	}
	if _, err := model.Decode(append(data, 0)); err == nil {
		t.Error("a byte after the end was taken")
	}
}

func TestASchemaBeyondTheLimitsIsRefused(t *testing.T) {
	nested := func(depth, capacity int) model.Type {
		t := model.Type{Base: model.TypeBool}
		for range depth {
			t = model.Type{Base: model.TypeList, Capacity: capacity, Elem: new(t)}
		}
		return t
	}
	for i, c := range []struct {
		want   string
		damage func(s *model.Schema)
	}{
		{"malformed", func(s *model.Schema) { s.Events[0].Fields[0].Type = nested(1000, 0) }},
		{"too large", func(s *model.Schema) { s.Events[0].Fields[0].Type = nested(8, 1<<8) }},
		{"unknown", func(s *model.Schema) { s.Events[0].Fields[0].Type.Base = 99 }},
		{"unknown", func(s *model.Schema) { s.Enums = nil }},
		{"unfit", func(s *model.Schema) { s.Kinds[0].Was = []string{"\x1b[2J"} }},
		{"repeated", func(s *model.Schema) { s.Kinds[0].Name = s.Kinds[1].Name }},
		{"wrong number", func(s *model.Schema) { s.Kinds[0].ID = 0 }},
		{"to extend", func(s *model.Schema) { s.Kinds[0].Extends = 1 }},
		{"wrong list", func(s *model.Schema) { s.Kinds[0].Open[0].Field = 99 }},
		{"wrong list", func(s *model.Schema) { s.Components[0].Requires = []int{99} }},
		{"wrong list", func(s *model.Schema) { s.Component("game.Bag").Uses[0].Settings[0].Field = 99 }},
	} {
		s := load(t, sample)
		c.damage(s)
		if _, err := model.Decode(s.Encode()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %v, want an error with %q", i, err, c.want)
		}
	}
}

// FuzzDecode does with a decoded schema all that a file or a handshake would.
func FuzzDecode(f *testing.F) {
	known := load(f, sample)
	f.Add(known.Encode())
	f.Add(known.Protocol().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := model.Decode(data)
		if err != nil {
			return
		}
		if differences := model.Match(s, decode(t, s.Encode())).Differences(); len(differences) > 0 {
			t.Errorf("encoded again, it has %v", differences)
		}
		decode(t, s.Public(known).Schema.Encode())
		model.Match(s.Storage(), known.Storage()).Differences()
		agree := len(model.Match(s.Protocol(), known.Protocol()).Differences()) == 0
		if !agree && s.Fingerprint() == known.Fingerprint() {
			t.Error("the fingerprint misses a difference")
		}
		for _, mapping := range []*model.Mapping{model.Match(s, known), model.Match(known, s)} {
			mapping.Differences()
			mapping.ForeseeSave(model.IgnoreLoss)
			mapping.ConvertValues(mapping.Old.Values(), mapping.New.Values(), model.IgnoreLoss)
			for _, k := range mapping.Old.Kinds {
				mapping.Plan(model.Origin{Kind: k.ID, Components: k.Components}, model.IgnoreLoss)
			}
		}
	})
}
