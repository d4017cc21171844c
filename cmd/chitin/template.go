package main

import (
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A template's files end in .txt, so that they are not a package of this module.
//
//go:embed all:template
var templateFiles embed.FS

// jsonSchema lets editors complete and check a schema's keys.
//
//go:embed chitin.schema.json
var jsonSchema []byte

// template is what a new project starts as.
type template struct {
	folder    string   // under template/
	schemaDir string   // in the project
	requires  []string // beside Chitin. The template's go.sum has their checksums
	advice    string
}

// templates are by the value of --template.
var templates = map[string]template{
	"": {
		folder: "plain",
		advice: "In it, edit schema.yaml and run:\n\n\tgo generate ./...\n\tgo test ./...\n\tgo run .\n",
	},
	"2d": {
		folder:    "2d",
		schemaDir: "game",
		requires:  []string{"github.com/hajimehoshi/ebiten/v2@v2.10.6"},
		advice:    "In it, run this and open the link that it prints:\n\n\tgo tool chitin play\n",
	},
}

// copyTo writes the template's files for a module.
func (t template) copyTo(dir, module string) error {
	files, err := fs.Sub(templateFiles, "template/"+t.folder)
	if err != nil {
		return err
	}
	literals := strings.NewReplacer(`"MODULE_PATH/game"`, strconv.Quote(module+"/game"), `"GAME_NAME"`, strconv.Quote(gameName(module)))
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(dir, filepath.FromSlash(name))
		if entry.IsDir() {
			return os.MkdirAll(target, 0o777)
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return os.WriteFile(strings.TrimSuffix(target, ".txt"), []byte(literals.Replace(string(content))), 0o666)
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, t.schemaDir, "chitin.schema.json"), jsonSchema, 0o666)
}

var (
	majorVersion = regexp.MustCompile(`/v[0-9]+$`)
	notInAName   = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// gameName returns the last part of a module's path, as a name that host.Game accepts.
func gameName(module string) string {
	const maxBytes = 64
	name := path.Base(majorVersion.ReplaceAllString(module, ""))
	name = strings.TrimLeft(notInAName.ReplaceAllString(name, "-"), "-_")
	if name == "" {
		return "game"
	}
	return name[:min(len(name), maxBytes)]
}
