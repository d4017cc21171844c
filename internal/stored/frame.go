// Package stored is what the files that users keep have in common: a frame with a
// magic number, a version and checksums, and a section with the schema that the
// file was written with. docs/saves.md gives the format.
package stored

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// The ways in which a file can be unfit to read.
var (
	ErrForeign   = errors.New("it is some other sort of file")
	ErrNewer     = errors.New("it was written by a newer version")
	ErrTruncated = errors.New("it is cut short")
	ErrCorrupt   = errors.New("it is damaged")
)

// AppendHeader starts a file.
func AppendHeader(data []byte, magic string, version uint32) []byte {
	return binary.LittleEndian.AppendUint32(append(data, magic...), version)
}

// CutHeader returns a file's version, from 1 to newest, and what follows it.
func CutHeader(data []byte, magic string, newest uint32) (version uint32, rest []byte, err error) {
	if !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]) {
		return 0, nil, ErrForeign
	}
	if len(data) < len(magic)+4 {
		return 0, nil, ErrTruncated
	}
	version = binary.LittleEndian.Uint32(data[len(magic):])
	switch {
	case version == 0:
		return 0, nil, fmt.Errorf("%w: there is no format 0", ErrCorrupt)
	case version > newest:
		return 0, nil, fmt.Errorf("%w: its format is %d, and this program reads up to %d", ErrNewer, version, newest)
	}
	return version, data[len(magic)+4:], nil
}

// AppendSection appends content of less than 4 GiB, which may be in parts, with its length and checksums.
// The length has its own, so that damage is not mistaken for a cut.
func AppendSection(data []byte, content ...[]byte) []byte {
	size := 0
	for _, part := range content {
		size += len(part)
	}
	data = appendChecked(data, binary.LittleEndian.AppendUint32(nil, uint32(size)))
	return appendChecked(data, content...)
}

func appendChecked(data []byte, parts ...[]byte) []byte {
	start := len(data)
	for _, part := range parts {
		data = append(data, part...)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data[start:]))
}

// CutSection reverses [AppendSection]. The results share data's memory.
func CutSection(data []byte) (content, rest []byte, err error) {
	length, rest, err := cutChecked(data, 4)
	if err != nil {
		return nil, nil, err
	}
	return cutChecked(rest, binary.LittleEndian.Uint32(length))
}

// ReadSection is [CutSection] for a stream. It reuses buffer, and a section of more than limit bytes is damage.
func ReadSection(from io.Reader, buffer *bytes.Buffer, limit int) (content []byte, err error) {
	read := func(size uint32) ([]byte, error) {
		buffer.Reset()
		if _, err := buffer.ReadFrom(io.LimitReader(from, int64(size)+4)); err != nil {
			return nil, err
		}
		part, _, err := cutChecked(buffer.Bytes(), size)
		return part, err
	}
	length, err := read(4)
	if err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint32(length)
	if int64(size) > int64(limit) {
		return nil, fmt.Errorf("%w: a section is larger than the limit of %d MiB", ErrCorrupt, limit>>20)
	}
	return read(size)
}

// SectionOverhead is the bytes that a section takes beside its content.
const SectionOverhead = 12

func cutChecked(data []byte, size uint32) (part, rest []byte, err error) {
	if uint64(len(data)) < uint64(size)+4 {
		return nil, nil, ErrTruncated
	}
	if crc32.ChecksumIEEE(data[:size]) != binary.LittleEndian.Uint32(data[size:]) {
		return nil, nil, fmt.Errorf("%w: a checksum is wrong", ErrCorrupt)
	}
	return data[:size:size], data[size:][4:], nil
}
