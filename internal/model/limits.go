package model

// MaxEncodedBytes is the most that an encoded schema may take.
const MaxEncodedBytes = 16 << 20

// These bound a schema from a file or a client. Each is at least the limit of the schema language.
const (
	maxComponents = 240
	maxKinds      = 4096
	maxWords      = 1 << 16 // of a component, a record or a type
	maxLoose      = 4096    // of those, counting each packed array or bytes as one item's numbers
	maxCapacity   = 1 << 15
	maxLength     = maxWords * WordBytes
	maxDepth      = 20
	maxEnumValues = 1 << 16
	maxNameBytes  = 1000
)
