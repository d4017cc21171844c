package webnet

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// Each end writes records to one stream: a varint of the length times eight plus the type, and then the bytes.
type recordType uint8

const (
	messageRecord  recordType = iota
	farewellRecord            // a cause, and then a text
	datagramRecord            // where the link has no datagrams of its own
	pingRecord                // the next waits for the pong
	pongRecord
	creditRecord  // a varint: the cost of the messages that have been read since the last
	suspendRecord // one byte: whether the page is hidden
	handshakeRecord

	typeBits = 3
)

var maxRecordBytes = [1 << typeBits]uint64{
	messageRecord: netsync.MaxMessageBytes, farewellRecord: 1 + conns.MaxText, datagramRecord: netsync.MaxDatagramBytes,
	creditRecord: binary.MaxVarintLen64, suspendRecord: 1, handshakeRecord: 128 + 2*maxAddressBytes,
}

var errMalformed = errors.New("the stream is malformed")

func appendRecord(out []byte, kind recordType, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))<<typeBits|uint64(kind)), data...)
}

func appendFarewell(out []byte, why netsync.Disconnect) []byte {
	return appendRecord(out, farewellRecord, append([]byte{byte(why.Cause)}, conns.Shortened(why.Text)...))
}

// readRecord returns the next. A farewell is an error of type [netsync.Disconnect]. Before the
// other end is proved, it takes nothing but the handshake and a farewell.
func readRecord(r *bufio.Reader, isProved bool) (recordType, []byte, error) {
	header, err := readHeader(r)
	if err != nil {
		return 0, nil, err
	}
	kind := recordType(header % (1 << typeBits))
	length := header >> typeBits
	switch {
	case length > maxRecordBytes[kind] || kind == farewellRecord && length == 0:
		return 0, nil, fmt.Errorf("%w: it states a length of %d", errMalformed, length)
	case kind != farewellRecord && isProved == (kind == handshakeRecord):
		return 0, nil, fmt.Errorf("%w: a record of type %d is out of place", errMalformed, kind)
	}
	data, err := readBytes(r, int(length))
	switch {
	case err != nil:
		return 0, nil, err
	case kind == farewellRecord:
		return 0, nil, conns.Reason(uint64(data[0]), string(data[1:]))
	}
	return kind, data, nil
}

// readBytes grows with what arrives, whatever length was stated.
func readBytes(r io.Reader, length int) (data []byte, err error) {
	for len(data) < length && err == nil {
		start := len(data)
		data = append(data, make([]byte, min(length-start, max(start, netsync.MaxDatagramBytes)))...)
		_, err = io.ReadFull(r, data[start:])
	}
	return data, err
}

// readHeader tells an overlong varint from a failed link, which [binary.ReadUvarint] does not.
func readHeader(r *bufio.Reader) (uint64, error) {
	const longest = 4
	for size := 1; size <= longest; size++ {
		data, err := r.Peek(size)
		if err != nil {
			return 0, err
		}
		if header, n := binary.Uvarint(data); n > 0 {
			_, err = r.Discard(n)
			return header, err
		}
	}
	return 0, fmt.Errorf("%w: it states too great a length", errMalformed)
}

// reasonOf interprets the error that ended a stream.
func reasonOf(err error) netsync.Disconnect {
	if why, ok := errors.AsType[netsync.Disconnect](err); ok {
		return why
	}
	if errors.Is(err, errMalformed) {
		return netsync.Disconnect{Cause: netsync.Misbehaved, Text: err.Error()}
	}
	return netsync.Disconnect{Cause: netsync.Lost, Text: "the link has ended"}
}
