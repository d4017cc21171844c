package maps

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
)

// The names of a map's files as a server sends them. They are the same for every map.
const (
	sharedYAML   = "map/level.yaml"
	sharedBSP    = "map/level.bsp"
	sharedLayout = "map/layout.dat"
	// SharedTextures is the folder for those of its [Map.Textures] that it uses.
	SharedTextures = "map/textures"
)

// parse builds the level, and keeps the very bytes that it is from. shared is their name as they are sent.
func (m *Map) parse(name, shared string, data []byte) (err error) {
	m.Hash = sha256.Sum256(data)
	m.sources = map[string][]byte{shared: data}
	if shared == sharedBSP {
		m.Level, err = bsp.Parse(name, data)
	} else {
		m.Level, err = level.Parse(name, data)
	}
	return err
}

// read is parse for a file, which errors call title.
func (m *Map) read(files fs.FS, file, title, shared string) error {
	data, err := readLevel(files, file)
	if err != nil {
		return err
	}
	return m.parse(title, shared, data)
}

func readLevel(files fs.FS, name string) (data []byte, err error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if info, err := file.Stat(); err == nil && info.Size() > bsp.MaxFileBytes {
		return nil, fmt.Errorf("%s: the map is larger than the limit of %d MiB", name, bsp.MaxFileBytes>>20)
	}
	return io.ReadAll(io.LimitReader(file, bsp.MaxFileBytes))
}

// Share adds the map's level and layout to some files, for [FromShared]. Their bytes must not be changed.
func (m *Map) Share(files map[string][]byte) {
	for name, data := range m.sources {
		files[name] = data
	}
}

// FromShared reads a map from the files that a server has sent. The name is only its title.
func FromShared(files fs.FS, name string) (*Map, error) {
	m := &Map{Name: name}
	file := sharedYAML
	if _, err := fs.Stat(files, sharedBSP); err == nil {
		file = sharedBSP
		m.shared, _ = fs.Sub(files, SharedTextures) // it fails only for a bad name
	}
	if err := m.read(files, file, file, file); err != nil {
		return nil, err
	}
	layout := ""
	if _, err := fs.Stat(files, sharedLayout); err == nil {
		layout = sharedLayout
	}
	m.Layout = entityLayout(m.Level)
	return m.completeLayout(files, layout)
}

// OpenFiles returns the built-in map and the files that a spec for [Load] leads to, so that a client need not fetch
// those. It leaves out what cannot be read. Call done once they are no longer used.
func OpenFiles(spec string) (all []fs.FS, done func()) {
	all = []fs.FS{fstest.MapFS{"station.yaml": {Data: station}}}
	file, _ := splitSpec(spec)
	info, err := os.Stat(file)
	if err != nil {
		return all, func() {}
	}
	folder, base := filepath.Dir(file), filepath.Base(file)
	var packs []string
	switch extension := strings.ToLower(filepath.Ext(base)); {
	case info.IsDir():
		folder = file
		all = append(all, os.DirFS(folder))
		packs, _ = fs.Glob(os.DirFS(folder), packPattern) // the pattern is sound
	case extension == ".pk3" || extension == ".dpk":
		packs = []string{base}
	case extension == ".bsp" && filepath.Base(folder) == "maps":
		all = append(all, os.DirFS(filepath.Dir(folder)))
	default:
		data, _ := readLevel(os.DirFS(folder), base)
		all = append(all, fstest.MapFS{"level": {Data: data}})
	}
	opened, err := bsp.OpenPacks(os.DirFS(folder), packs...)
	if err != nil || len(packs) == 0 {
		return all, func() {}
	}
	return append(all, opened), func() { _ = opened.Close() } // they were only read
}
