package layout

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Adapter joins the schema of a server of another version to a client's mirror. The client decodes and predicts
// in the server's words, and the adapter converts them where they enter or leave the world.
type Adapter struct {
	// Own lays out the mirror's schema.
	Own *Protocol

	world    *ecs.World
	server   *model.Schema // with no values
	tuned    *model.Schema // with the present ones
	down, up *model.Mapping
	targets  [][]target // by the server's component
	sources  [][]int    // by the mirror's
	// unchanged has the mirror's id for each of the server's components that needs no conversion, or [model.Gone].
	unchanged []int
	// mayNotFit says that some state could have no like in the mirror.
	mayNotFit bool
	records   recordPairs
	// These are the input of each side before any is given.
	ownInput, serverInput []uint64
	warn                  func(what, about string)

	words, checked []uint64
	loss           firstLoss
}

// target is the replicated fields of one of the server's components that are in one of the mirror's.
type target struct {
	component int
	fields    []carriedField
}

type carriedField struct {
	down, up  *model.FieldPair
	mayNotFit bool
}

// NewAdapter has a mirror adopt what only a server has. It takes the server's schema, which must have passed
// [model.Schema.CheckRemote], for its own. The error is a [Mismatch], after which the mirror is as it was.
func NewAdapter(w *ecs.World, server *model.Schema, warn func(what, about string)) (*Adapter, error) {
	raw := w.Raw()
	own := *raw.OwnModel()
	own.Enums = raw.Model().Enums // so that the numbers from an earlier server keep their meaning
	adaptation := model.Adapt(server, &own)
	if breaks := adaptation.Breaks(); len(breaks) > 0 {
		return nil, Mismatch(model.Describe(breaks))
	}
	mirror, err := adaptation.Mirror(raw.ComponentIDs())
	if err != nil {
		return nil, Mismatch(err.Error())
	}
	raw.Adopt(mirror)

	a := &Adapter{
		Own: New(w), world: w, server: server, down: model.Match(server, mirror), up: model.Match(mirror, server), warn: warn,
		targets: make([][]target, len(server.Components)), sources: make([][]int, len(mirror.Components)),
	}
	a.loss.lose = a.loss.note
	a.words = make([]uint64, a.Own.MostWords())
	a.checked = make([]uint64, a.Own.MostWords())
	a.pairFields()
	for i := range a.down.Components {
		a.unchanged = append(a.unchanged, model.Gone)
		if c := &a.down.Components[i]; c.New != nil && a.down.SameWords(c) {
			a.unchanged[i] = c.New.ID
		}
	}
	return a, nil
}

// Mismatch says what a client cannot take from a server of another version, or give it.
type Mismatch string

func (m Mismatch) Error() string { return string(m) }

// pairFields also gives the server's fields the options that a client may choose for itself.
func (a *Adapter) pairFields() {
	ups := map[*model.Field]*model.FieldPair{}
	for i := range a.up.Fields {
		ups[a.up.Fields[i].New] = &a.up.Fields[i].FieldPair
	}
	predicted := map[*model.Field]bool{}
	for i := range a.down.Fields {
		f := &a.down.Fields[i]
		if f.Old.Replicate == model.Nobody || !f.Carries() || ups[f.Old] == nil || ups[f.Old].Old != f.New {
			continue
		}
		f.Old.Interpolate = f.New.Interpolate
		predicted[f.Old] = f.New.Predicted && f.To.ID < len(a.world.Raw().OwnModel().Components)
		if a.target(f.From.ID, f.To.ID) == nil {
			a.targets[f.From.ID] = append(a.targets[f.From.ID], target{component: f.To.ID})
			a.sources[f.To.ID] = append(a.sources[f.To.ID], f.From.ID)
		}
		t := a.target(f.From.ID, f.To.ID)
		carried := carriedField{&f.FieldPair, ups[f.Old], f.MayNotFit()}
		t.fields = append(t.fields, carried)
		a.mayNotFit = a.mayNotFit || carried.mayNotFit
	}
	for _, c := range a.server.Components {
		for i := range c.Fields {
			f := &c.Fields[i]
			f.Predicted = f.Predicted && predicted[f]
		}
	}
}

func (a *Adapter) target(server, mirror int) *target {
	for i := range a.targets[server] {
		if t := &a.targets[server][i]; t.component == mirror {
			return t
		}
	}
	return nil
}

// Protocol lays out the server's schema, with some values as first baselines, and tunes the mirror to those.
func (a *Adapter) Protocol(values []uint64) *Protocol {
	a.tune(values)
	p := newProtocol(a.world, a.tuned, a)
	a.records.prepare(a, p)
	if resources := p.kinds[Resources].shape; len(resources.Components) == 0 { // so no state will replace the last server's
		p.Reset(resources, a.world.Resources())
	}
	return p
}

