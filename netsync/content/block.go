package content

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// A block starts with one of these. Each is compressed alone, so that a download can resume at any.
const (
	storedBlock = iota
	deflatedBlock
)

type compressor struct {
	writer *flate.Writer
	buffer bytes.Buffer
}

func newCompressor() *compressor {
	writer, _ := flate.NewWriter(nil, flate.DefaultCompression) // it fails only for another level
	return &compressor{writer: writer}
}

func (c *compressor) blocks(data []byte) (blocks []string) {
	for plain := range slices.Chunk(data, packet.BlockBytes) {
		c.buffer.Reset()
		c.buffer.WriteByte(deflatedBlock)
		c.writer.Reset(&c.buffer)
		_, _ = c.writer.Write(plain) // a buffer takes all
		_ = c.writer.Close()
		if c.buffer.Len() > len(plain) {
			c.buffer.Reset()
			c.buffer.WriteByte(storedBlock)
			c.buffer.Write(plain)
		}
		blocks = append(blocks, c.buffer.String())
	}
	return blocks
}

// expand returns the bytes of a block, which must be exactly size.
func expand(block []byte, size int) ([]byte, error) {
	var plain []byte
	var err error
	switch {
	case len(block) == 0:
	case block[0] == storedBlock:
		plain = block[1:]
	case block[0] == deflatedBlock:
		plain, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(block[1:])), int64(size)+1))
	}
	if err != nil || len(plain) != size {
		return nil, errors.New("it is malformed, or not of the size that was named")
	}
	return plain, nil
}
