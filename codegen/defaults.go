package codegen

import (
	"fmt"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// defaultWords returns a struct field's default as a literal of words, or "" if
// they are all zero. A list's items get it when a save is older than the field.
func defaultWords(field *schema.Field) string {
	words := field.Type.Pack(field.Default)
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ""
	}
	return "[]uint64" + keyed(mapped(words, func(word uint64) string { return fmt.Sprintf("%#x", word) })).oneLine()
}
