package bsp

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// Packs is the files of several .pk3 or .dpk archives as one file system, safe
// for concurrent use. As in the games, names ignore case; listings give them
// in lower case.
type Packs struct {
	merged   zip.Reader
	places   map[string]int // in merged.File
	archives []fs.File
}

// OpenPacks opens the named archives in fsys. A file in a later one overrides
// the file of that name in an earlier one. The files of fsys must implement
// [io.ReaderAt], as those of os.DirFS and embed.FS do.
func OpenPacks(fsys fs.FS, names ...string) (*Packs, error) {
	p := &Packs{places: map[string]int{}}
	for _, name := range names {
		archive, err := fsys.Open(name)
		if err != nil {
			return nil, errors.Join(err, p.Close())
		}
		p.archives = append(p.archives, archive)
		if err := p.add(archive); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", name, err), p.Close())
		}
	}
	return p, nil
}

func (p *Packs) add(archive fs.File) error {
	info, err := archive.Stat()
	if err != nil {
		return err
	}
	content, ok := archive.(io.ReaderAt)
	if !ok || info.IsDir() {
		return errors.New("a pack must be a file that can be read at any offset")
	}
	r, err := zip.NewReader(content, info.Size())
	if err != nil {
		return fmt.Errorf("the pack is cut short, damaged or no .pk3 or .dpk: %w", err)
	}
	// The zip reader fails on a file that outgrows its stated size, so that size can be trusted.
	var total uint64
	parts := 0
	for _, f := range r.File {
		f.Name = strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))
		total, parts = total+f.UncompressedSize64, parts+1+strings.Count(f.Name, "/")
		switch {
		case len(f.Name) > maxPathLength:
			return fmt.Errorf("a file's name has %d bytes; the limit is %d", len(f.Name), maxPathLength)
		case f.UncompressedSize64 > MaxFileBytes:
			return fmt.Errorf("%q expands to %d bytes; the limit is %d MiB", f.Name, f.UncompressedSize64, MaxFileBytes>>20)
		case total > MaxPackBytes:
			return fmt.Errorf("the pack expands past the limit of %d GiB", MaxPackBytes>>30)
		case parts > maxPathParts:
			return fmt.Errorf("the pack's paths have more than the limit of %d names of files and folders", maxPathParts)
		}
		if place, ok := p.places[f.Name]; ok {
			p.merged.File[place] = f
			continue
		}
		p.places[f.Name] = len(p.merged.File)
		p.merged.File = append(p.merged.File, f)
	}
	return nil
}

// Open implements [fs.FS].
func (p *Packs) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return p.merged.Open(strings.ToLower(name))
}

// Close closes the archives. Levels loaded from them stay valid.
func (p *Packs) Close() error {
	var err error
	for _, archive := range p.archives {
		err = errors.Join(err, archive.Close())
	}
	p.archives = nil
	return err
}
