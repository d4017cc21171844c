package schema

// maxCapacity bounds a string's bytes and a list's elements.
const maxCapacity = 1 << 15

// Words returns how many words a value flattens to, or MaxWords+1 if that is less.
func (t *Type) Words() int {
	words := t.Base.Axes()
	switch t.Base {
	case String:
		words = 1 + (t.Capacity+7)/8
	case List:
		words = 1 + t.Capacity*t.Elem.Words()
	case StructType:
		words = t.Struct.words
	}
	if t.Optional {
		words++
	}
	return min(words, MaxWords+1)
}

func fieldWords(fields []*Field) (words int) {
	for _, field := range fields {
		words += field.Type.Words()
	}
	return words
}

// messageWords counts a message's own lists as one item and its own strings as
// one word, as Go holds those by reference.
func messageWords(m *Message) (words int) {
	for _, field := range m.Fields {
		switch field.Type.Base {
		case List:
			words += field.Type.Elem.Words()
		case String:
			words++
		default:
			words += field.Type.Words()
		}
	}
	return words
}
