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
