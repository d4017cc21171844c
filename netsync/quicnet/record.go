package quicnet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/quicvarint"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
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
	text := conns.Shortened(why.Text)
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
	if length > netsync.MaxMessageBytes || farewell && length > 1+conns.MaxText {
		return nil, fmt.Errorf("%w: it states a length of %d", errMalformed, length)
	}
	// This grows with what arrives, whatever length was stated.
	data, err := io.ReadAll(io.LimitReader(r, length))
	switch {
	case int64(len(data)) == length && farewell:
		return nil, conns.Reason(uint64(data[0]), string(data[1:]))
	case int64(len(data)) == length:
		return data, nil
	case err != nil:
		return nil, err
	}
	return nil, fmt.Errorf("%w: it ends within a message", errMalformed)
}

// reasonOf interprets the error that ended a stream.
func reasonOf(err error) netsync.Disconnect {
	if why, ok := errors.AsType[netsync.Disconnect](err); ok {
		return why
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok {
		return conns.Reason(uint64(closed.ErrorCode), closed.ErrorMessage)
	}
	if _, reset := errors.AsType[*quic.StatelessResetError](err); reset {
		return conns.Reason(uint64(netsync.Lost), "the server has restarted, or no longer knows this connection")
	}
	if _, cancelled := errors.AsType[*quic.StreamError](err); cancelled || errors.Is(err, errMalformed) {
		return conns.Reason(uint64(netsync.Misbehaved), err.Error())
	}
	return conns.Reason(uint64(netsync.Lost), err.Error())
}
