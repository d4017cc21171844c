package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
)

func differences(old, now *model.Schema) string {
	var text strings.Builder
	for _, d := range model.Match(old, now).Differences() {
		fmt.Fprintf(&text, "%s %s: %s -> %s\n", [...]string{"added", "removed", "changed", "moved"}[d.Change], d.Subject, d.Old, d.New)
	}
	return text.String()
}

func TestEachFormDiffersOnlyInWhatItHolds(t *testing.T) {
	const protocol, storage = 1, 2
	original := load(t, sample)
	for _, c := range []struct {
		old, now, want string
		forms          int
	}{
		{"default: 3", "default: 4", "", 0},
		{"default: 1,", "default: 2,", "", 0},
		{"was: Place", "was: Spot", "", 0},
		{"min: 0", "min: 1", "changed the field game.Bag.size: int, parameter, no default, min 0, replicate owner -> ", 0},
		{" interpolate: linear,", "", "changed the field game.Body.at", 0},
		{"to: all", "to: viewers", "changed the delivery of the event game.Boom", 0},
		{"max: 99", "max: 9", "changed the field game.Slot.count", 0},
		{"Thought: secretDelay", "Thought: 1s", "every secretDelay -> every 1s", 0},
		{"    messages: [SecretHit]\n", "", "changed what game.SecretBrain handles: [SecretHit] -> []", 0},
		{"{size: 9}", "", "changed what game.BigChest leaves open", 0},
		{"Thought: secretDelay", "Thought: manual", "every secretDelay -> manual", storage},
		{"step: 0.5", "step: 2", "changed the field game.Body.at: vec2 step 0.5,", protocol},
		{", rate: speed", "", "rate Body.speed -> ", protocol},
		{", predicted: true", "", "predicted -> ", protocol},
		{"min: -1", "min: -2", "changed the field game.Input.move", protocol},
		{"reliable: true", "reliable: false", "reliable, to all -> unreliable, to all", protocol},
		{"Marker: {replicate: all}", "Marker: {replicate: team}", "changed the replicate of game.Marker: all -> team", protocol},
		{"Say:", "Shout:", "added the command game.Shout:  -> \nremoved the command game.Say", protocol},
		{"secretDrift: vec2", "secretDrift: vec3", "changed the field game.Body.secretDrift: vec2 -> vec3", protocol | storage},
		{"[Wait, Strike]", "[Wait]", "changed the type game.SecretPlan", protocol | storage},
		{"{Bag: , SecretBrain: }", "[Bag]", "changed the kind game.Chest: [SecretBrain, Body, Bag] -> [Body, Bag]", protocol | storage},
		{"type: uint8", "type: uint16", "changed the field game.Slot.count", protocol | storage},
		{"capacity: 2", "capacity: 3", "-> list of up to 3 Slot", protocol | storage},
		{"  BigChest: {", "  Huge: {was: BigChest, ", "changed the name of the kind game.Huge", protocol | storage},
		{"{item: kind, count: {type: uint8, default: 1, max: 99}}", "{count: {type: uint8, max: 99}, item: kind}",
			"moved the field game.Slot.count: the field game.Slot.item", protocol | storage},
	} {
		now := edited(t, c.old, c.now)
		if got := differences(original, now); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", c.now, got, c.want)
		}
		for name, form := range map[string]struct {
			bit     int
			differs bool
		}{
			"fingerprint": {protocol, original.Fingerprint() != now.Fingerprint()},
			"protocol":    {protocol, differences(original.Protocol(), now.Protocol()) != ""},
			"storage":     {storage, differences(original.Storage(), now.Storage()) != ""},
		} {
			if form.differs != (c.forms&form.bit != 0) {
				t.Errorf("%q for %q: whether the %s differs is %v", c.now, c.old, name, form.differs)
			}
		}
	}
}
