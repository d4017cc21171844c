package dynamic

import (
	"fmt"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// With returns an Init that adds a component if need be, and sets some of its fields.
// It suits any world of w's schema. A component is named as in the YAML: "Health" or "game.Health".
func With(w *ecs.World, component string, values Values) (ecs.Init, error) {
	c, settings, err := settingsFor(w, component, values)
	if err != nil {
		return nil, err
	}
	if c.Resource {
		return nil, fmt.Errorf("dynamic: %s is a resource, so no entity can have it", c.Name)
	}
	return w.Raw().With(c.ID, settings), nil
}

// WithResource is [With] for a resource. Its Init suits only the call of a save's migration hook for the resources.
func WithResource(w *ecs.World, resource string, values Values) (ecs.Init, error) {
	c, settings, err := settingsFor(w, resource, values)
	if err != nil {
		return nil, err
	}
	if !c.Resource {
		return nil, fmt.Errorf("dynamic: %s is not a resource", c.Name)
	}
	return w.Raw().With(c.ID, settings), nil
}

// Add is [ecs.Add] by name.
func Add(w *ecs.World, e ecs.Entity, component string, values Values) error {
	c, settings, err := settingsFor(w, component, values)
	if err != nil {
		return err
	}
	return w.Raw().Add(e, c.ID, w.Raw().With(c.ID, settings))
}

// Remove is [ecs.Remove] by name.
func Remove(w *ecs.World, e ecs.Entity, component string) error {
	c, err := find(w, component)
	if err != nil {
		return err
	}
	return w.Raw().Remove(e, c.ID)
}

// Get returns a copy of all the fields of an entity's component, or nil where
// [ecs.Get] would. The resources are on [ecs.World.Resources].
func Get(w *ecs.World, e ecs.Entity, component string) (Values, error) {
	c, err := find(w, component)
	if err != nil {
		return nil, err
	}
	words := make([]uint64, c.Words)
	if !w.Raw().Pack(e, c.ID, words) {
		return nil, nil
	}
	return decodeFields(w.Raw().Model(), c.Fields, words), nil
}

// Set changes some fields of a component that an entity has, at once. After an error none has changed.
func Set(w *ecs.World, e ecs.Entity, component string, values Values) error {
	c, settings, err := settingsFor(w, component, values)
	if err != nil {
		return err
	}
	words := make([]uint64, c.Words)
	if !w.Raw().Pack(e, c.ID, words) {
		return fmt.Errorf("dynamic: %v has no %s", e, c.Name)
	}
	for _, setting := range settings {
		copy(c.Fields[setting.Field].Cut(words), setting.Words)
	}
	w.Raw().Unpack(e, c.ID, words)
	return nil
}

// find lets a package's own name hide an imported one, as the YAML does.
func find(w *ecs.World, name string) (*model.Component, error) {
	components := w.Raw().Model().Components
	for id := len(components) - 1; id >= 0; id-- {
		if c := &components[id]; c.Name == name || model.ShortName(c.Name) == name {
			return c, nil
		}
	}
	return nil, fmt.Errorf("dynamic: the schema has no component %s", name)
}

func settingsFor(w *ecs.World, component string, values Values) (*model.Component, []model.Setting, error) {
	c, err := find(w, component)
	if err != nil {
		return nil, nil, err
	}
	words := make([]uint64, c.Words)
	var settings []model.Setting
	for _, name := range slices.Sorted(maps.Keys(values)) {
		field, err := encodeField(w, c.Fields, name, values[name], words)
		if err != nil {
			return nil, nil, fmt.Errorf("dynamic: %s.%w", c.Name, err)
		}
		settings = append(settings, model.Setting{Field: field, Words: c.Fields[field].Cut(words)})
	}
	return c, settings, nil
}
