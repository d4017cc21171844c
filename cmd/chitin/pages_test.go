package main

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chitin-ecs/chitin/codegen"
)

// block is fenced code, with the two words that may follow its opening fence.
type block struct{ language, argument, text string }

func blocksOf(t *testing.T, page string) (blocks []block) {
	fenced := regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")
	for _, match := range fenced.FindAllStringSubmatch(read(t, filepath.Join(repoRoot, "docs", page)), -1) {
		blocks = append(blocks, block{match[1], match[2], match[3]})
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no code", page)
	}
	return blocks
}

func TestTheDesignersExamplesFitOutpost(t *testing.T) {
	const module = chitinModule + "/"
	options := codegen.Options{Locate: func(path, _ string) (string, error) { return filepath.Join(repoRoot, path[len(module):]), nil }}
	for _, b := range blocksOf(t, "designers.md") {
		if b.language == "yaml" {
			file := filepath.Join(t.TempDir(), "schema.yaml")
			write(t, file, "package: mod\nimport: "+module+"examples/outpost/game\n"+b.text)
			if err := codegen.Check(file, options); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestTheGuideGeneratesUnvanquishedsFile(t *testing.T) {
	entities := read(t, filepath.Join(cbseDir(t), "unvanquished.yaml"))
	t.Chdir(t.TempDir())
	write(t, "entities.yaml", entities)
	for _, b := range blocksOf(t, "cbse.md") {
		if b.argument == "schema.yaml" {
			write(t, b.argument, b.text)
		}
	}
	if status, _, stderr := chitin("gen"); status != 0 {
		t.Error(stderr)
	}
}
