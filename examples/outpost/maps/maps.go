// Package maps gives Outpost a level and the buildings that stand in it at the
// start: from the built-in station, a YAML map or a Quake 3 map.
package maps

import (
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
)

// Builtin is the name of the built-in map, which [Load] accepts as a file.
const Builtin = "station"

// packPattern leaves out the ._NAME that macOS adds.
const packPattern = "[^.]*.[pPdD][kKpP][3kK]"

//go:embed station.yaml
var station []byte

// Map is a place to play. It never changes, so matches may share it.
type Map struct {
	Name string // short, such as "oasago2"
	File string // the FILE that it came from, or "" for the built-in one and one that a server sent
	// Hash is the SHA-256 of its YAML or .bsp file.
	Hash   [32]byte
	Level  *level.Level
	Layout []Placement

	// Skipped names the first lines of a layout file that could not be read, and
	// why. A last item counts any others.
	Skipped []string
	// Warnings names the map's own buildings that Layout leaves out.
	Warnings []string

	// Overview is where a spectator starts.
	Overview View

	folder  string            // that holds a Quake 3 map's files
	packs   []string          // in it, or none if they lie loose
	shared  fs.FS             // in their place, if a server sent it
	sources map[string][]byte // its level and layout, by their shared names
}

// Textures opens the files that a Quake 3 map came with, for a renderer. Call
// done when they are read. It gives nil for a YAML map, or if the packs are gone.
func (m *Map) Textures() (files fs.FS, done func()) {
	if m.shared != nil {
		return m.shared, func() {}
	}
	if m.HasLooseTextures() {
		return os.DirFS(m.folder), func() {}
	}
	if len(m.packs) > 0 {
		if packs, err := bsp.OpenPacks(os.DirFS(m.folder), m.packs...); err == nil {
			return packs, func() { _ = packs.Close() } // they were only read
		}
	}
	return nil, func() {}
}

// HasLooseTextures reports whether those are from a folder, and not from packs.
func (m *Map) HasLooseTextures() bool { return len(m.packs) == 0 && m.folder != "" }

// Placement is a building that stands at the start.
type Placement struct {
	// Name is Unvanquished's layout name, such as "eggpod" or "mgturret".
	// A layout file may give any other, which the game may or may not know.
	Name string
	// Position is at or above its surface: drop it against Normal.
	Position, Normal mgl32.Vec3
	Yaw              float32
}

// View is a position and a direction to look in.
type View struct {
	Position mgl32.Vec3
	Yaw      float32
}

// Load reads the map that spec names, as FILE[:NAME[/LAYOUT]].
//
// FILE is "" or [Builtin], a YAML map, a .bsp file, a .pk3 or .dpk pack, or a
// folder of packs or with a maps folder. NAME picks one of several maps, and
// LAYOUT the file layouts/NAME/LAYOUT.dat, which replaces the map's buildings.
func Load(spec string) (*Map, error) {
	file, choice := splitSpec(spec)
	name, layout, _ := strings.Cut(choice, "/")
	m, err := load(file, name, layout)
	if err != nil {
		return nil, fmt.Errorf("map %q: %w", spec, err)
	}
	return m, nil
}

// LoadNamed reads the map with a name from the file or folder of a spec. It only compares the name with those that are there.
func LoadNamed(spec, name string) (*Map, error) {
	file, _ := splitSpec(spec)
	return load(file, name, "")
}

// splitSpec leaves a colon alone if it is part of a file's name, as on Windows.
func splitSpec(spec string) (file, choice string) {
	colon := strings.LastIndexByte(spec, ':')
	if _, err := os.Stat(spec); err == nil || colon < len(filepath.VolumeName(spec)) {
		return spec, ""
	}
	return spec[:colon], spec[colon+1:]
}

func load(file, name, layout string) (*Map, error) {
	folder, base := filepath.Dir(file), filepath.Base(file)
	if file == "" || file == Builtin {
		m := &Map{Name: Builtin}
		if err := m.parse("station.yaml", sharedYAML, station); err != nil {
			return nil, err
		}
		return furnishOnly(m, ".", name, layout)
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return loadFolder(file, name, layout)
	}
	extension := filepath.Ext(base)
	m := &Map{Name: strings.TrimSuffix(base, extension), File: file}
	switch strings.ToLower(extension) {
	case ".pk3", ".dpk":
		return loadPacks(file, folder, []string{base}, name, layout)
	case ".bsp":
		err = m.read(os.DirFS(folder), base, base, sharedBSP)
	case ".yaml", ".yml":
		err = m.read(os.DirFS(folder), base, file, sharedYAML)
	default:
		err = fmt.Errorf("%q is not a .yaml, .bsp, .pk3 or .dpk file, or a folder", base)
	}
	if err != nil {
		return nil, err
	}
	if filepath.Base(folder) == "maps" {
		folder = filepath.Dir(folder)
	}
	if strings.EqualFold(extension, ".bsp") {
		m.folder = folder
	}
	return furnishOnly(m, folder, name, layout)
}

// furnishOnly furnishes a map that is alone in its file.
func furnishOnly(m *Map, folder, name, layout string) (*Map, error) {
	if name != "" && !strings.EqualFold(name, m.Name) {
		return nil, fmt.Errorf("the file holds %q, not %q", m.Name, name)
	}
	return furnish(m, os.DirFS(folder), layout)
}

func loadFolder(folder, name, layout string) (*Map, error) {
	files := os.DirFS(folder)
	packs, err := fs.Glob(files, packPattern)
	if err != nil {
		return nil, err
	}
	if loose := bsp.Maps(files); len(packs) == 0 || slices.Contains(loose, name) {
		return loadFrom(&Map{File: folder, folder: folder}, files, name, layout)
	}
	return loadPacks(folder, folder, packs, name, layout)
}

func loadPacks(file, folder string, names []string, name, layout string) (*Map, error) {
	packs, err := bsp.OpenPacks(os.DirFS(folder), names...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = packs.Close() }() // they were only read
	return loadFrom(&Map{File: file, folder: folder, packs: names}, packs, strings.ToLower(name), layout)
}

func loadFrom(m *Map, files fs.FS, name, layout string) (*Map, error) {
	names := bsp.Maps(files)
	switch {
	case len(names) == 0:
		return nil, fmt.Errorf("there is no maps/NAME.bsp in %q", m.File)
	case name == "" && len(names) == 1:
		name = names[0]
	case !slices.Contains(names, name):
		return nil, fmt.Errorf("name one of its maps, as FILE:NAME: %q", names)
	}
	m.Name = name
	file := "maps/" + name + ".bsp"
	if err := m.read(files, file, file, sharedBSP); err != nil {
		return nil, err
	}
	return furnish(m, files, layout)
}
