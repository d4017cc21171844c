package schema_test

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/ecs"
	outpost "github.com/chitin-ecs/chitin/examples/outpost/game"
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
		if !slices.Equal(s.Model().Values(), ecs.NewWorld(generated).Raw().Values()) {
			t.Errorf("%s gives other values than its generated code", path)
		}
	}
}
