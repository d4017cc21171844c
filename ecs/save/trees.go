package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// treeRoot is the handle of a saved entity. Its descendants have the indexes that follow.
const treeRoot uint64 = 1<<32 | 1

// forest is some entities with their descendants.
type forest struct {
	trees  [][]uint64 // each in the order of its saved handles
	places map[uint64]place
}

// place is an entity's tree, and its handle there.
type place struct {
	tree   int
	handle uint64
}

// findTrees follows the parent fields that a save keeps, as far as an unsaved kind, another root, or one that
// apart picks, if that is set. An entity with parents in several trees is in the first alone.
func (s *Save) findTrees(roots []ecs.Entity, apart func(ecs.Entity) bool) forest {
	f := forest{trees: make([][]uint64, len(roots)), places: map[uint64]place{}}
	add := func(tree int, e uint64) {
		if _, taken := f.places[e]; !taken {
			f.places[e] = place{tree, treeRoot + uint64(len(f.trees[tree]))}
			f.trees[tree] = append(f.trees[tree], e)
		}
	}
	for i, root := range roots {
		add(i, uint64(root))
	}
	children := childrenIn(s.world, s.schema)
	for tree := range f.trees {
		for i := 0; i < len(f.trees[tree]); i++ {
			for _, c := range children[f.trees[tree][i]] {
				if s.canBeInTree(c.shape) && (apart == nil || !apart(ecs.Entity(c.entity))) {
					add(tree, c.entity)
				}
			}
		}
	}
	return f
}

func (s *Save) canBeInTree(shape int) bool {
	described := &s.world.Shapes[shape]
	kind := s.schema.Kind(described.Kind)
	return !described.Resources && (kind == nil || !kind.Transient)
}

// treeBuilder gathers the lists of one tree.
type treeBuilder struct {
	shapeIDs []int // among the whole world's
	shapes   []snapshot.Shape
	rows     []snapshot.Row
	timers   []snapshot.Timer
	rules    []snapshot.Rule
}

// cutTrees returns a save of each tree, or nil for one whose root is dead or not saved.
func (s *Save) cutTrees(f forest) []*Save {
	builders := make([]treeBuilder, len(f.trees))
	mover := snapshot.NewMover(s.schema, s.plain)
	for row := range s.world.Rows.All {
		at, ok := f.places[row.Entity]
		if !ok || !s.canBeInTree(row.Shape) {
			continue
		}
		shape := &s.world.Shapes[row.Shape]
		words := slices.Clone(row.Words())
		mover.Move(shape, words, func(e uint64) uint64 { return f.handleIn(at.tree, e) }, 0)
		b := &builders[at.tree]
		if !slices.Contains(b.shapeIDs, row.Shape) {
			b.shapeIDs = append(b.shapeIDs, row.Shape)
			b.shapes = append(b.shapes, *shape)
		}
		b.rows = append(b.rows, snapshot.Row{Entity: at.handle, Shape: slices.Index(b.shapeIDs, row.Shape), Words: func() []uint64 { return words }})
	}
	for t := range s.world.Timers.All {
		if at, ok := f.places[t.Entity]; ok && !s.schema.Components[t.Component].Transient {
			t.Entity = at.handle
			builders[at.tree].timers = append(builders[at.tree].timers, t)
		}
	}
	for rule := range s.world.Rules.All {
		if at, ok := f.places[rule.Entity]; ok {
			rule.Entity = at.handle
			builders[at.tree].rules = append(builders[at.tree].rules, rule)
		}
	}
	saves := make([]*Save, len(builders))
	for i, b := range builders {
		tree := &snapshot.World{
			Tick: s.world.Tick, Rate: s.world.Rate, Shapes: b.shapes,
			Rows: snapshot.ListOf(b.rows), Free: snapshot.ListOf[uint64](nil), Timers: snapshot.ListOf(b.timers), Rules: snapshot.ListOf(b.rules),
		}
		if hasRoot(tree) {
			saves[i] = &Save{schema: s.schema, plain: s.plain, world: tree, tree: true}
		}
	}
	return saves
}

func (f forest) handleIn(tree int, e uint64) uint64 {
	if at, ok := f.places[e]; ok && at.tree == tree && ecs.Entity(e) != ecs.None {
		return at.handle
	}
	return uint64(ecs.None)
}
