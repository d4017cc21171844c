package ecs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"
)

// MarshalJSON writes the text as a JSON string. One that is not UTF-8, which a JSON
// string cannot hold, is an array of its bytes.
func (s String[Storage]) MarshalJSON() ([]byte, error) {
	if !utf8.Valid(s.Bytes()) {
		return marshalItems(s.Bytes())
	}
	return json.Marshal(s.String())
}

// UnmarshalJSON reverses [String.MarshalJSON]. Text that does not fit is an error, and changes nothing.
func (s *String[Storage]) UnmarshalJSON(data []byte) error {
	if holdsNothing(data) {
		return nil
	}
	text, err := unmarshalText(data)
	if err != nil {
		return err
	}
	if capacity := len(roomIn[byte](&s.bytes)); len(text) > capacity {
		return fmt.Errorf("ecs: %d bytes of text exceed the string's capacity of %d", len(text), capacity)
	}
	s.Set(text)
	return nil
}

// MarshalJSON writes the data in base64, as encoding/json does a []byte.
func (b Bytes[Storage]) MarshalJSON() ([]byte, error) { return json.Marshal(b.Bytes()) }

// UnmarshalJSON reverses [Bytes.MarshalJSON]. Data that does not fit is an error, and changes nothing.
func (b *Bytes[Storage]) UnmarshalJSON(text []byte) error {
	var data []byte
	if err := json.Unmarshal(text, &data); err != nil || data == nil {
		return err
	}
	if len(data) > b.Cap() {
		return fmt.Errorf("ecs: %d bytes exceed the capacity of %d", len(data), b.Cap())
	}
	b.Set(data)
	return nil
}

// MarshalJSON writes the items as a JSON array.
func (l List[T, Storage]) MarshalJSON() ([]byte, error) { return marshalItems(l.Items()) }

// UnmarshalJSON reverses [List.MarshalJSON]. Items that do not fit are an error, and change nothing.
func (l *List[T, Storage]) UnmarshalJSON(data []byte) error {
	if holdsNothing(data) {
		return nil
	}
	var items []T
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	if len(items) > l.Cap() {
		return fmt.Errorf("ecs: %d items exceed the list's capacity of %d", len(items), l.Cap())
	}
	l.Set(items)
	return nil
}

// marshalItems writes an array even of bytes, which encoding/json would turn into base64.
func marshalItems[T any](items []T) ([]byte, error) {
	pointers := make([]*T, len(items))
	for i := range items {
		pointers[i] = &items[i]
	}
	return json.Marshal(pointers)
}

func unmarshalText(data []byte) (text string, err error) {
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		var raw []byte
		err = json.Unmarshal(data, &raw)
		return string(raw), err
	}
	err = json.Unmarshal(data, &text)
	return text, err
}

// holdsNothing reports whether data is null or {}. Files from earlier versions of Chitin have {} for every string and list.
func holdsNothing(data []byte) bool {
	var members map[string]json.RawMessage
	return json.Unmarshal(data, &members) == nil && len(members) == 0
}
