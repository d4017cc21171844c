package codegen_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/chitin-ecs/chitin/codegen"
	"github.com/chitin-ecs/chitin/codegen/schema"
)

const turrets = `messages: {Die: }
components:
  AcidTube: {messages: [Die], thinkers: {Spit: 1s}}
  Linux: {messages: [Die]}
`

func TestSkeletonsAreWrittenOnce(t *testing.T) {
	tr := newTree(t, map[string]string{"game/schema.yaml": turrets})
	tr.must(tr.gen("game"))
	const want = `package game

import "github.com/chitin-ecs/chitin/ecs"

// HandleDie runs when the entity is sent [Die].
func (a *AcidTube) HandleDie(ctx AcidTubeContext, m *Die) {
}

// ThinkSpit runs when the thinker [AcidTubeSpit] is due.
func (a *AcidTube) ThinkSpit(ctx AcidTubeContext, elapsed ecs.Duration) {
}
`
	if got := tr.read("game/acid_tube_handlers.go"); got != want {
		t.Errorf("got\n%s", got)
	}

	tr.must(os.Rename(tr.path("game/linux_handlers.go"), tr.path("game/moved.go")))
	tr.write("game/schema.yaml", strings.Replace(turrets, "Spit: 1s", "Spit: 1s, Rest: manual", 1))
	tr.must(tr.gen("game"))
	files := tr.contents()
	names := []string{"game/acid_tube_handlers.go", "game/acid_tube_handlers2.go", "game/moved.go", "game/schema.yaml", "game/schema_gen.go"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, names) {
		t.Fatalf("the files are %v", got)
	}
	if added := files[names[1]]; files[names[0]] != want || !strings.Contains(added, "ThinkRest") || strings.Contains(added, "ThinkSpit") {
		t.Errorf("got\n%s\n%s", files[names[0]], added)
	}
}