// tune keeps the client's own value where the server's does not fit.
func (a *Adapter) tune(values []uint64) {
	raw := a.world.Raw()
	a.tuned, _ = a.server.WithValues(values) // the message had as many as it needs
	mirror, _ := raw.Model().WithValues(raw.Model().Values())
	fields := make([][]*model.ComponentField, len(mirror.Components))
	for i := range a.down.Fields {
		if f := &a.down.Fields[i]; f.Carries() {
			fields[f.To.ID] = append(fields[f.To.ID], f)
			a.convertValue(f, a.tuned.Components[f.From.ID].Defaults, mirror.Components[f.To.ID].Defaults)
		}
	}
	for _, k := range a.tuned.Kinds {
		_, known := a.down.Kind(k.ID)
		to := mirror.Kind(known.ID)
		for i, id := range to.Components {
			for _, f := range fields[id] {
				a.convertValue(f, a.kindValues(&k, f.From.ID), to.Values[i])
			}
		}
	}
	_ = raw.SetValues(mirror.Values())
}

// kindValues returns the words that a component starts with in one of the server's kinds, which may be nil or lack it.
func (a *Adapter) kindValues(k *model.Kind, component int) []uint64 {
	if k.Has(component) {
		return k.Values[slices.Index(k.Components, component)]
	}
	return a.tuned.Components[component].Defaults
}

func (a *Adapter) convertValue(f *model.ComponentField, from, to []uint64) {
	own := slices.Clone(f.New.Cut(to))
	f.Convert(from, to, a.loss.start())
	if a.loss.what != "" {
		copy(f.New.Cut(to), own)
		a.warn("a kind's value on the server does not fit this version's field, so it keeps its own", a.loss.what)
	}
}

// firstLoss keeps the first value of a conversion that has no like on the other side.
type firstLoss struct {
	what  string
	cause model.Cause
	lose  model.Lose
}

func (l *firstLoss) start() model.Lose {
	l.what = ""
	return l.lose
}

func (l *firstLoss) note(what, _ string, cause model.Cause) {
	if l.what == "" && cause != model.CauseRemoved {
		l.what = what
		l.cause = cause
	}
}

// err returns nil if there was none. to is the side that the value was for.
func (l *firstLoss) err(to string) error {
	switch {
	case l.what == "":
		return nil
	case l.cause == model.CauseUnnamed:
		return Mismatch(l.what + " has a value that the " + to + " has no name for")
	}
	return Mismatch(l.what + " has a value that does not fit on the " + to)
}

// pack gives the fields that the mirror lacks their defaults.
func (a *Adapter) pack(e ecs.Entity, component int, words []uint64) bool {
	raw := a.world.Raw()
	if own := a.unchanged[component]; own != model.Gone {
		return raw.Pack(e, own, words)
	}
	table, _, exists := raw.Row(e)
	own := a.down.Components[component].New
	if !exists || own == nil || !table.Has(own.ID) {
		return false
	}
	copy(words, a.tuned.Components[component].Defaults)
	for i := range a.targets[component] {
		if t := &a.targets[component][i]; raw.Pack(e, t.component, a.words) {
			t.convertUp(a.words, words)
		}
	}
	return true
}

// convertUp takes the nearest value for one that does not fit, which only a wrong prediction can make.
func (t *target) convertUp(mirror, server []uint64) {
	for _, f := range t.fields {
		f.up.Convert(mirror, server, model.IgnoreLoss)
	}
}

// unpack keeps the fields that the server does not replicate, which would not all survive two conversions.
func (a *Adapter) unpack(e ecs.Entity, component int, words []uint64) {
	raw := a.world.Raw()
	if own := a.unchanged[component]; own != model.Gone {
		raw.Unpack(e, own, words)
		return
	}
	for i := range a.targets[component] {
		if t := &a.targets[component][i]; raw.Pack(e, t.component, a.words) {
			t.convertDown(a, a.world.KindOf(e), words, a.words)
			raw.Unpack(e, t.component, a.words)
		}
	}
}

// convertDown gives a field its kind's value in place of one that does not fit. What the server
// sends has passed [Protocol.CheckFit], so that is a kind's value on the server, in a field that is not sent.
func (t *target) convertDown(a *Adapter, kind ecs.Kind, server, mirror []uint64) {
	for _, f := range t.fields {
		f.down.Convert(server, mirror, a.loss.start())
		if own := f.down.New; a.loss.what != "" {
			copy(own.Cut(mirror), own.Cut(a.world.Raw().Template(kind, t.component)))
		}
	}
}

// CheckFit returns a [Mismatch] if a version has a value that the mirror cannot hold.
func (p *Protocol) CheckFit(s *Shape, level Level, values []int64, arrays []uint64) error {
	a := p.adapter
	if a == nil || !a.mayNotFit {
		return nil
	}
	lose := a.loss.start()
	for k := range s.Parts {
		part := &s.Parts[k]
		var words []uint64
		for _, t := range a.targets[part.Component] {
			for _, f := range t.fields {
				if !f.mayNotFit || !level.Sees(LevelOf(f.down.Old.Replicate)) {
					continue
				}
				if words == nil {
					words = p.restorePart(s, part, values, arrays)
				}
				f.down.Convert(words, a.checked, lose)
			}
		}
	}
	return a.loss.err("client")
}

// restorePart lends a component's words in a version. Those that are not sent are zero.
func (p *Protocol) restorePart(s *Shape, part *Part, values []int64, arrays []uint64) []uint64 {
	words := p.Words(part.Component)
	clear(words)
	for _, i := range part.Lanes {
		words[s.Lanes[i].Word] = p.Restore(&s.Lanes[i], values[i])
	}
	for i := range part.Arrays {
		copy(part.Arrays[i].InComponent(words), part.Arrays[i].InArrays(arrays))
	}
	return words
}
