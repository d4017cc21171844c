package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

type explanation struct {
	Package   string                   `json:"package"`
	Entities  map[string]explainedKind `json:"entities"`
	Resources *explainedKind           `json:"resources,omitempty"`
}

// explainedKind has CBSE's three keys, and keeps all else out of them.
type explainedKind struct {
	Components []string            `json:"components"`
	Parameters map[string]*string  `json:"parameters"`
	Handlers   map[string][]string `json:"handlers"`
	State      map[string]*string  `json:"state,omitempty"`
}

func writeJSON(out *strings.Builder, s *schema.Schema, kinds []*schema.Kind, resources []*schema.Member) error {
	names := displayNames(s)
	result := explanation{Package: s.Root.Name, Entities: map[string]explainedKind{}}
	for _, kind := range kinds {
		result.Entities[names[&kind.Decl]] = explainKind(names, kind.Members, kind.Dispatch)
	}
	if len(resources) > 0 {
		result.Resources = new(explainKind(names, resources, s.ResourceDispatch))
	}
	text, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	// JSON allows controls that a terminal would act on, so escape those too.
	for _, char := range string(text) + "\n" {
		if char == '\n' || unicode.IsPrint(char) {
			out.WriteRune(char)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, char) {
			fmt.Fprintf(out, `\u%04x`, unit)
		}
	}
	return nil
}

func explainKind(names map[*schema.Decl]string, members []*schema.Member, dispatch []schema.Dispatch) explainedKind {
	kind := explainedKind{Components: []string{}, Parameters: map[string]*string{}, Handlers: map[string][]string{}, State: map[string]*string{}}
	for _, m := range members {
		if m.Component.Attributes {
			continue
		}
		name := names[&m.Component.Decl]
		kind.Components = append(kind.Components, name)
		for i, field := range m.Component.Fields {
			var text *string
			if value := m.Values[i]; value != nil && !value.Open {
				text = &value.Text
			}
			if field.Parameter {
				kind.Parameters[name+"."+field.Name] = text
			} else if text != nil {
				kind.State[name+"."+field.Name] = text
			}
		}
	}
	for _, d := range dispatch {
		kind.Handlers[names[&d.Message.Decl]] = componentNames(names, d.To)
	}
	return kind
}
