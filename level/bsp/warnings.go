package bsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/level"
)

// maxExamples bounds what one warning names.
const maxExamples = 5

// warnings counts what a level does not take from its map, by problem and then by example.
type warnings map[string]map[string]int

func (w warnings) add(problem, example string) {
	if w[problem] == nil {
		w[problem] = map[string]int{}
	}
	w[problem][example]++
}

// lines returns one for each problem, sorted.
func (w warnings) lines() (lines []string) {
	for _, problem := range slices.Sorted(maps.Keys(w)) {
		examples := slices.Sorted(maps.Keys(w[problem]))
		var named []string
		for _, example := range examples[:min(len(examples), maxExamples)] {
			named = append(named, fmt.Sprintf("%.64q (%d)", example, w[problem][example]))
		}
		if more := len(examples) - len(named); more > 0 {
			named = append(named, fmt.Sprintf("and %d more", more))
		}
		lines = append(lines, problem+": "+strings.Join(named, ", "))
	}
	return lines
}

// numberKeys are those that are read as numbers, with how many each takes.
var numberKeys = map[string]int{
	"origin": 3, "angles": 3, "angle": 1, "gravity": 1, "dmg": 1, "height": 1, "lip": 1, "spawnflags": 1,
	"speed": 1, "wait": 1, "phase": 1, "health": 1, "distance": 1, "rotatorangle": 1,
}

// modeKeys keep an entity to some game modes.
var modeKeys = []string{"gametype", "!gametype", "notfree", "notsingle", "notteam", "notq3a", "notta"}

// checkKeys notes the keys of an entity that do not do what the mapper meant.
func (w warnings) checkKeys(e level.Entity) {
	for key, value := range e.Properties {
		if count := numberKeys[key]; count > 0 && value != "" && !isNumbers(value, count) {
			w.add("values that cannot be read as numbers get defaults", key+" "+value)
		}
		if slices.Contains(modeKeys, key) && value != "0" {
			w.add("keys for game modes have no effect", key)
		}
	}
}

func isNumbers(text string, count int) bool {
	words := strings.Fields(text)
	return len(words) == count && !slices.ContainsFunc(words, func(word string) bool {
		_, ok := parseNumber(word)
		return !ok
	})
}

// checkTrigger notes a volume that does nothing to a body.
func (w warnings) checkTrigger(t level.Trigger) {
	switch {
	case t.Kind == level.Volume && len(t.Activates) == 0:
		w.add("volumes have no effect unless the game gives them one", t.Entity.Class)
	case t.Kind == level.JumpPad && t.Target.Z() <= t.Entity.Position.Z():
		w.add("jump pads whose target is not above them launch nothing", t.Entity.Properties["target"])
	}
}

// checkMover notes what a mover names beside its brushes.
func (w warnings) checkMover(e level.Entity) {
	for _, key := range []string{"model2", "noise", "light"} {
		if e.Properties[key] != "" {
			w.add("the models, sounds and lights that movers name are not read", key)
		}
	}
}
