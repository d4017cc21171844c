package save

const (
	// MaxBytes is the size of the largest save.
	MaxBytes = 256 << 20
	// MaxNoteBytes is the size of the largest note.
	MaxNoteBytes = 16 << 20
	// MaxEntities is the most entities that a saved world may ever have had at once.
	MaxEntities = 1 << 22
	// MaxShapes is the most combinations of a kind and a set of components in a save.
	MaxShapes = 1 << 14

	// maxWords bounds a world that is larger than its file, by migration or by values that are not saved.
	maxWords = MaxBytes
)
