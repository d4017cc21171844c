package save

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

const (
	entityMagic = "\x89CHENTY\n"
	schemaMagic = "\x89CHSCMA\n"
)

// ErrUnsaved means that an entity is of a kind that has `save: false`.
var ErrUnsaved = errors.New("its kind is not saved")

// Entity is a saved entity with its descendants. Spawning does not change it, so it can be
// spawned any number of times, in any worlds.
type Entity struct {
	schema *Schema
	save   *Save
}

// MarshalEntity returns a save of an entity and its descendants, with the schema. The world must be between ticks.
func MarshalEntity(w *ecs.World, e ecs.Entity) ([]byte, error) {
	data, _, err := marshalTree(w, e, nil, SchemaOf(w).encoded)
	return data, err
}

// marshalTree also returns the entities that it saved.
func marshalTree(w *ecs.World, root ecs.Entity, apart func(ecs.Entity) bool, schema []byte) (data []byte, saved forest, err error) {
	world, err := w.Raw().SnapshotTree(root)
	if err != nil {
		return nil, forest{}, fmt.Errorf("cannot save %v: %w", root, err)
	}
	whole := &Save{schema: w.Raw().Model(), plain: w.Raw().PlainComponents(), world: world}
	saved = whole.findTrees([]ecs.Entity{root}, apart)
	tree := whole.cutTrees(saved)[0]
	if tree == nil {
		return nil, forest{}, fmt.Errorf("cannot save %v: %w", root, ErrUnsaved)
	}
	data, err = tree.marshal(entityMagic, SchemaOf(w).hash[:], schema)
	return data, saved, err
}

// ParseEntity reads what [MarshalEntity] returned. It does not keep data.
func ParseEntity(data []byte) (*Entity, error) { return (*Schema)(nil).ParseEntity(data) }

// ParseEntity reads an entity that was saved with this schema, and does not hold it. It does not keep data.
func (s *Schema) ParseEntity(data []byte) (*Entity, error) {
	e, err := parseEntity(data, s)
	if err != nil {
		return nil, fmt.Errorf("cannot read the saved entity: %w", err)
	}
	return e, nil
}

func parseEntity(data []byte, schema *Schema) (*Entity, error) {
	sections, err := cutSections(data, entityMagic, 3)
	if err != nil {
		return nil, err
	}
	if len(sections[1]) > 0 {
		schema, err = decodeSchema(sections[1])
		if err != nil {
			return nil, err
		}
	}
	if schema == nil || !bytes.Equal(schema.hash[:], sections[0]) {
		return nil, errors.New("it needs the schema that it was saved with")
	}
	s := &Save{schema: schema.model, tree: true}
	if !s.decodeWorld(bytes.Clone(sections[2]), version) || s.world.Free.Len > 0 {
		return nil, corrupt(errors.New("its entities do not fit its schema"))
	}
	return &Entity{schema, s}, nil
}

// cutSections is for the files that format 2 was the first to have.
func cutSections(data []byte, magic string, count int) ([][]byte, error) {
	format, sections, err := cutFile(data, magic, count)
	if err == nil && format == 1 {
		return nil, corrupt(errors.New("it has no format 1"))
	}
	return sections, err
}

// Spawn adds the entity and its descendants to a world that is between ticks, which a server may be running,
// and returns its new handle. References among them follow, and any other is [ecs.None]. Times and thinkers go on
// as if no time had passed. Hooks and methods run as in [Save.Load].
//
// After an error the world is as it was. If anything would be lost, the error is a [Losses].
func (e *Entity) Spawn(w *ecs.World, options ...Option) (ecs.Entity, error) {
	spawned, _, err := e.spawn(w, false, options)
	return spawned, err
}

// SpawnWithLosses is [Entity.Spawn] with consent to lose data, but for the entity itself. It returns what was lost.
func (e *Entity) SpawnWithLosses(w *ecs.World, options ...Option) (ecs.Entity, []Loss, error) {
	return e.spawn(w, true, options)
}

func (e *Entity) spawn(w *ecs.World, consent bool, options []Option) (ecs.Entity, []Loss, error) {
	world, losses, err := migrateBy(e.schema.mappingTo(w), e.save, w, nil, options)
	switch {
	case err != nil:
		return ecs.None, nil, fmt.Errorf("cannot spawn the saved entity: %w", err)
	case len(losses) > 0 && !consent:
		return ecs.None, nil, losses
	case !hasRoot(world):
		return ecs.None, nil, errors.New("cannot spawn the saved entity: its kind is gone, or no longer saved")
	}
	defer ecs.Provide(w, loading(Loading(w)))
	ecs.Provide(w, loading(true))
	handles, err := w.Raw().Insert(world)
	if err != nil {
		if !errors.Is(err, ErrMidTick) {
			err = corrupt(err)
		}
		return ecs.None, nil, fmt.Errorf("cannot spawn the saved entity: %w", err)
	}
	return handles[ecs.Entity(treeRoot).Index()], losses, nil
}

func hasRoot(tree *snapshot.World) bool {
	for row := range tree.Rows.All {
		if row.Entity == treeRoot {
			return true
		}
	}
	return false
}
