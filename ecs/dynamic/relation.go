package dynamic

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Relation is [ecs.NewRelation] by name.
func Relation(w *ecs.World, component, field string) (ecs.Relation, error) {
	c, err := find(w, component)
	if err != nil {
		return ecs.Relation{}, err
	}
	index := model.FieldIndex(c.Fields, field)
	if index < 0 {
		return ecs.Relation{}, fmt.Errorf("dynamic: %s has no field %s", c.Name, field)
	}
	relation, ok := w.Raw().Relation(c.ID, index)
	if !ok {
		return ecs.Relation{}, fmt.Errorf("dynamic: the schema gives %s.%s no relation", c.Name, field)
	}
	return relation, nil
}
