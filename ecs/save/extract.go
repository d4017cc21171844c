package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Extract moves an entity and its descendants out of a world: it saves them for [Schema.ParseEntity], and despawns
// them all at once. After an error the world is as it was. Removal hooks and methods run: see [Extracting].
//
// apart, which may be nil, picks descendants that stay in the world with their own, such as another
// player who is being carried. Their parent fields that named one that goes become [ecs.None].
func Extract(w *ecs.World, e ecs.Entity, apart func(ecs.Entity) bool) ([]byte, error) {
	data, saved, err := marshalTree(w, e, apart, nil)
	if err != nil {
		return nil, err
	}
	defer ecs.Provide(w, extracting(Extracting(w)))
	ecs.Provide(w, extracting(true))
	w.Batch(func() {
		for _, member := range saved.trees[0] {
			for child := range w.Children(ecs.Entity(member)) {
				if apart != nil && child != e && apart(child) {
					detach(w, child, ecs.Entity(member))
				}
			}
			w.Despawn(ecs.Entity(member))
		}
	})
	return data, nil
}

// detach clears those of a child's parent fields that name one parent.
func detach(w *ecs.World, child, parent ecs.Entity) {
	for _, c := range w.Raw().Model().Components {
		words := make([]uint64, c.Words)
		if !slices.ContainsFunc(c.Fields, isParent) || !w.Raw().Pack(child, c.ID, words) {
			continue
		}
		for _, f := range c.Fields {
			if isParent(f) && ecs.Entity(words[f.Start]) == parent {
				words[f.Start] = uint64(ecs.None)
			}
		}
		w.Raw().Unpack(child, c.ID, words)
	}
}

func isParent(f model.Field) bool { return f.Relation == model.Parent }

type extracting bool

// Extracting reports whether [Extract] is despawning entities. They have been saved with all that they hold,
// so a removal hook that drops loot must do nothing then, or the loot would exist twice.
func Extracting(w *ecs.World) bool {
	now, _ := ecs.Service[extracting](w)
	return bool(now)
}
