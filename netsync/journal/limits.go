package journal

// The limits of a journal. A [Recorder] stops at one, and what it wrote before stays good.
const (
	// MaxBytes is the size of the largest journal.
	MaxBytes = 1 << 30
	// MaxNoteBytes is the size of the largest note or entry.
	MaxNoteBytes = 16 << 20
	// MaxClients is the most clients at one time.
	MaxClients = 1 << 14
)

// A section ends when a tick starts, or else once it has this many bits, as it may in a pause.
const sectionBits = 8 * 64 << 10
