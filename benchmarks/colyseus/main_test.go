package main

import (
	"math"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
)

func TestBothServersPlayTheSameGame(t *testing.T) {
	if err := installed("."); err != nil {
		t.Skipf("run npm ci in this folder first: %v", err)
	}
	// The square is wider than the low 16 bits of a position reach.
	config := settings{entities: 10_000, clients: 12, ticks: 10, rounds: 1}
	c, err := compare("..", config)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range []figures{c.Chitin, c.Colyseus} {
		if f.Verified != config.clients || math.Abs(f.Visible-300) > 75 || f.CPU <= 0 || f.Bytes < 1000 || f.Upstream <= 0 {
			t.Errorf("got %+v", c)
		}
	}
}

func TestAWrongViewFails(t *testing.T) {
	avatar := views.Entity{Kind: "Player"}
	w := world{Players: []string{"a"}, Entities: []views.Entity{avatar, {Kind: "Structure"}}}
	if err := verify(w, []views.View{{Client: "a", Entities: w.Entities}}, 1); err != nil {
		t.Error(err)
	}
	for problem, all := range map[string][]views.View{
		"0 of":            nil,
		"not in the game": {{Client: "b", Entities: w.Entities}},
		"lacks":           {{Client: "a", Entities: []views.Entity{avatar}}},
	} {
		if err := verify(w, all, 1); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("got %v, want an error with %q", err, problem)
		}
	}
}
