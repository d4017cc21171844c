package quicnet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/quicvarint"

	"github.com/chitin-ecs/chitin/netsync"
)

// Each end writes records to one stream: a varint that is twice the length,
// then the bytes. An odd varint marks the farewell, which is a cause and a text.
// QUIC's own closing packet has those too, but it can be lost, or overtake messages.

// padding would be a farewell with no cause. It is skipped.
const padding = 1

var errMalformed = errors.New("the message stream is malformed")

func appendMessage(out, message []byte) []byte {
	return append(quicvarint.Append(out, uint64(len(message))<<1), message...)
}

func appendFarewell(out []byte, why netsync.Disconnect) []byte {
	text := shortened(why.Text)
	out = quicvarint.Append(out, uint64(1+len(text))<<1|1)
	return append(append(out, byte(why.Cause)), text...)
}

func appendPadding(out []byte, count int) []byte {
	return append(out, bytes.Repeat([]byte{padding}, count)...)
}

// readMessage returns the next message. A farewell is an error of type [netsync.Disconnect].
func readMessage(r *bufio.Reader) ([]byte, error) {
	header, err := quicvarint.Read(r)
	for err == nil && header == padding {
		header, err = quicvarint.Read(r)
	}
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%w: it ends with no reason", errMalformed)
	} else if err != nil {
		return nil, err
	}
	length := int64(header >> 1)
	farewell := header&1 == 1
	if length > netsync.MaxMessageBytes || farewell && length > 1+maxText {
		return nil, fmt.Errorf("%w: it states a length of %d", errMalformed, length)
	}
	// This grows with what arrives, whatever length was stated.
	data, err := io.ReadAll(io.LimitReader(r, length))
	switch {
	case int64(len(data)) == length && farewell:
		return nil, disconnect(uint64(data[0]), string(data[1:]))
	case int64(len(data)) == length:
		return data, nil
	case err != nil:
		return nil, err
	}
	return nil, fmt.Errorf("%w: it ends within a message", errMalformed)
}

func shortened(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), maxText)], "")
}

func disconnect(cause uint64, text string) netsync.Disconnect {
	if cause > uint64(netsync.Moved) {
		cause = uint64(netsync.Lost)
	}
	return netsync.Disconnect{Cause: netsync.Cause(cause), Text: shortened(text)}
}

// reasonOf interprets the error that ended a stream.
func reasonOf(err error) netsync.Disconnect {
	if why, ok := errors.AsType[netsync.Disconnect](err); ok {
		return why
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok {
		return disconnect(uint64(closed.ErrorCode), closed.ErrorMessage)
	}
	if _, reset := errors.AsType[*quic.StatelessResetError](err); reset {
		return disconnect(uint64(netsync.Lost), "the server has restarted, or no longer knows this connection")
	}
	if _, cancelled := errors.AsType[*quic.StreamError](err); cancelled || errors.Is(err, errMalformed) {
		return disconnect(uint64(netsync.Misbehaved), err.Error())
	}
	return disconnect(uint64(netsync.Lost), err.Error())
}
