package host

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync/content"
)

// textureFolders are where Quake 3 keeps a map's pictures and shader scripts.
var textureFolders = []string{"textures", "models", "env", "gfx", "sprites", "scripts"}

// sharedFiles collects what clients are sent, by the names that they get. The authors
// of maps and art choose what is read, so it takes no file that could be the operator's own.
type sharedFiles struct {
	files map[string][]byte
	bytes int64
}

func (f *sharedFiles) put(name string, data []byte) {
	if f.files == nil {
		f.files = map[string][]byte{}
	}
	f.bytes += int64(len(data) - len(f.files[name]))
	f.files[name] = data
}

// add reads a file of a folder, and shares it under a prefix.
func (f *sharedFiles) add(prefix string, folder fs.FS, name string) ([]byte, error) {
	shared := path.Join(prefix, name)
	if data, ok := f.files[shared]; ok {
		return data, nil
	}
	size, err := ordinarySize(folder, name)
	if err != nil {
		return nil, err
	}
	if f.bytes+size > content.DefaultMaxBytes || len(f.files) >= content.MaxFiles {
		return nil, fmt.Errorf("%q is past the %d MiB and %d files that a client takes", name, content.DefaultMaxBytes>>20, content.MaxFiles)
	}
	data, err := fs.ReadFile(folder, name)
	if err == nil {
		f.put(shared, data)
	}
	return data, err
}

// ordinarySize fails unless the name leads to an ordinary file, through no symbolic link.
func ordinarySize(folder fs.FS, name string) (int64, error) {
	info, err := fs.Lstat(folder, name)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%q is a symbolic link, or not an ordinary file", name)
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if above, err := fs.Lstat(folder, dir); err != nil || !above.IsDir() {
			return 0, fmt.Errorf("%q is behind the symbolic link %q", name, dir)
		}
	}
	return info.Size(), nil
}

// addTexture takes loose files only from the usual folders, as a .bsp file may lie among the operator's own pictures.
func (f *sharedFiles) addTexture(folder fs.FS, name string, isLoose bool) error {
	top, _, _ := strings.Cut(name, "/")
	if isLoose && !slices.Contains(textureFolders, strings.ToLower(top)) {
		return fmt.Errorf("%q is in none of the folders %s", name, strings.Join(textureFolders, ", "))
	}
	_, err := f.add(maps.SharedTextures, folder, name)
	return err
}
