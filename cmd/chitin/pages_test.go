package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/codegen"
	"github.com/chitin-ecs/chitin/codegen/schema"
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

var inRepository = codegen.Options{Locate: func(path, _ string) (string, error) {
	return filepath.Join(repoRoot, strings.TrimPrefix(path, chitinModule)), nil
}}

func TestEachStockComponentHasAnExampleAndAllFitTogether(t *testing.T) {
	stock, err := schema.Load(filepath.Join(repoRoot, "components", schema.FileName), schema.Options{})
	if err != nil {
		t.Fatal(err)
	}
	page := read(t, filepath.Join(repoRoot, "docs", "components.md"))
	for _, c := range stock.Root.Components {
		_, rest, _ := strings.Cut(page, "\n## "+c.Name+"\n")
		if section, _, _ := strings.Cut(rest, "\n## "); !c.Resource && !strings.Contains(section, "```") {
			t.Errorf("%s has no section with an example", c.Name)
		}
	}

	dir, main := t.TempDir(), "package: mod\ninclude:\n"
	for i, b := range blocksOf(t, "components.md") {
		if name := fmt.Sprint(i, ".yaml"); b.language == "yaml" {
			write(t, filepath.Join(dir, name), b.text)
			main += "  - " + name + "\n"
		}
	}
	write(t, filepath.Join(dir, schema.FileName), main)
	if err := codegen.Check(filepath.Join(dir, schema.FileName), inRepository); err != nil {
		t.Error(err)
	}
}

func TestTheDesignersExamplesFitOutpost(t *testing.T) {
	for _, b := range blocksOf(t, "designers.md") {
		if b.language == "yaml" {
			file := filepath.Join(t.TempDir(), "schema.yaml")
			write(t, file, "package: mod\nimport: "+chitinModule+"/examples/outpost/game\n"+b.text)
			if err := codegen.Check(file, inRepository); err != nil {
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

// Each block of code on these pages names the file that it is from, which that file's own tests run.
func TestExcerptsAreAsInTheirFiles(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^\t+(// )?`) // with the mark before an example's output
	for _, page := range []string{"live.md", "logins.md", "host.md"} {
		for _, b := range blocksOf(t, page) {
			if b.language == "sh" && b.argument == "" {
				continue
			}
			source := indentation.ReplaceAllString(read(t, filepath.Join(repoRoot, b.argument)), "")
			if !strings.Contains(source, indentation.ReplaceAllString(b.text, "")) {
				t.Errorf("%s quotes this, which %s does not have:\n%s", page, b.argument, b.text)
			}
		}
	}
}
