package packet

// The limits of the format.
const (
	Version = 2

	MaxDatagramBytes = 1150
	MaxMessageBytes  = 1 << 20
	MaxSchemaBytes   = MaxMessageBytes - 32
	MaxCommandBytes  = 48 << 10 // which any command fits in
	MaxGreetingBytes = 1024
	MaxTokenBytes    = 16 << 10
	MaxReasonBytes   = 600 // of a refusal, or of why a connection ends
	MaxTouched       = 64  // entities that a predicted command lists
	MaxInputWords    = 96  // so that a step always fits a datagram

	MaxParts = 64 // datagrams in a frame
	MaxAcks  = 32 // frames in an acknowledgement
	MaxSteps = 64 // in a datagram
	// A server asks for each tick's input in this many datagrams. The most stands for a datagram with every step.
	LeastCopies, MostCopies = 2, 5
	// SequenceBits is how much of its own number a client's datagram holds.
	SequenceBits = 4
	// MaxUnacked is how many frames either side remembers while they wait for an acknowledgement.
	MaxUnacked = 8192
	// DeliveredBits is how much of its count of bytes a client sends.
	DeliveredBits = 28

	slotBits = 19
	MaxSlots = 1<<slotBits - 1
	MaxFrame = 1 << 43 // so that a frame and a slot share a word
	maxSlack = 1024    // steps
	stepBits = 12      // of a step that the client has taken, and that is at most maxSlack behind its next
)
