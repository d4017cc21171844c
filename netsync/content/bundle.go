package content

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/download"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Bundle is the files of one world, as a server holds them: compressed, in memory.
// It never changes, so any number of worlds and servers may share it.
type Bundle struct{ packed download.Bundle }

// NewBundle copies files, whose names are as in an [fs.FS]. It hashes and compresses them, so keep it off the tick.
func NewBundle(files map[string][]byte) (*Bundle, error) {
	var m manifest
	for _, name := range slices.Sorted(maps.Keys(files)) {
		m = append(m, entry{identify(files[name]), name})
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("content: cannot make the bundle: %w", err)
	}
	list := m.encode()
	id := identify(list)
	c := newCompressor()
	b := &Bundle{download.Bundle{ID: packet.BundleID{Hash: id.hash, Size: id.size}, Files: [][]string{c.blocks(list)}}}
	for _, e := range m {
		b.packed.Files = append(b.packed.Files, c.blocks(files[e.name]))
	}
	return b, nil
}

// ReadBundle is [NewBundle] for all the files in a folder. It leaves out hidden files and folders, whose
// names start with a dot. Anything but an ordinary file or folder, such as a symbolic link, is an error.
func ReadBundle(folder fs.FS) (*Bundle, error) {
	files := map[string][]byte{}
	left := MaxBytes
	err := fs.WalkDir(folder, ".", func(name string, d fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(d.Name(), "."); {
		case err != nil:
			return err
		case hidden && d.IsDir():
			return fs.SkipDir
		case hidden || d.IsDir():
			return nil
		case !d.Type().IsRegular():
			return fmt.Errorf("%q is not an ordinary file", name)
		}
		files[name], err = readAtMost(folder, name, left+1)
		left -= len(files[name])
		if left < 0 || len(files) > MaxFiles {
			return fmt.Errorf("it has more than the limit of %d files or %d bytes", MaxFiles, MaxBytes)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("content: cannot make the bundle: %w", err)
	}
	return NewBundle(files)
}

func readAtMost(folder fs.FS, name string, limit int) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)))
	return data, errors.Join(err, file.Close())
}

// Hash names the bundle. It depends only on the files' names and bytes.
func (b *Bundle) Hash() Hash { return b.packed.ID.Hash }

// Name says what a world's clients need, or with nil that they need nothing. Call it before
// the world goes to [netsync.NewServer] or [netsync.Server.ChangeWorld]. It fails for a world that has clients.
func Name(w *ecs.World, b *Bundle) error {
	if server, ok := ecs.Service[*netsync.Server](w); ok && server.World() == w && len(server.Peers()) > 0 {
		return errors.New("content: clients are in the world already, so name the bundle for a new one")
	}
	place(w, packet.Present, b)
	return nil
}

// Prefetch says what the world after this one will need, or with nil takes that back. Clients
// fetch it while they play, with what the game leaves of the budget. Call it between ticks or during one.
func Prefetch(w *ecs.World, next *Bundle) { place(w, packet.Next, next) }

func place(w *ecs.World, at int, b *Bundle) {
	named, _ := ecs.Service[download.Named](w)
	named[at] = nil
	if b != nil {
		named[at] = &b.packed
	}
	ecs.Provide(w, named)
}
