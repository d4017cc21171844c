package ecs

import (
	"fmt"
	"reflect"
	"slices"
)

// RecordRole says what a record is for.
type RecordRole uint8

// The roles.
const (
	InputRecord RecordRole = iota
	CommandRecord
	EventRecord
)

// RecordInfo describes a command, an event or a package's input.
type RecordInfo struct {
	Role     RecordRole
	ID       int    // its place among the world's records of that role
	Name     string // qualified
	Was      string
	Fields   []Field
	Words    int
	To       Audience
	Reliable bool

	key          typeKey
	pack, unpack wordsFunc
	scratch      pointer // a value of its type, so that callers' need not escape
}

type records struct {
	byRole     [EventRecord + 1][]*RecordInfo
	byRecord   lookup[RecordInfo]
	eventWords []uint64
}

func (r Record[T]) declare() *RecordInfo {
	return &RecordInfo{
		Name: r.Name, Was: r.Was, Fields: r.Fields, Words: wordStarts(r.Fields)[len(r.Fields)], To: r.To, Reliable: r.Reliable,
		key: keyOf[T](), pack: erase[wordsFunc](r.Pack), unpack: erase[wordsFunc](r.Unpack), scratch: pointer(new(T)),
	}
}

func (w *World) linkRecords(pkg *Schema) {
	link := func(role RecordRole, decls ...RecordDecl) {
		for _, decl := range decls {
			r := decl.declare()
			r.Role, r.ID, r.Name = role, len(w.byRole[role]), pkg.Package+"."+r.Name
			w.byRole[role] = append(w.byRole[role], r)
			w.byRecord.put(r.key, r)
		}
	}
	if pkg.Input != nil {
		link(InputRecord, pkg.Input)
	}
	link(CommandRecord, pkg.Commands...)
	link(EventRecord, pkg.Events...)
}

// Codec converts one type of record to and from words. Like its world, it is
// for one goroutine at a time.
type Codec[T any] struct{ *RecordInfo }

// CodecOf returns T's codec. It panics unless the schema declares T in that role.
func CodecOf[T any](w *World, role RecordRole) Codec[T] {
	r := w.byRecord.get(keyOf[T]())
	if r == nil || r.Role != role {
		section := [...]string{"input", "commands", "events"}[role]
		t, hint := reflect.TypeFor[T](), ""
		if t.Kind() == reflect.Pointer {
			hint = "; give the value, not a pointer"
		}
		panic(fmt.Sprintf("ecs: the world's schema does not have %s under %s%s", t, section, hint))
	}
	return Codec[T]{r}
}

// Append appends a value's words.
func (c Codec[T]) Append(words []uint64, value T) []uint64 {
	start := len(words)
	words = slices.Grow(words, c.Words)[:start+c.Words]
	if c.Words > 0 {
		*(*T)(c.scratch) = value
		c.pack(c.scratch, words[start:])
	}
	return words
}

// Value returns the value that the words hold.
func (c Codec[T]) Value(words []uint64) T {
	var zero T
	*(*T)(c.scratch) = zero
	if c.Words > 0 {
		c.unpack(c.scratch, words)
	}
	return *(*T)(c.scratch)
}

// Emit announces an event to the clients that its schema entry names. subject
// is the entity that it is about, or [None]. With no server it does nothing.
func Emit[E any](w *World, subject Entity, event E) {
	w.mustBeSerial()
	codec := CodecOf[E](w, EventRecord)
	w.eventWords = codec.Append(w.eventWords[:0], event)
	for _, observer := range w.observers {
		if observer.Emitted != nil {
			observer.Emitted(codec.RecordInfo, subject, w.eventWords)
		}
	}
}

// OnEmit has a function hear each event of a type as it is emitted, as for a
// server's log. It must not change the world. It panics unless the schema declares the event.
func OnEmit[E any](w *World, hear func(subject Entity, event E)) {
	codec := CodecOf[E](w, EventRecord)
	w.Raw().Observe(Observer{Emitted: func(event *RecordInfo, subject Entity, words []uint64) {
		if event == codec.RecordInfo {
			hear(subject, codec.Value(words))
		}
	}})
}
