package ecs

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
)

// record is a command, a reply, an event or a package's input that has a Go type.
type record struct {
	*model.Record
	pack, unpack wordsFunc
	scratch      pointer // a value of its type, so that callers' need not escape
}

func (w *World) addRecords(types map[string]*binding.Type) {
	for _, records := range [][]model.Record{w.model.Input, w.model.Commands, w.model.Events} {
		for i := range records {
			w.addRecord(&records[i], types)
		}
	}
}

func (w *World) addRecord(m *model.Record, types map[string]*binding.Type) {
	t := types[m.Name]
	if t == nil {
		return
	}
	w.byRecord.put(keyOfType(t.Go), &record{
		Record: m, pack: binding.As[wordsFunc](t.Pack), unpack: binding.As[wordsFunc](t.Unpack), scratch: allocate(t.Go),
	})
	if m.Reply != nil {
		w.addRecord(m.Reply, types)
	}
}

// Codec converts one type of record to and from words. Like its world, it is
// for one goroutine at a time.
type Codec[T any] struct{ *record }

// CodecOf returns T's codec. It panics unless the schema declares T in that role.
func CodecOf[T any](w *World, role model.Role) Codec[T] {
	r := w.byRecord.get(keyOf[T]())
	if r == nil || r.Role != role {
		section := [...]string{"input", "commands", "events", model.ReplyRecord: "a command's reply"}[role]
		t := reflect.TypeFor[T]()
		hint := ""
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
		*typed[T](c.scratch) = value
		c.pack(c.scratch, words[start:])
	}
	return words
}

// Value returns the value that the words hold.
func (c Codec[T]) Value(words []uint64) T {
	var zero T
	*typed[T](c.scratch) = zero
	if c.Words > 0 {
		c.unpack(c.scratch, words)
	}
	return *typed[T](c.scratch)
}

// Emit announces an event to the clients that its schema entry names. subject
// is the entity that it is about, or [None]. With no server it does nothing.
func Emit[E any](w *World, subject Entity, event E) {
	w.mustBeSerial()
	codec := CodecOf[E](w, model.EventRecord)
	start := len(w.eventWords) // past those of any event whose hook is emitting this one
	w.eventWords = codec.Append(w.eventWords, event)
	defer func() { w.eventWords = w.eventWords[:start] }()
	words := w.eventWords[start:]
	for _, observer := range w.observers {
		if observer.Emitted != nil {
			observer.Emitted(codec.Record, subject, words)
		}
	}
}

// OnEmit has a function hear each event of a type as it is emitted, as for a
// server's log. It may emit events, but must not change the world. It panics unless the schema declares the event.
func OnEmit[E any](w *World, hear func(subject Entity, event E)) {
	codec := CodecOf[E](w, model.EventRecord)
	w.Raw().Observe(Observer{Emitted: func(event *model.Record, subject Entity, words []uint64) {
		if event == codec.Record {
			hear(subject, codec.Value(words))
		}
	}})
}
