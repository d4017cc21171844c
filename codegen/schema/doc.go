// Package schema parses, resolves and checks Chitin's schema language, which
// docs/schema.md describes.
//
// [Load] reads a file with all that it includes and imports, and returns a
// [Schema] or every problem as [Diagnostics]. The model holds two views. A
// [Package] lists what its own files declare, which is what gets generated. The
// [Schema] and its kinds hold the result of linking all packages: the order of
// components, why each is in a kind, the value that won and where it was written.
//
// It is for tools, and a game need not import it. The model is only to be read.
// As the language grows, so does the model: its structs gain fields, and [Base]
// and [Reason] gain constants, so give a switch over those a default.
package schema

// Limits on a schema, counted over everything that it imports.
const (
	// MaxComponents bounds components and resources together.
	MaxComponents = 240
	// MaxKinds bounds the kinds.
	MaxKinds = 4096
	// MaxWords bounds the flattened size of a kind, a command, an event or a struct.
	// In a kind or a struct, it counts only one item of bytes, or of an array of numbers.
	MaxWords = 4096
	// MaxPackedWords bounds the whole size of a kind or a struct.
	MaxPackedWords = 1 << 16
	// MaxTypeDepth bounds how deep structs, lists, arrays and type spellings nest.
	MaxTypeDepth = 16
	// MaxFiles bounds the files read through include and import.
	MaxFiles = 256

	// maxLinked bounds the components of all kinds together, each with its words,
	// handlers and requirements. A short file can ask for the product of these and the kinds.
	maxLinked = 1 << 21

	// maxDeclared bounds each of the types, messages, commands and events, and so the generated code.
	maxDeclared = 1 << 14
	maxThinkers = 256 // of a component

	maxListDepth  = 3         // an inline list names its item type twice, so Go's types double with each level
	maxEnumValues = 1<<16 - 1 // the next number is model.Unknown
	maxFlagValues = 64
	maxNameLength = 100
)
