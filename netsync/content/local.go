package content

import (
	"fmt"
	"io/fs"
)

// localFiles finds files in a client's own file systems by their size and hash, so no name from a server is looked up.
type localFiles struct {
	folders []fs.FS
	bySize  map[int][]*localFile // nil until they are listed
}

type localFile struct {
	folder fs.FS
	name   string
	hash   *Hash // nil until it has been read
}

// list passes over what cannot be read, which will be fetched instead.
func (l *localFiles) list() (err error) {
	l.bySize = map[int][]*localFile{}
	for _, folder := range l.folders {
		seen := 0
		_ = fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, _ error) error {
			seen++
			if seen > maxLocalEntries {
				err = fmt.Errorf("only the first %d entries of a local folder are looked at", maxLocalEntries)
				return fs.SkipAll
			}
			if info, err := fs.Stat(folder, name); err == nil && info.Mode().IsRegular() && info.Size() <= MaxBytes {
				size := int(info.Size())
				l.bySize[size] = append(l.bySize[size], &localFile{folder: folder, name: name})
			}
			return nil
		})
	}
	return err
}

// find returns a file's bytes, or nil.
func (l *localFiles) find(id identity) []byte {
	for _, file := range l.bySize[id.size] {
		if file.hash != nil && *file.hash != id.hash {
			continue
		}
		data, _ := readAtMost(file.folder, file.name, id.size) // a mistake gives another hash
		found := identify(data)
		file.hash = &found.hash
		if found == id {
			return data
		}
	}
	return nil
}
