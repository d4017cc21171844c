package codegen_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/codegen"
	"github.com/chitin-ecs/chitin/codegen/schema"
)

func TestClashesAreReportedOnceWithBothPlaces(t *testing.T) {
	const own = "package game\nfunc SpawnBoss() {}\nfunc (Gun) Fire() {}\nfunc (*Gun) HandleDie() {}\nfunc (Mood) String() string\n"
	for text, want := range map[string]string{
		"components: {a: , A: }":                                 "1:19: the component A needs the Go name A, which clashes with the component a (1:14)",
		"messages: {A: }\ncomponents: {A: }":                     "2:14: the component A needs the Go name A, which clashes with the message A (1:12)",
		"components: {Schema: }":                                 "1:14: the component Schema needs the Go name Schema, which clashes with the package's schema",
		"components: {A: , AContext: }":                          "1:19: the component AContext needs the Go name AContext, which clashes with the component A",
		"enums: {E: [a, A]}":                                     "1:16: the value A needs the Go name EA, which clashes with the value a (1:13)",
		"enums: {Kind: [Egg]}\nentities: {Egg: }":                "2:12: the kind Egg needs the Go name KindEgg, which clashes with the value Egg",
		"structs: {S: {x: int, X: int}}":                         "1:23: the field X needs the Go name S.X, which clashes with the field x",
		"input: {a: int}\ncommands: {Input: }":                   "2:12: the command Input needs the Go name Input, which clashes with the input",
		"components: {A: {state: {apply: int}}}":                 "1:26: the field apply needs the Go name AValues.Apply",
		"components: {A: {state: {onCreate: int}}}":              "1:26: the field onCreate needs the Go name A.OnCreate",
		"components: {A: {thinkers: {t: 1s, T: 1s}}}":            "1:36: the thinker T needs the Go name A.ThinkT, which clashes with the thinker t",
		"components: {A: {thinkers: {Context: 1s}}}":             "1:14: the component A needs the Go name AContext, which clashes with the thinker Context",
		"components: {World: , A: {requires: [World]}}":          "1:14: the component World needs the Go name AContext.World",
		"entities: {Boss: }":                                     "1:12: the kind Boss needs the Go name SpawnBoss, which clashes with the declaration at game/own.go:2:6",
		"components: {Gun: {state: {fire: bool}}}":               "1:28: the field fire needs the Go name Gun.Fire, which clashes with the declaration at game/own.go:3:12",
		"enums: {Mood: [Calm]}":                                  "1:9: the type Mood needs the Go name Mood.String, which clashes with the declaration at game/own.go:5:13",
		"import: [stock]\ncomponents: {A: {requires: [Entity]}}": "2:14: stock.Entity, in the component A, needs the Go name AContext.Entity",

		"components: {Apply: {state: {n: int}}}\nentities: {K: {components: [Apply]}}": "1:14: the component Apply needs the Go name KArgs.Apply",
		"messages: {M: }\ncomponents: {A: {messages: [M], state: {handleM: int}}}":     "2:41: the field handleM needs the Go name A.HandleM, which clashes with the handler of M",
	} {
		tr := newTree(t, map[string]string{"game/schema.yaml": text, "game/own.go": own, "stock/schema.yaml": "components: {Entity: }"})
		err := codegen.Check(tr.path("game/schema.yaml"), codegen.Options{Locate: tr.locate})
		problems, _ := errors.AsType[schema.Diagnostics](err)
		got := strings.NewReplacer(filepath.ToSlash(tr.root)+"/game/schema.yaml:", "", filepath.ToSlash(tr.root)+"/", "").Replace(filepath.ToSlash(problems.Error()))
		if len(problems) != 1 || !strings.HasPrefix(got, want) {
			t.Errorf("for\n%s\ngot\n%s\nwant\n%s", text, got, want)
		}
	}
}
