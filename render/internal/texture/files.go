package texture

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/pattern"
)

// Files returns the sorted names of the scripts and pictures that give a level's materials their looks. It decodes no picture.
func Files(l *level.Level, files fs.FS) []string {
	if files == nil {
		return nil
	}
	r := loader{files: files, scripts: map[string]*script{}}
	r.readScripts()
	needed := map[string]bool{}
	used := usedMaterials(l)
	for i, m := range l.Materials() {
		if !used[i] {
			continue
		}
		if s := r.scripts[stem(m.Texture)]; s != nil {
			needed[s.file] = true
		}
		names := pictureFiles(r.candidates(m))
		found := slices.IndexFunc(names, func(name string) bool {
			info, err := fs.Stat(files, name)
			return err == nil && info.Mode().IsRegular() && info.Size() <= maxFile
		})
		if found >= 0 && !pattern.Known(m.Texture) {
			needed[names[found]] = true
		}
	}
	return slices.Sorted(maps.Keys(needed))
}
