package stored_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
)

func withField(keys string) []byte {
	return fmt.Appendf(nil, `{"enums": [{"name": "g.E", "values": ["A", "B"]}], "components": [{"name": "g.C", "fields": [{"name": "f", %s}],
		"thinkers": [{"name": "Often"}, {"name": "Asked", "manual": true}]}], "kinds": [{"name": "g.K", "id": 7, "components": [0]}],
		"events": [{"name": "g.Hit", "fields": [{"name": "at", "type": "vec3", "optional": true}]}]}`, keys)
}

const nested = `"parameter": true, "type": "list", "capacity": 3, "of": {"type": "struct", "fields": [
	{"name": "e", "type": "enum", "enum": "g.E"}, {"name": "s", "type": "string", "capacity": 9}]}`

func TestTheFirstFormatTranslatesToTheModel(t *testing.T) {
	s, err := stored.DecodeSchema(withField(nested), 1)
	if err != nil {
		t.Fatal(err)
	}
	c := s.Components[0]
	if item := c.Fields[0].Type.Elem; c.Words != 13 || !c.Fields[0].Parameter || item.Fields[0].Type.Name != "g.E" || item.Fields[1].Start != 1 {
		t.Errorf("the component is %+v, with items %+v", c, item)
	}
	if c.Thinkers[0].Manual() || !c.Thinkers[1].Manual() || s.Kind(7).Name != "g.K" || s.Events[0].Words != 4 || s.Events[0].Role != model.EventRecord {
		t.Errorf("got %+v", s)
	}
}

func TestABadSchemaOfTheFirstFormatIsRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"malformed":  []byte(`{"kinds": 3}`),
		"incomplete": withField(`"type": "list"`),
		"unknown":    withField(`"type": "enum", "enum": "Missing"`),
		"too large":  withField(`"type": "list", "capacity": 5000, "of": {"type": "bool"}`),
		"unfit":      []byte(`{"components": [{"name": "\u001b[2J"}]}`),
		"repeated":   []byte(`{"components": [{"name": "A"}, {"name": "A"}]}`),
		"wrong list": []byte(`{"kinds": [{"name": "K", "id": 1, "components": [0]}]}`),
	} {
		if _, err := stored.DecodeSchema(data, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzFirstFormat(f *testing.F) {
	f.Add(withField(nested))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := stored.DecodeSchema(data, 1)
		if err != nil {
			return
		}
		if differences := model.Match(s.Storage(), s.Storage()).Differences(); len(differences) > 0 {
			t.Errorf("it differs from itself: %v", differences)
		}
	})
}
