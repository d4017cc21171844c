package schema_test

import (
	"fmt"
	"hash/fnv"
	"maps"
	"testing"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

const stock = `
enums: {Cause: [Fall]}
messages: {Damage: }
components:
  Health:
    parameters: {max: {type: float, default: 100}, cause: {type: Cause, default: Fall}}
    state: {now: float}
    messages: [Damage]
  Armour: {messages: [Damage]}
entities:
  Crate: {components: {Health: {max: 10}}}
  BigCrate: {extends: Crate}
`

func withStock(text string, more files) files {
	f := files{"stock/schema.yaml": stock, "game/schema.yaml": text}
	maps.Copy(f, more)
	return f
}

func wantSummaries(t *testing.T, s *schema.Schema, want map[string]string) {
	t.Helper()
	for kind, text := range want {
		if got := summary(t, s, kind); got != text {
			t.Errorf("%s:\ngot  %s\nwant %s", kind, got, text)
		}
	}
}

func TestExtendsMergesEachValue(t *testing.T) {
	s := game(`
components:
  A: {parameters: {x: int, y: int, z: int}, state: {s: int}, defaults: {z: 9}}
  B: {requires: {A: {s: 5, y: 7}}}
entities:
  Leaf: {extends: Middle, components: {A: {z: null}}}
  Middle: {extends: Base, components: {B: , A: {x: 2}}}
  Base: {components: {A: {x: 1, y: 1}}}
`).mustLoad(t)
	wantSummaries(t, s, map[string]string{
		"game.Base":   "game.A(x=1 y=1 z=9)",
		"game.Middle": "game.A(x=2 y=1 z=9 s=5) game.B()",
		"game.Leaf":   "game.A(x=2 y=1 z=null s=5) game.B()",
	})
}

func TestImportAndAmend(t *testing.T) {
	s := withStock(`
import: [stock]
general: {mandatory_components: [Tag]}
components:
  Tag:
  Shield: {messages: [{Damage: {before: [Armour]}}], requires: [Armour]}
amend:
  enums: {Cause: [Shock]}
  components: {Health: {cause: {default: Shock}, max: {min: 20}}}
  entities: {Crate: {components: {Shield: , Health: {max: 30}}}}
`, nil).mustLoad(t)
	const crate = "stock.Health(max=30 cause=Shock) stock.Armour() game.Tag() game.Shield() Damage>Health,Shield,Armour"
	wantSummaries(t, s, map[string]string{"stock.Crate": crate, "stock.BigCrate": crate})

	var why []string
	for _, m := range s.Kinds[0].Members {
		why = append(why, fmt.Sprint(m.Reason, "@", m.Pos.Line))
	}
	want := fmt.Sprintf("[%d@11 %d@6 %d@3 %d@10]", schema.Listed, schema.Required, schema.Mandatory, schema.Amended)
	if fmt.Sprint(why) != want {
		t.Errorf("reasons %v, want %s", why, want)
	}
	if pos := s.Kinds[0].Members[0].Values[0].Pos; pos.Line != 10 || pos.Col != 59 {
		t.Errorf("the winning value is at %s", pos)
	}
}

func TestLocalNamesShadowImportedOnes(t *testing.T) {
	s := withStock("import: stock\ncomponents: {Armour: }\nentities: {K: {components: [Armour]}, L: {components: [stock.Armour]}}", nil).mustLoad(t)
	wantSummaries(t, s, map[string]string{"game.K": "game.Armour()", "game.L": "stock.Armour() Damage>Armour"})
}

func TestImportDiagnostics(t *testing.T) {
	sides := files{
		"left/schema.yaml":  "import: [stock]\ncomponents: {Side: }\namend: {enums: {Cause: [L]}}",
		"right/schema.yaml": "import: [stock]\ncomponents: {Side: }",
		"rival/schema.yaml": "import: [stock]\namend: {enums: {Cause: [R]}}",
		"loop/schema.yaml":  "import: [game]",
		"twin/schema.yaml":  "package: stock",
		"tool/schema.yaml":  "package: main",
	}
	for text, want := range map[string]string{
		"import: [left, right]\nentities: {K: {components: [Side]}}": `2:29: "Side" is ambiguous; write left.Side or right.Side`,
		"import: [left, rival]":                         `rival/schema.yaml:2:17: package left also extends Cause`,
		"import: [loop]":                                `loop/schema.yaml:1:10: packages import each other: game -> loop -> game`,
		"import: [stock, twin]":                         `twin/schema.yaml:1:10: this package and stock are both named stock`,
		"import: [tool]":                                `1:10: tool is a program`,
		"import: [stock]\namend: {flags: {Cause: [X]}}": `2:17: Cause is not declared under flags`,
		"import: [stock]\namend: {components: {Health: {max: 5}}}":                 `2:36: expected the options to change`,
		"import: [stock]\namend: {components: {Health: {max: {min: 20}}}}":         `stock/schema.yaml:11:38: 10 is out of range: the min of max is 20 (2:42)`,
		"import: [stock]\namend: {components: {Health: {now: {predicted: true}}}}": `2:48: predicted needs replicate`,
	} {
		wantProblems(t, withStock(text, sides), want)
	}
}

func TestKindNumbers(t *testing.T) {
	id := func(name string) uint32 {
		hash := fnv.New32a()
		_, _ = hash.Write([]byte("game." + name))
		return hash.Sum32()
	}
	if got := game("entities: {Egg: }").mustLoad(t).Kinds[0].ID; got != id("Egg") {
		t.Errorf("Egg is %#x", got)
	}
	seen := map[uint32]string{}
	for i := uint64(0); ; i++ {
		name := fmt.Sprintf("K%x", i*0x9e3779b97f4a7c15)
		if twin := seen[id(name)]; twin != "" {
			wantProblems(t, game("entities:\n "+twin+":\n "+name+":"), "3:2: game."+name+" and game."+twin+" hash to the same number")
			return
		}
		seen[id(name)] = name
	}
}

func TestPackageName(t *testing.T) {
	for want, f := range map[string]files{
		"game":  game(""),
		"named": game("package: named"),
		"main":  {"game/schema.yaml": "", "game/a_test.go": "package main_test", "game/b.go": "//go:build ignore\n\npackage tool", "game/c.go": "package main"},
	} {
		if got := f.mustLoad(t).Root.Name; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	s := files{"game/schema.yaml": "import: [3d-Kit]", "3d-Kit/schema.yaml": ""}.mustLoad(t)
	if got := s.Packages[0].Name; got != "game3dkit" {
		t.Errorf("the folder 3d-Kit is package %s", got)
	}
	wantProblems(t, files{"game/schema.yaml": "package: x", "game/a.go": "package y"}, "1:10: the Go files in this folder are in package y, not x")
}

func TestIncludedFilesComeFirstAndOnce(t *testing.T) {
	s := files{
		"game/schema.yaml": "include: [sub/a.yaml, b.yaml]\ncomponents: {C: }\nentities: {K: {components: [C, A, B]}}",
		"game/sub/a.yaml":  "include: [../b.yaml]\ncomponents: {A: }",
		"game/b.yaml":      "components: {B: }",
	}.mustLoad(t)
	wantSummaries(t, s, map[string]string{"game.K": "game.B() game.A() game.C()"})
}
