package model

import (
	"math"
	"slices"
)

// direction says which way a value goes, and so what becomes of one that does not fit.
type direction uint8

const (
	toClient       direction = iota // state, which is sent even outside its bounds
	recordToClient                  // an event or a reply
	inputToServer
	commandToServer
)

func (d direction) isUp() bool { return d >= inputToServer }

// family is the same for the types that can stand for each other on the wire.
func (b Base) family() Base {
	switch {
	case b == TypeButton:
		return TypeBool
	case b >= TypeInt8 && b <= TypeUint64:
		return TypeInt64
	case b == TypeAngle:
		return TypeFloat
	case b == TypeBytes || b == TypeArray:
		return TypeList
	}
	return b
}

// pairTypes visits two types, and then the pairs within them, as far as they are of one family.
func pairTypes(path string, a, b *Type, visit func(path string, a, b *Type)) {
	visit(path, a, b)
	switch {
	case a.Base.family() != b.Base.family():
	case a.HasItems():
		pairTypes(path, new(a.Item()), new(b.Item()), visit)
	default:
		for i, at := range pair(a.Fields, b.Fields) {
			if at != Gone {
				pairTypes(path+"."+a.Fields[i].Name, &a.Fields[i].Type, &b.Fields[at].Type, visit)
			}
		}
	}
}

// Carries reports whether the field's values can go between a server and a client.
// That is stricter than for a file, where a float may become a whole number, say.
func (f *FieldPair) Carries() bool {
	carries := f.New != nil
	if carries {
		pairTypes("", &f.Old.Type, &f.New.Type, func(_ string, a, b *Type) { carries = carries && a.Base.family() == b.Base.family() })
	}
	return carries
}

// MayNotFit reports whether some value of a field that [FieldPair.Carries] has no like in the new type.
func (f *FieldPair) MayNotFit() (may bool) {
	pairTypes("", &f.Old.Type, &f.New.Type, func(_ string, old, now *Type) {
		switch old.Base {
		case TypeEnum, TypeFlags: // also one with no name
			may = may || len(f.mapping.Old.Enum(old.Name).Values) < len(f.mapping.New.Enum(now.Name).Values)
		}
	})
	f.Foresee(func(_, _ string, cause Cause) { may = may || cause != CauseRemoved })
	return may
}

func (a *Adaptation) compareStructs(name string, server, client []Field, d direction) {
	a.compareTypes(name, &Type{Base: TypeStruct, Fields: server}, &Type{Base: TypeStruct, Fields: client}, d)
}

func (a *Adaptation) compareTypes(name string, server, client *Type, d direction) {
	pairTypes(name, server, client, func(path string, server, client *Type) {
		switch server.Base.family() {
		default:
			a.compareRoom(path, server, client, d)
		case TypeStruct:
			a.compareMembers(path, server, client, d)
		case TypeEnum, TypeFlags:
			a.compareValues(path, server, client, d)
		case TypeKind:
			a.compareWith(path, server, client, d)
		}
		a.compareOptional(path, server, client, d)
		if server.Base.family() != client.Base.family() {
			a.find(Break, path, "its type is %s on the server, and %s on the client", server.Base.Name(), client.Base.Name())
		}
	})
}

func (d direction) consequence() string {
	if d == commandToServer {
		return "makes Send fail"
	}
	return "ends the session"
}

func (a *Adaptation) compareOptional(path string, server, client *Type, d direction) {
	switch {
	case d.isUp() && client.Optional && !server.Optional:
		a.find(Note, path, "it is not optional on the server, so an absent value reads as its default there")
	case !d.isUp() && server.Optional && !client.Optional:
		a.find(Note, path, "it is not optional on the client, so an absent value reads as its default")
	}
}

// compareRoom looks for a narrower width, capacity or bound where the value is going.
func (a *Adaptation) compareRoom(path string, server, client *Type, d direction) {
	if server.Base.family() != client.Base.family() {
		return
	}
	from, to, side := server, client, "client"
	if d.isUp() {
		from, to, side = client, server, "server"
	}
	bounded := to.Min.Or(math.Inf(-1)) > from.Min.Or(math.Inf(-1)) || to.Max.Or(math.Inf(1)) < from.Max.Or(math.Inf(1))
	switch {
	case isNumber(from.Base) && !holdsAll(from.Base, to.Base):
		a.find(Risk, path, "its type is %s on the %s, so a value that does not fit %s", to.Base.Name(), side, d.consequence())
	case to.Capacity < from.Capacity:
		a.find(Risk, path, "it holds only %d on the %s, so a longer value %s", to.Capacity, side, d.consequence())
	case bounded && d == inputToServer:
		a.find(Note, path, "its bounds are narrower on the server, which holds the input to them")
	case bounded && d != toClient:
		a.find(Risk, path, "its bounds are narrower on the %s, so a value outside them %s", side, d.consequence())
	}
}

