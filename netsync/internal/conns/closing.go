package conns

import (
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

const (
	// ClosingTime is how long queued messages have to arrive after Close, and HangUpTime how long where a caller waits.
	ClosingTime = 5 * time.Second
	HangUpTime  = time.Second
	// MaxText is the size of a reason that fits one packet.
	MaxText = 900
)

// Shortened returns as much of a reason as is sent.
func Shortened(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), MaxText)], "")
}

// Reason returns one from what the other end has sent. An unknown cause reads as [netsync.Lost].
func Reason(cause uint64, text string) netsync.Disconnect {
	if cause > uint64(netsync.Moved) {
		cause = uint64(netsync.Lost)
	}
	return netsync.Disconnect{Cause: netsync.Cause(cause), Text: Shortened(text)}
}
