package gensupport

import "github.com/chitin-ecs/chitin/ecs"

// Put sets a field of the component last passed to [ecs.Edit], if value is present.
// field is its index among the component's fields. value is a pointer to spare a copy.
func Put[T any](d *ecs.Draft, field int, to *T, value *ecs.Opt[T]) {
	if value.OK {
		*to = value.Value
		d.MarkGiven(field, true)
	}
}

// PutString is [Put] for a string. Text that does not fit is an error.
func PutString[Storage comparable](d *ecs.Draft, field int, to *ecs.String[Storage], value *ecs.Opt[string]) {
	if value.OK {
		d.MarkGiven(field, to.Set(value.Value))
	}
}

// PutBytes is [Put] for bytes. Data that does not fit is an error.
func PutBytes[Storage comparable](d *ecs.Draft, field int, to *ecs.Bytes[Storage], value *ecs.Opt[[]byte]) {
	if value.OK {
		d.MarkGiven(field, to.Set(value.Value))
	}
}

// PutList is [Put] for a list. Items that do not fit are an error.
func PutList[T any, Storage comparable](d *ecs.Draft, field int, to *ecs.List[T, Storage], value *ecs.Opt[[]T]) {
	if value.OK {
		d.MarkGiven(field, to.Set(value.Value))
	}
}