func TestFailureChangesNoFile(t *testing.T) {
	const grown = turrets + "  Egg: {messages: [Die]}\n"
	for name, spoil := range map[string]func(tree){
		"wrong schema":   func(tr tree) { tr.write("game/schema.yaml", grown+"  Hive: {requires: [Nest]}\n") },
		"broken Go file": func(tr tree) { tr.write("game/broken.go", "package game\nfunc (") },
		"unwritable output": func(tr tree) {
			tr.must(os.Remove(tr.path("game/schema_gen.go")))
			tr.write("game/schema_gen.go/in the way", "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTree(t, map[string]string{"game/schema.yaml": turrets})
			tr.must(tr.gen("game"))
			tr.write("game/schema.yaml", grown)
			spoil(tr)
			before := tr.contents()
			if err := tr.gen("game"); err == nil || !maps.Equal(before, tr.contents()) {
				t.Errorf("error %v, files %v", err, slices.Sorted(maps.Keys(tr.contents())))
			}
		})
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = `package: game
components:
  Größe:
    doc: |
      Wie groß?
      二行目
    state:
      name: {type: string, capacity: 16, default: "Grüße 🙂", replicate: all}
      note: {type: string, capacity: 16, replicate: all}
`
	const merged = `package: game
components:
  Größe:
    doc: "Wie groß?\n二行目\n"
    state:
      name: {<<: &text {type: string, capacity: 16}, default: Grüße 🙂, replicate: &audience all}
      note: {<<: *text, replicate: *audience}
`
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	forms := map[string]string{"BOM": "\uFEFF" + clean, "CRLF": crlf, "anchors": merged, "markers": "---\n" + clean + "...\n"}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		data, _ := binary.Append(nil, order, utf16.Encode([]rune("\uFEFF"+crlf)))
		forms["UTF-16 "+order.String()] = string(data)
	}
	generate := func(text string) string {
		tr := newTree(t, map[string]string{"game/schema.yaml": text})
		tr.must(tr.gen("game"))
		return tr.read("game/schema_gen.go")
	}
	want := generate(clean)
	if !strings.Contains(want, "// Wie groß?\n// 二行目\ntype Größe struct") || !strings.Contains(want, `"Grüße 🙂"`) {
		t.Fatal(want)
	}
	for name, text := range forms {
		if got := generate(text); got != want {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `"\x60 + evil() + \x60 */ %d \" + evil() + \"\r\nfunc evil() {}\u2028func evil() {}\n//go:generate evil\n+build evil\n\uFEFF\0"`
	tr := newTree(t, map[string]string{"game/schema.yaml": strings.ReplaceAll(`
enums: {E: {doc: TEXT, values: [A]}}
messages: {M: {doc: TEXT, fields: [{name: f, type: int, doc: TEXT}]}}
components: {C: {doc: TEXT, state: {s: {type: string, capacity: 200, doc: TEXT, default: TEXT}}}}
entities: {K: {doc: TEXT}}`, "TEXT", text)})
	tr.must(tr.gen("game"))
	source := tr.read("game/schema_gen.go")
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	tr.must(err)
	for node := range ast.Preorder(file) {
		if name, ok := node.(*ast.Ident); ok && name.Name == "evil" {
			t.Errorf("text became code in\n%s", source)
		}
	}
	// Tools find directives by line, even inside a raw string.
	if directive := regexp.MustCompile(`(?m)^\s*//(go:| *\+build).*evil`).FindString(source); directive != "" {
		t.Errorf("text became %s", directive)
	}
	if count := strings.Count(source, "// func evil"); count != 6 {
		t.Errorf("%d of 6 comments in\n%s", count, source)
	}
}

// checkOutput fails unless files are gofmt-clean, and the same when generated again.
func checkOutput(tr tree, dir string, files []codegen.File) {
	tr.Helper()
	if again, err := tr.generate(dir); err != nil || !reflect.DeepEqual(files, again) {
		tr.Fatalf("a second run differs: %v", err)
	}
	for _, file := range files {
		if formatted, err := format.Source(file.Content); err != nil || !bytes.Equal(formatted, file.Content) {
			tr.Fatalf("not gofmt-clean: %v\n%s", err, file.Content)
		}
	}
}

func TestImportsOnlyWhatGeneratedCodeMay(t *testing.T) {
	files, err := codegen.Generate(filepath.Join(repoRoot, "internal", "testgame", "schema.yaml"), codegen.Options{})
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", files[0].Content, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, spec := range file.Imports {
		got = append(got, strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/"))
	}
	if want := []string{"strconv", "strings", "chitin-ecs/chitin/ecs", "chitin-ecs/chitin/ecs/gensupport", "chitin-ecs/chitin/netsync/wire", "go-gl/mathgl/mgl32"}; !slices.Equal(got, want) {
		t.Errorf("the imports are %v", got)
	}
}

func FuzzGenerate(f *testing.F) {
	f.Add(turrets)
	for _, pkg := range []string{"base", "left", "game"} {
		data, err := os.ReadFile(filepath.Join("testdata", "diamond", pkg, "schema.yaml"))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	imported := newTree(f, nil)
	imported.must(os.CopyFS(imported.root, os.DirFS("testdata/diamond")))
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "include") {
			t.Skip("it could name any file")
		}
		tr := tree{t, imported.root}
		tr.write("fuzzed/schema.yaml", text)
		if files, err := tr.generate("fuzzed"); err == nil {
			checkOutput(tr, "fuzzed", files)
		} else if _, ok := errors.AsType[schema.Diagnostics](err); !ok {
			t.Fatal(err)
		}
	})
}

func BenchmarkGenerateUnvanquished(b *testing.B) {
	tr := newTree(b, map[string]string{"game/schema.yaml": unvanquished(b)})
	for b.Loop() {
		_, err := tr.generate("game")
		tr.must(err)
	}
}

func TestSliceItemsAreSimplified(t *testing.T) {
	tr := newTree(t, map[string]string{"game/schema.yaml": `structs: {Slot: {count: int}}
components: {Bag: {state: {slots: {type: list, of: Slot, capacity: 2, default: [{count: 1}]}}}}
`})
	tr.must(tr.gen("game"))
	if got := tr.read("game/schema_gen.go"); !strings.Contains(got, "[]Slot{{Count: 1}}") {
		t.Errorf("got\n%s", got)
	}
}