func (a *Adaptation) compareMembers(path string, server, client *Type, d direction) {
	if client.Base != TypeStruct {
		return
	}
	onServer, onClient := onlyOnServer, onlyOnClient
	if d.isUp() {
		onServer = "only the server has it, so it reads as its default there"
		onClient = "only the client has it, so it is not sent"
	}
	partners := pair(server.Fields, client.Fields)
	for i, at := range partners {
		switch f := &server.Fields[i]; {
		case at != Gone:
		case d == commandToServer && needsKind(f):
			a.find(Risk, path+"."+f.Name, "only the server has it, and it may not be none, so Send fails; make it optional")
		default:
			a.find(Note, path+"."+f.Name, "%s", onServer)
		}
	}
	for i, f := range client.Fields {
		if !slices.Contains(partners, i) {
			a.find(Note, path+"."+f.Name, "%s", onClient)
		}
	}
}

func (a *Adaptation) compareValues(path string, server, client *Type, d direction) {
	if server.Base != client.Base {
		return
	}
	if d.isUp() {
		if lone := loneValues(a.up, client.Name, server.Name); len(lone) > 0 {
			a.find(Risk, path, "the server lacks %s, and sending one %s", listFew(lone), d.consequence())
		}
		return
	}
	switch lone := loneValues(a.down, server.Name, client.Name); {
	case len(lone) == 0:
	case len(a.Client.Enum(client.Name).Values)+len(lone) > a.Client.Enum(client.Name).mostValues():
		a.find(Risk, path, "the client has no room for %s, so one of those ends the session", listFew(lone))
	default:
		a.find(Note, path, "the client has no constants for %s", listFew(lone))
	}
}

// loneValues returns the values of an old enum or flags type that a new one lacks.
func loneValues(m *Mapping, oldName, newName string) (lone []string) {
	for i, at := range m.EnumValues(oldName, newName) {
		if at == Gone {
			lone = append(lone, m.Old.Enum(oldName).Values[i])
		}
	}
	return lone
}

func (e *Enum) mostValues() int {
	if e.Flags {
		return 64
	}
	return Unknown
}

func listFew(names []string) string {
	const most = 5
	if len(names) > most {
		names = append(names[:most:most], "...")
	}
	return listed(names, func(name string) string { return name })
}

// Reply returns the converter for the replies of a command that has one in both schemas.
func (m *Mapping) Reply(r *RecordPair) Converter {
	return converters{Mapping: m}.fields(r.Old.Reply.Name, r.Old.Reply.Fields, r.New.Reply.Fields)
}

// SameWords reports whether a component that is in both schemas has the same words in each, whatever named values it holds.
func (m *Mapping) SameWords(c *ComponentPair) bool {
	isIdentity := func(indexes []int) bool {
		return slices.IsSorted(indexes) && (len(indexes) == 0 || indexes[0] == 0 && indexes[len(indexes)-1] == len(indexes)-1)
	}
	same := true
	pairTypes("", &Type{Base: TypeStruct, Fields: c.Old.Fields}, &Type{Base: TypeStruct, Fields: c.New.Fields}, func(_ string, old, now *Type) {
		switch {
		case old.Base != now.Base || old.Capacity != now.Capacity || old.Optional != now.Optional || len(old.Fields) != len(now.Fields):
			same = false
		case old.Base == TypeEnum || old.Base == TypeFlags:
			same = same && isIdentity(m.EnumValues(old.Name, now.Name))
		case old.Base == TypeKind:
			same = same && !slices.ContainsFunc(m.Old.Kinds, func(k Kind) bool { return m.kinds[k.ID].now == nil || m.kinds[k.ID].now.ID != k.ID })
		default:
			same = same && isIdentity(pair(old.Fields, now.Fields))
		}
	})
	return same
}
