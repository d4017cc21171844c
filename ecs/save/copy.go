package save

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// Copy is a world's memory as of one moment, so that it can be encoded on another goroutine while the
// world goes on. One goroutine at a time may use it. The zero value is ready for [Copy.Take].
type Copy struct {
	frozen ecs.Frozen
	schema *Schema
	plain  []snapshot.Plain
	split  forest
}

var errNotTaken = errors.New("cannot save: no copy has been taken")

// Take copies a world that is between ticks. It reuses the memory of the last copy.
func (c *Copy) Take(w *ecs.World) error {
	if err := w.Raw().Freeze(&c.frozen); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	c.schema = SchemaOf(w)
	c.plain = w.Raw().PlainComponents()
	c.split = forest{}
	return nil
}

// Split saves some entities apart, each with its descendants, for [Schema.ParseEntity]. No entity is in two
// of them, or in what [Copy.Marshal] then returns. A root that was dead, or of an unsaved kind, gives nil.
func (c *Copy) Split(roots []ecs.Entity) ([][]byte, error) {
	if c.schema == nil {
		return nil, errNotTaken
	}
	c.split = forest{}
	if len(roots) == 0 {
		return nil, nil
	}
	whole := &Save{schema: c.schema.model, plain: c.plain, world: c.frozen.Snapshot()}
	c.split = whole.findTrees(roots, nil)
	saved := make([][]byte, len(roots))
	for i, tree := range whole.cutTrees(c.split) {
		if tree == nil {
			continue
		}
		var err error
		saved[i], err = tree.marshal(entityMagic, c.schema.hash[:], nil)
		if err != nil {
			return nil, err
		}
	}
	return saved, nil
}

// Marshal returns what [Marshal] would have at that moment, as if the entities of the last [Copy.Split] had been despawned.
func (c *Copy) Marshal(note []byte) ([]byte, error) {
	if c.schema == nil {
		return nil, errNotTaken
	}
	world := c.frozen.Snapshot()
	if len(c.split.places) > 0 {
		gone := newEntitySet(world)
		for row := range world.Rows.All {
			if _, ok := c.split.places[row.Entity]; ok && !world.Shapes[row.Shape].Resources {
				gone.add(row.Entity)
			}
		}
		gone.removeFrom(world)
	}
	leaveOutUnsaved(world, c.schema.model)
	s := &Save{schema: c.schema.model, plain: c.plain, world: world}
	return s.marshal(magic, note, c.schema.encoded)
}
