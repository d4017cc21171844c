package layout

import (
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
)

func schemaWith(t *testing.T, shown, hidden string) *model.Schema {
	number := model.Type{Base: model.TypeInt32}
	s := &model.Schema{Components: []model.Component{{Name: "game.Chest", Fields: []model.Field{
		{Name: shown, Type: number, Replicate: model.Everyone}, {Name: hidden, Type: number},
	}}}}
	if err := s.Resolve(); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestARefusalNamesOnlyWhatReplicates(t *testing.T) {
	server := schemaWith(t, "gold", "trap")
	for _, c := range []struct {
		client          []byte
		refusal, logged string
	}{
		{schemaWith(t, "coins", "lock").Protocol().Encode(), "only the server has the field game.Chest.gold; only the client has the field game.Chest.coins", "game.Chest.trap"},
		{schemaWith(t, "gold", "lock").Protocol().Encode(), "its log says how", "only the server has the field game.Chest.trap"},
		{server.Protocol().Encode(), "the schemas differ", "fingerprint"},
		{make([]byte, 2*maxExtraBytes), "the schemas differ", "too much to compare"},
		{[]byte("nonsense"), "the schemas differ", "cannot be read"},
	} {
		refusal, logged := ExplainMismatch(server, c.client)
		if !strings.HasSuffix(refusal, c.refusal) || strings.Contains(refusal, "trap") || !strings.Contains(logged, c.logged) {
			t.Errorf("the refusal is %q, and the log has %q", refusal, logged)
		}
	}
}
