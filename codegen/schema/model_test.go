package schema_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/ecs"
	outpost "github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/testgame"
)

func TestYAMLAndGeneratedCodeGiveOneModel(t *testing.T) {
	for path, generated := range map[string]*ecs.Schema{
		"../../internal/testgame/schema.yaml":     testgame.Schema,
		"../../examples/outpost/game/schema.yaml": outpost.Schema,
	} {
		s, err := schema.Load(path, schema.Options{})
		if err != nil {
			t.Fatal(err)
		}
		fromYAML := s.Model()
		fromYAML.Structs = nil
		fromYAML.Messages = nil
		// As text, a nil list is the same as an empty one.
		if got, want := text(t, fromYAML), text(t, ecs.NewWorld(generated).Raw().Model()); got != want {
			t.Errorf("%s gives\n%s\nbut its generated code gives\n%s", path, got, want)
		}
	}
}

func text(t *testing.T, m *model.Schema) string {
	data, err := json.Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "[]", "null")
}
