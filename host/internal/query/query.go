// Package query is the format of a status query, which needs no connection.
//
// A query is padded to [Size] bytes and no reply is longer, so a forged sender gains nothing by it.
// A status that does not fit is cut into pages, each of which needs a query of its own.
package query

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

const (
	// Size is that of a QUIC client's first packet, so it fits every path that a player can use.
	Size = 1200
	// MaxStatusBytes is the most that all pages hold.
	MaxStatusBytes = maxPages * pageBytes

	queryMagic = "\x00chitin?"
	replyMagic = "\x00chitin!"

	// A query is its magic, a nonce and a page. A reply has those, and then the count of pages and the checksum of them all.
	nonceAt     = len(queryMagic)
	pageAt      = nonceAt + 8
	countAt     = pageAt + 1
	checksumAt  = countAt + 1
	headerBytes = checksumAt + 4

	pageBytes = Size - headerBytes
	maxPages  = 32
)

// New returns the query for a page.
func New(nonce uint64, page int) []byte {
	query := make([]byte, Size)
	copy(query, queryMagic)
	binary.BigEndian.PutUint64(query[nonceAt:], nonce)
	query[pageAt] = byte(page)
	return query
}

// IsQuery reports whether a datagram is one.
func IsQuery(datagram []byte) bool {
	return len(datagram) >= Size && bytes.HasPrefix(datagram, []byte(queryMagic))
}

// Answer returns the reply to a query, for a status of at most [MaxStatusBytes].
func Answer(query, status []byte) []byte {
	count := max((len(status)+pageBytes-1)/pageBytes, 1)
	start := min(int(query[pageAt])*pageBytes, len(status))
	reply := append([]byte(replyMagic), query[nonceAt:countAt]...)
	reply = append(reply, byte(count))
	reply = binary.BigEndian.AppendUint32(reply, crc32.ChecksumIEEE(status))
	return append(reply, status[start:min(start+pageBytes, len(status))]...)
}

// NonceOf returns that of the query which a datagram replies to.
func NonceOf(datagram []byte) (nonce uint64, isReply bool) {
	if len(datagram) < headerBytes || len(datagram) > Size || !bytes.HasPrefix(datagram, []byte(replyMagic)) {
		return 0, false
	}
	count := datagram[countAt]
	return binary.BigEndian.Uint64(datagram[nonceAt:]), count > 0 && count <= maxPages
}

// Pages puts one server's replies together. The zero value lacks the first page.
type Pages struct {
	checksum uint32
	pages    [][]byte
}

// Add takes a datagram that [NonceOf] accepts, and reports whether it starts a status, as the first does and one after a change.
func (p *Pages) Add(reply []byte) (started bool) {
	count := int(reply[countAt])
	checksum := binary.BigEndian.Uint32(reply[checksumAt:])
	started = count != len(p.pages) || checksum != p.checksum
	if started {
		*p = Pages{checksum, make([][]byte, count)}
	}
	if page := int(reply[pageAt]); page < count {
		p.pages[page] = append([]byte{}, reply[headerBytes:]...)
	}
	return started
}

// Missing lists the pages to ask for.
func (p *Pages) Missing() (pages []int) {
	if p.pages == nil {
		return []int{0}
	}
	for i, page := range p.pages {
		if page == nil {
			pages = append(pages, i)
		}
	}
	return pages
}

// Status returns what the pages hold.
func (p *Pages) Status() []byte { return bytes.Join(p.pages, nil) }
