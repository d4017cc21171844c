// Package layout works out what a schema puts on the wire. Each replicated word
// of a component is a lane, and an entity's shape lists its lanes in the order
// that they are coded. Server and client derive the same layout on their own.
package layout

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// The contexts that belong to no kind.
const (
	HeadContext = iota
	GapContext
	ShapeContext
	SlotContext
	firstKindContext
)

// contextsEach is how many contexts a lane or a mask has: for changes, for first values, and for copies.
const contextsEach = 3

// The kind indexes that stand for no declared kind.
const (
	Kindless = iota
	Resources
)

// Protocol is the layout of a server's schema. Its ids and words are that schema's, whatever the world's own are.
type Protocol struct {
	Components []Component
	Inputs     []*Record
	Commands   []*Record
	Events     []*Record
	// Input is every package's input as one record.
	Input *Record
	// Contexts is how many contexts there are for learned codes.
	Contexts int
	// HasReliableEvents reports whether any event is reliable.
	HasReliableEvents bool
	CommandTraits
	// HasSubscribers reports whether any field or component is for them. If not, no client has their levels.
	HasSubscribers bool
	// HasParents reports whether any replicated field names a parent.
	HasParents bool
	// HasArrays reports whether any replicated field has a packed array or bytes.
	HasArrays bool

	world     *ecs.World
	schema    *model.Schema
	adapter   *Adapter // nil unless the schema is a server's, and not the world's
	kinds     []kindLayout
	kindIndex map[ecs.Kind]int
	ids       []int // of the components, each at its own index
	fields    map[string]place
	shapes    []*Shape
	custom    map[string]*Shape
	freeIDs   []int    // of shapes that were forgotten
	kept      int      // custom shapes that the last sweep left
	tunings   int      // how often the world's values have changed
	words     []uint64 // scratch, for any component
	target    []uint64 // scratch, for any shape
}

// Component is a component's replicated lanes.
type Component struct {
	*model.Component
	Lanes []Lane
	// SeenBy is who learns that it was added or removed.
	SeenBy LevelSet
	// context is the first of those that its lanes use in kinds that do not list it.
	context int
	// defaults is its words in those kinds. Baselines never change, even if the world is tuned.
	defaults []uint64
}

type kindLayout struct {
	Kind       ecs.Kind
	Components []int
	shape      *Shape
	values     map[int][]uint64 // by component
}

// place is a word of a component.
type place struct{ component, word int }

// New lays out a world's schema, with its current values as first baselines.
func New(w *ecs.World) *Protocol { return newProtocol(w, w.Raw().Model(), nil) }

func newProtocol(w *ecs.World, schema *model.Schema, adapter *Adapter) *Protocol {
	p := &Protocol{
		world: w, schema: schema, adapter: adapter, Contexts: firstKindContext,
		kindIndex: map[ecs.Kind]int{}, fields: map[string]place{}, custom: map[string]*Shape{},
		kinds: []kindLayout{Kindless: {}, Resources: {}},
	}
	for id := range p.schema.Components {
		p.addComponent(&p.schema.Components[id])
	}
	for _, k := range p.schema.Kinds {
		p.kindIndex[ecs.Kind(k.ID)] = len(p.kinds)
		p.kinds = append(p.kinds, kindLayout{Kind: ecs.Kind(k.ID), Components: k.Components})
	}
	for i := range p.kinds {
		k := &p.kinds[i]
		k.values = map[int][]uint64{}
		for _, id := range k.Components {
			k.values[id] = shared(p.kindValues(k.Kind, id), p.Components[id].defaults)
		}
		k.shape = p.newShape(i, k.Components)
	}

	p.Inputs = p.newRecords(p.schema.Input)
	p.Commands = p.newRecords(p.schema.Commands)
	p.addCommandTraits()
	p.Events = p.newRecords(p.schema.Events)
	p.HasReliableEvents = slices.ContainsFunc(p.Events, func(r *Record) bool { return r.Reliable })
	p.Input = p.newRecord(p.schema.Input)
	for i := 1; i < len(p.Inputs); i++ {
		p.Inputs[i].First = p.Inputs[i-1].First + len(p.Inputs[i-1].Lanes)
	}
	return p
}

// shared returns words, or others that never change if they are the same. Those of an array are worth keeping only once.
func shared(words, others []uint64) []uint64 {
	if len(words) > 0 && slices.Equal(words, others) {
		return others
	}
	return words
}

func (p *Protocol) newRecords(declared []model.Record) (records []*Record) {
	for i := range declared {
		records = append(records, p.newRecord(declared[i:i+1]))
	}
	return records
}

func (p *Protocol) addComponent(info *model.Component) {
	c := Component{Component: info, context: p.Contexts, defaults: shared(p.kindValues(ecs.NoKind, info.ID), info.Defaults)}
	f := flattener{schema: p.schema}
	p.addAudience(&c, info.Replicate.Or(model.Nobody))
	for i := range info.Fields {
		p.addAudience(&c, info.Fields[i].Replicate)
		field := &info.Fields[i]
		first := len(f.lanes)
		f.field(info.Name, field, info.ID)
		if field.Replicate != model.Nobody {
			p.HasParents = p.HasParents || field.Relation == model.Parent
			c.Lanes = append(c.Lanes, f.lanes[first:]...)
			p.fields[info.Name+"."+field.Name] = place{info.ID, field.Start}
		}
	}
	p.HasArrays = p.HasArrays || slices.ContainsFunc(c.Lanes, func(l Lane) bool { return l.Form == Packed })
	if info.Resource {
		p.kinds[Resources].Components = append(p.kinds[Resources].Components, info.ID)
	}
	if info.Words > len(p.words) {
		p.words = make([]uint64, info.Words)
	}
	p.Contexts += contextsEach * len(c.Lanes)
	p.Components = append(p.Components, c)
	p.ids = append(p.ids, info.ID)
}

// Baseline returns the words that a component of a shape started with when the protocol was made.
func (p *Protocol) Baseline(kindIndex, component int) []uint64 {
	if words := p.kinds[kindIndex].values[component]; words != nil {
		return words
	}
	return p.Components[component].defaults
}

// Schema returns the one that is laid out.
func (p *Protocol) Schema() *model.Schema { return p.schema }

// Kinds returns the number of kind indexes.
func (p *Protocol) Kinds() int { return len(p.kinds) }

// KindIndex returns the index of a kind, or Kindless.
func (p *Protocol) KindIndex(kind ecs.Kind) int { return p.kindIndex[kind] }

// MostWords returns the words of the largest component.
func (p *Protocol) MostWords() int { return len(p.words) }

// Words returns scratch space for a component's words.
func (p *Protocol) Words(component int) []uint64 { return p.words[:p.Components[component].Words] }
