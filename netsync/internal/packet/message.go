package packet

import "github.com/chitin-ecs/chitin/netsync/internal/bitio"

// MessageType starts each reliable message.
type MessageType int

// The types, whose numbers are on the wire.
const (
	HelloMessage MessageType = iota
	DescribeMessage
	DescriptionMessage
	WorldMessage
	ReadyMessage
	TablesMessage
	TablesHeldMessage
	EventsMessage
	CommandMessage
	AliveMessage
	TuningMessage
	WelcomeMessage
	PaceMessage
	CommandsRunMessage
	GoodbyeMessage
	SendRateMessage
	TimedCommandMessage
	AnswersMessage
	AnswersTakenMessage
	LingerMessage
	OfferMessage
	RequestMessage
	PartMessage
	ReceiptMessage
	FetchedMessage
	VersionMessage
	lastMessage = VersionMessage
)

// Start empties a writer, starts a message in it, and returns it.
func Start(w *bitio.Writer, t MessageType) *bitio.Writer {
	w.Reset()
	w.Small(int(t))
	return w
}

// Open returns a message's type, and a reader of the rest.
func Open(data []byte) (bitio.Reader, MessageType) {
	r := bitio.NewReader(data)
	t := MessageType(r.Small(int(lastMessage)))
	return r, t
}
