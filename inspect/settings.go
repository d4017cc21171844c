package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// setting is the value of one field, in a kind or as its default.
type setting struct {
	kind  string // "" for a default
	field string
	text  string
	words []uint64
}

// settings are in the order of [ecs.Raw.Values].
type settings []setting

func settingsOf(s *schema.Schema) (all settings) {
	add := func(kind string, field *schema.Field, v *schema.Value) {
		set := setting{kind, field.Owner.Name + "." + field.Name, "unset", make([]uint64, field.Type.Words())}
		if !field.LeftOpenBy(v) {
			set.words = field.Type.Pack(v)
		}
		if v != nil {
			set.text = yamldoc.Printable(v.Text)
		}
		all = append(all, set)
	}
	for _, c := range s.Components {
		for _, field := range c.Fields {
			add("", field, field.Default)
		}
	}
	for _, kind := range s.Kinds {
		for _, m := range kind.Members {
			for i, field := range m.Component.Fields {
				add(kind.Name, field, m.Values[i])
			}
		}
	}
	return all
}

func (all settings) words() (words []uint64) {
	for _, set := range all {
		words = append(words, set.words...)
	}
	return words
}

// changesFrom describes each change once, with all that it reaches.
func (all settings) changesFrom(old settings) (changes []string) {
	reached := map[string][]string{}
	for i, set := range all {
		if slices.Equal(set.words, old[i].words) {
			continue
		}
		change := fmt.Sprintf("%s: %s -> %s", set.field, old[i].text, set.text)
		if set.text == old[i].text {
			change = set.field + " takes its struct's new defaults"
		}
		if reached[change] == nil {
			changes = append(changes, change)
		}
		if set.kind == "" {
			set.kind = "the default"
		}
		reached[change] = append(reached[change], set.kind)
	}
	for i, change := range changes {
		changes[i] += " for " + strings.Join(reached[change], ", ")
	}
	return changes
}
