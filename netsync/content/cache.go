package content

import (
	"errors"
	"slices"
	"time"
)

// Cache keeps files by their hash, whole or in part. [Dir] is one on a disk. A client checks all that it reads,
// and decides what to remove. It calls the cache from one goroutine at a time, and never from that of Update.
type Cache interface {
	// Read returns up to limit bytes from the start of a file, and notes that it was used. A missing file has none, which is no error.
	Read(h Hash, limit int) ([]byte, error)
	// Write puts bytes at an offset in a file, and notes that it was used. It does nothing if the file ends before the offset.
	Write(h Hash, offset int, data []byte) error
	// Remove removes a file, if it is there.
	Remove(h Hash) error
	// List returns all the files.
	List() ([]CacheEntry, error)
}

// CacheEntry is a file in a [Cache].
type CacheEntry struct {
	Hash Hash
	Size int64
	Used time.Time
}

// trim removes the least recently used files, until the rest fit a limit beside those in use. These count at their full size.
func trim(cache Cache, limit int64, inUse map[Hash]int) error {
	entries, err := cache.List()
	for _, size := range inUse {
		limit -= max(int64(size), leastEntryBytes)
	}
	slices.SortStableFunc(entries, func(a, b CacheEntry) int { return b.Used.Compare(a.Used) })
	for _, e := range entries {
		if _, stays := inUse[e.Hash]; stays {
			continue
		}
		limit -= max(e.Size, leastEntryBytes)
		if limit < 0 {
			err = errors.Join(err, cache.Remove(e.Hash))
		}
	}
	return err
}

// noCache keeps nothing.
type noCache struct{}

func (noCache) Read(Hash, int) ([]byte, error) { return nil, nil }
func (noCache) Write(Hash, int, []byte) error  { return nil }
func (noCache) Remove(Hash) error              { return nil }
func (noCache) List() ([]CacheEntry, error)    { return nil, nil }

// keepingCache removes nothing from another.
type keepingCache struct{ Cache }

func (keepingCache) Remove(Hash) error { return nil }
