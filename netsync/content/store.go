package content

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// blob is the bytes of a file, as far as the client has them. Until it is whole, that is some number of blocks.
type blob struct {
	identity
	data []byte
	// inherited says that its start is from an earlier attempt, so a wrong hash may not be this server's fault.
	inherited bool
}

func (b *blob) isWhole() bool { return len(b.data) == b.size }

// store gives blobs what the client has already, and keeps what arrives. The game goes on without a cache that fails.
type store struct {
	config Config
	local  localFiles
	warned bool
}

func (s *store) warn(err error) {
	if err != nil && !s.warned {
		s.warned = true
		s.config.Log.Warn("the cache of downloads does not work, so files may be fetched again", "err", err)
	}
}

// load returns as much of a file as the cache or a local folder has.
func (s *store) load(id identity) *blob {
	data, err := s.config.Cache.Read(id.hash, id.size+1)
	s.warn(err)
	if len(data) >= id.size {
		if identify(data) == id {
			return &blob{identity: id, data: data}
		}
		s.config.Log.Warn("a file in the cache of downloads is damaged, so it is fetched again", "hash", id.hash)
		s.remove(id)
		data = nil
	}
	if s.local.bySize == nil {
		if err := s.local.list(); err != nil {
			s.config.Log.Warn(err.Error())
		}
	}
	if whole := s.local.find(id); whole != nil {
		return &blob{identity: id, data: whole}
	}
	return &blob{identity: id, data: data[:len(data)-len(data)%packet.BlockBytes]}
}

// extend adds a blob's next block. A blob that turns out wrong is left empty, which is an error unless its start was inherited.
func (s *store) extend(b *blob, block []byte) error {
	offset := len(b.data)
	plain, err := expand(block, min(b.size-offset, packet.BlockBytes))
	if err != nil {
		s.discard(b)
		return err
	}
	b.data = append(slices.Grow(b.data, b.size-offset), plain...)
	if !b.isWhole() || identify(b.data) == b.identity {
		s.warn(s.config.Cache.Write(b.hash, offset, plain))
		return nil
	}
	s.discard(b)
	if b.inherited {
		return nil
	}
	return fmt.Errorf("it does not have the hash %s", b.hash)
}

func (s *store) discard(b *blob) {
	b.data = nil
	s.remove(b.identity)
}

func (s *store) remove(id identity) { s.warn(s.config.Cache.Remove(id.hash)) }
