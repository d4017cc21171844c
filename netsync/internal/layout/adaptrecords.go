package layout

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// recordPairs has each record of either side, by its description, with its like on the other.
type recordPairs map[recordKey]*recordPair

type recordKey struct {
	fromServer bool
	role       model.Role
	id         int
}

type recordPair struct {
	to     *Record
	fields model.Converter
	// initial is for the fields that the sender lacks.
	initial []uint64
}

func (all *recordPairs) prepare(a *Adapter, server *Protocol) {
	*all = recordPairs{}
	all.add(a.down, a.Own, true)
	all.add(a.up, server, false)
	a.ownInput = a.Own.initialInput()
	a.serverInput = server.initialInput()
}

// boundedInitial returns [model.Record.Initial], or the nearest that the bounds allow.
func (r *Record) boundedInitial() []uint64 {
	return r.Restore(nil, r.Limit(nil, r.Initial()), SameHandle)
}

func (p *Protocol) initialInput() (words []uint64) {
	for _, r := range p.Inputs {
		words = append(words, r.boundedInitial()...)
	}
	return words
}

func (all recordPairs) add(m *model.Mapping, to *Protocol, fromServer bool) {
	add := func(role model.Role, id int, record *Record, fields model.Converter) {
		all[recordKey{fromServer, role, id}] = &recordPair{record, fields, record.boundedInitial()}
	}
	for role, records := range [...][]*Record{model.InputRecord: to.Inputs, model.CommandRecord: to.Commands, model.EventRecord: to.Events} {
		for id, r := range m.Records[role] {
			if r.New == nil {
				continue
			}
			add(model.Role(role), id, records[r.New.ID], r.Fields)
			if r.Old.Reply != nil && r.New.Reply != nil {
				add(model.ReplyRecord, id, to.Replies[r.New.ID], m.Reply(&r))
			}
		}
	}
}

func (a *Adapter) convertRecord(pair *recordPair, words []uint64) []uint64 {
	converted := slices.Clone(pair.initial)
	pair.fields.Convert(words, converted, a.loss.start())
	return converted
}

// OwnID returns the id that one of the server's commands or events has in the world, or false if it has none.
func (r *Record) OwnID() (int, bool) {
	a := r.protocol.adapter
	if a == nil {
		return r.ID, true
	}
	if pair := a.records[recordKey{true, r.Role, r.ID}]; pair != nil {
		return pair.to.ID, true
	}
	return 0, false
}

// OwnName returns the name that one of the server's commands has in the world, or else the server's.
func (r *Record) OwnName() string {
	if id, ok := r.OwnID(); ok {
		return r.protocol.Own().Commands[id].Name
	}
	return r.Name
}

// ToOwn returns a record's words as the world has them, which it must: see [Record.OwnID].
// The error is a [Mismatch], for a value that does not fit.
func (r *Record) ToOwn(words []uint64) ([]uint64, error) {
	a := r.protocol.adapter
	if a == nil {
		return words, nil
	}
	words = a.convertRecord(a.records[recordKey{true, r.Role, r.ID}], words)
	return words, a.loss.err("client")
}

// CheckFit returns a [Mismatch] if an event or a reply has a value that the client's cannot hold, or that is outside its bounds.
func (r *Record) CheckFit(values []int64) error {
	a := r.protocol.adapter
	if a == nil {
		return nil
	}
	pair := a.records[recordKey{true, r.Role, r.ID}]
	if pair == nil {
		return nil
	}
	words, err := r.ToOwn(r.Restore(nil, values, SameHandle))
	if err != nil {
		return err
	}
	if _, err := pair.to.Quantise(nil, words); err != nil {
		return Mismatch(err.Error() + " on the client")
	}
	return nil
}

// FromOwn returns the server's record for a command or an event of [Protocol.Own], or nil if it has none,
// and the words as it has them. The error is a [Mismatch], for a value that does not fit.
func (p *Protocol) FromOwn(own *Record, words []uint64) (*Record, []uint64, error) {
	a := p.adapter
	if a == nil {
		return own, words, nil
	}
	pair := a.records[recordKey{false, own.Role, own.ID}]
	if pair == nil {
		return nil, nil, nil
	}
	words = a.convertRecord(pair, words)
	return pair.to, words, a.loss.err("server")
}

// InputFromOwn returns the server's words for the input of the packages that have given any, which it first holds to its own bounds.
// The error is a [Mismatch], for a value that the server's type cannot hold.
func (p *Protocol) InputFromOwn(own []uint64, given []bool) ([]uint64, error) {
	a := p.adapter
	own = slices.Clone(own)
	a.Own.Input.bound(own)
	words := slices.Clone(a.serverInput)
	lose := a.loss.start()
	for id, from := range a.Own.Inputs {
		if pair := a.records[recordKey{false, model.InputRecord, id}]; pair != nil && given[id] {
			pair.fields.Convert(own[from.First:], words[pair.to.First:], lose)
		}
	}
	return words, a.loss.err("server")
}

// InputToOwn returns the input of a step as the client's functions read it. What the server lacks is not set there either.
func (p *Protocol) InputToOwn(words []uint64) []uint64 {
	a := p.adapter
	if a == nil {
		return words
	}
	own := slices.Clone(a.ownInput)
	for id, from := range p.Inputs {
		if pair := a.records[recordKey{true, model.InputRecord, id}]; pair != nil {
			pair.fields.Convert(words[from.First:], own[pair.to.First:], model.IgnoreLoss)
		}
	}
	a.Own.Input.bound(own)
	return own
}

// Own returns the layout of the world's own schema.
func (p *Protocol) Own() *Protocol {
	if p.adapter != nil {
		return p.adapter.Own
	}
	return p
}

// IsAdapted reports whether the protocol is not the world's own.
func (p *Protocol) IsAdapted() bool { return p.adapter != nil }
