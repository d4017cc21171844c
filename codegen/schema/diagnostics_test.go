package schema_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// wantProblems checks that there are exactly these problems, each given by its start.
func wantProblems(t *testing.T, f files, want ...string) {
	t.Helper()
	_, got := f.load(t, schema.Options{})
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		same = strings.HasPrefix(got[i], want[i])
	}
	if !same {
		t.Errorf("for\n%.400s\ngot\n%.2000s\nwant\n%s", f["game/schema.yaml"], strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestDiagnostics(t *testing.T) {
	for text, want := range map[string]string{
		"componets:":                 `1:1: unknown key "componets"; did you mean "components"?`,
		"[a]":                        `1:1: expected a schema`,
		"package: func":              `1:10: "func" cannot be the name of a Go package`,
		"include: [gone.yaml]":       `1:11: cannot read game/gone.yaml`,
		"include: [schema.yaml]":     `1:11: files include each other`,
		"import: [-x]":               `1:10: "-x" is not the path of a Go package`,
		"import: [a/b]":              `1:10: cannot find the Go package a/b: no such package`,
		"components: {A: , A: }":     `1:19: duplicate key "A"`,
		"components: {2D: }":         `1:14: "2D" cannot be a name`,
		"components: {速度: }":         `1:14: "速度" cannot be a name: Go needs`,
		"enums: {E: []}":             `1:9: the enum E needs at least one value`,
		"enums: {E: [A, A]}":         `1:16: E already has the value "A"`,
		"enums: {E: [Null]}":         `1:13: YAML reads Null as no value`,
		"flags: {F: [none]}":         `1:13: a flag cannot be named none`,
		"types: {float: int}":        `1:9: float is a built-in type`,
		"types: {a: b, b: a}":        `1:18: the type contains itself: a -> b -> a`,
		"structs: {S: }":             `1:11: the struct S needs at least one field`,
		"entities: {none: }":         `1:12: a kind cannot be named none`,
		"messages: {M: [amount]}":    `1:16: expected a field, as in {name: amount, type: float}`,
		"events: {E: {to: tean}}":    `1:18: unknown audience "tean"; did you mean "team"?`,
		"messages: {M: [{name: a}]}": `1:16: the key "type" is missing`,

		"commands: {C: {text: {type: string, capacity: 8}}}":                                                 `1:16: the fields of a message, command or event are a list, as in fields: [{name: text, type: string}]`,
		"enums: {S: [A]}\nevents: {E: {to: all, fields: {side: S}}}":                                         `2:32: the fields of a message, command or event are a list, as in fields: [{name: side, type: S}]`,
		"events: {E: {to: all, count: int}}":                                                                 `1:23: the fields of a message, command or event are a list`,
		"events: {E: {relaible: true}}":                                                                      `1:14: unknown key "relaible"; did you mean "reliable"?`,
		"components: {A: }\nresources: {A: }":                                                                `2:13: "A" is already declared at 1:14`,
		"structs: {S: {t: T}, T: {s: S}}":                                                                    `1:29: the type contains itself: S -> T -> S`,
		"input: {say: {type: string, capacity: 8}}":                                                          `1:21: input cannot hold strings or lists`,
		"commands: {C: [{name: s, type: string}]}":                                                           `1:32: a string in a command or event needs a capacity`,
		"components: {A: {requires: [B]}, B: {requires: [A]}}":                                               `1:49: components require each other: A -> B -> A`,
		"entities: {A: {extends: B}, B: {extends: A}}":                                                       `1:42: kinds extend each other: A -> B -> A`,
		"components: {Health: }\nentities: {K: {components: {Helth: }}}":                                     `2:29: unknown component "Helth"; did you mean "Health"?`,
		"resources: {R: }\nentities: {K: {components: [R]}}":                                                 `2:29: R is a resource`,
		"components: {C: }\nresources: {R: {requires: [C]}}":                                                 `2:28: C is a component, and only a resource`,
		"resources: {R: {parameters: {p: int}}}":                                                             `1:30: R.p needs a default`,
		"components: {A: {was: [B, B]}}":                                                                     `1:27: A already has the name "B"`,
		"components: {A: {was: [[B]]}}":                                                                      `1:24: expected a name`,
		"components: {A: {was: [C, 1]}}":                                                                     `1:27: "1" cannot be a name`,
		"components: {A: {was: B.x}}":                                                                        `1:23: the earlier name "B.x" has a dot`,
		"structs: {S: {x: {type: int, was: B.x}}}":                                                           `1:35: the earlier name "B.x" has a dot`,
		"components: {A: {state: {x: {type: int, was: B.}}}}":                                                `1:46: "B." cannot be an earlier name`,
		"components: {A: {state: {x: {type: int, was: B.y}}}, B: {state: {y: int}}}":                         `1:46: the earlier name "B.y" is taken by y`,
		"components: {A: {state: {x: {type: int, was: B.y}}}, C: {was: B, state: {z: {type: int, was: y}}}}": `1:46: the earlier name "B.y" is taken by z`,
		"components: {A: {state: {x: {type: int, was: B.y}, z: {type: int, was: B.y}}}}":                     `1:72: the earlier name "B.y" is taken by x`,
		"{components: {A: {state: {x: {type: int, was: B.y}}}}, resources: {B: }}":                           `1:47: a field cannot move between a resource and a component`,
		"components: {A: {was: B}, B: }":                                                                     `1:23: the earlier name "B" is taken by B`,
		"components: {A: }\namend: {components: {A: }}":                                                      `2:22: amend is for what is imported`,
		"messages: {M: }\ncomponents: {A: {messages: [M, M]}}":                                               `2:32: A already handles M`,
		"messages: {M: }\ncomponents: {A: {messages: [{M: {before: [B]}}]}, B: }":                            `2:43: B does not handle M`,
		"messages: {M: }\ncomponents: {A: {messages: [{M: {before: [A]}}]}}":                                 `2:43: handlers of M each come before the next: A -> A`,
		"components: {A: {thinkers: {T: 0s}}}":                                                               `1:32: a period must be longer than 0`,
		"components: {A: {thinkers: {T: 100}}}":                                                              `1:32: 100 needs a unit`,
		"components: {A: {thinkers: {T: manaul}}}":                                                           `1:32: "manaul" is neither a duration nor a field of A; did you mean "manual"?`,
		"components: {A: {thinkers: {T: n}, state: {n: int}}}":                                               `1:32: a period must be a duration, and the type of n is int`,
		"components: {A: {parameters: {n: int}, state: {n: int}}}":                                           `1:48: the field "n" is already declared at 1:31`,
		"components: {A: {defaults: {n: 1}, state: {n: {type: int, default: 1}}}}":                           `1:29: n already has a default`,
		"components: {A: {state: {n: int}}}\nentities: {K: {components: {A: {n: null}}}}":                    `2:36: n needs a value here`,
		"components: {A: {state: {size: int}}}\nentities: {K: {components: {A: {sise: 1}}}}":                 `2:33: A has no field "sise"; did you mean "size"?`,
		"components: {A: {parameters: {n: int}}, B: {requires: {A: {n: 1}}}, C: {requires: {A: {n: 1}}}}\nentities: {K: {components: [B, C]}}": `2:12: in K, both B (1:63) and C (1:91) set A.n`,
	} {
		wantProblems(t, game(text), want)
	}
}

func TestFieldDiagnostics(t *testing.T) {
	const head = "enums: {Mood: [Calm]}\nstructs: {Slot: {count: {type: uint8, min: 1}}}\nentities: {K: }\n" +
		"components:\n C:\n  state:\n   hidden: float\n   v: {type: vec3, replicate: all}\n   f:\n    "
	for field, want := range map[string]string{
		"flaot":                                               `10:5: unknown type "flaot"; did you mean "float"?`,
		"button":                                              `10:5: button is for input only`,
		"string":                                              `10:5: a string in a component needs a capacity`,
		"list":                                                `10:5: a list needs of`,
		"Slot":                                                `9:4: count would start at 0, but its min is 1`,
		"{type: int, mn: 1}":                                  `10:17: unknown key "mn"; did you mean "min"?`,
		"{type: int, min: 1}":                                 `9:4: f would start at 0, but its min is 1 (10:22)`,
		"{type: int, min: 2, max: 1}":                         `10:30: the max of f, 1, is less than its min, 2`,
		"{type: int, max: 5, default: 6}":                     `10:34: 6 is out of range: the max of f is 5 (10:22)`,
		"{type: int, default: 1.5}":                           `10:26: expected a whole number, found "1.5"`,
		"{type: int, step: 0}":                                `10:23: step must be greater than 0`,
		"{type: int, capacity: 2}":                            `10:27: capacity does not apply to the type int`,
		"{type: int8, default: 128}":                          `10:27: 128 is out of range: it must be from -128 to 127`,
		"{type: bool, min: 0}":                                `10:23: min does not apply to the type bool`,
		"{type: float, default: .nan}":                        `10:28: expected a number`,
		"{type: vec2, default: [1]}":                          `10:27: a vec2 is written [x, y]`,
		"{type: vec2, max: 1, default: [1, 2]}":               `10:39: 2 is out of range`,
		"{type: quat, default: [0, 0, 0, 0]}":                 `10:27: a quat is a rotation`,
		"{type: entity, default: 3}":                          `10:29: the only entity that a file can name is none`,
		"{type: kind, with: C, default: K}":                   `10:36: f needs a kind with C, and K has none`,
		"{type: Mood, default: calm}":                         `10:27: Mood has no value "calm"; did you mean "Calm"?`,
		"{type: Slot, default: {}}":                           `10:27: count would start at 0`,
		"{type: Slot, default: {cuont: 1}}":                   `10:28: Slot has no field "cuont"; did you mean "count"?`,
		"{type: string, capacity: 3, default: äö}":            `10:42: the text takes 4 bytes, and the capacity is 3`,
		"{type: list, of: int, capacity: 1, default: [1, 2]}": `10:49: the list has 2 items, and the capacity is 1`,
		"{type: list, of: vec3, capacity: 2000}":              `5:2: the component C is larger than the limit of 4096 words`,
		"{type: float, replicate: everyone}":                  `10:30: unknown audience "everyone"; expected all, team, owner, subscribers or none`,
		"{type: float, predicted: true}":                      `10:30: predicted needs replicate`,
		"{type: int, replicate: all, interpolate: linear}":    `10:46: only float, angle, vec2, vec3 and quat can be interpolated`,
		"{type: float, replicate: all, rate: hidden}":         `10:41: hidden must be replicated`,
		"{type: float, replicate: all, rate: C.v}":            `10:41: the rate of f needs the same shape`,
		"{type: float, replicate: all, rate: f}":              `10:41: fields are each other's rate: C.f -> C.f`,
	} {
		wantProblems(t, game(head+field), want)
	}
}

func TestAllProblemsInOneRun(t *testing.T) {
	wantProblems(t, files{
		"game/schema.yaml": "include: more.yaml\ncomponents:\n  A: {state: {x: flot}, messages: [Gone]}\nentities:\n  K: {components: {B: {n: many}}}",
		"game/more.yaml":   "components: {B: {parameters: {n: int}, requires: [Z]}}",
	},
		`game/more.yaml:1:51: unknown component "Z"`, `3:18: unknown type "flot"`, `3:36: unknown message "Gone"`, `5:27: expected a whole number`)
}

func repeat(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	names := func(count int) string { return repeat(count, func(i int) string { return fmt.Sprintf(" N%d:", i) }) }
	game("resources: {R: }\ncomponents:\n" + names(239)).mustLoad(t)
	wantProblems(t, game("resources: {R: }\ncomponents:\n"+names(240)), "1:13: a world may have at most 240 components and resources, and this one has 241")
	wantProblems(t, game("entities:\n"+names(4097)), "4098:2: a world may have at most 4096 kinds")
	wantProblems(t, game("messages:\n"+names(16385)), "16386:2: a world may have at most 16384 messages")
	thinkers := repeat(300, func(i int) string { return fmt.Sprintf("   T%d: 1s", i) })
	wantProblems(t, game("components:\n C:\n  thinkers:\n"+thinkers), "260:4: a component may have at most 256 thinkers")
	wantProblems(t, game("flags:\n F:\n"+repeat(70, func(i int) string { return fmt.Sprintf(" - N%d", i) })), "67:4: F may have at most 64 values")

	doubling := "structs:\n S0: {a: int}\n" + repeat(14, func(i int) string { return fmt.Sprintf(" S%d: {a: S%d, b: S%[2]d}", i+1, i) })
	wantProblems(t, game(doubling), "15:2: the struct S13 is larger than the limit of 4096 words")
	deep := "structs:\n S0: {a: int}\n" + repeat(17, func(i int) string { return fmt.Sprintf(" S%d: {a: S%d}", i+1, i) })
	wantProblems(t, game(deep), "19:11: types nest deeper than the limit of 16")

	lists := func(depth int) string {
		return strings.Repeat("{type: list, capacity: 64, of: ", depth) + "int" + strings.Repeat("}", depth)
	}
	wantProblems(t, game("types: {T: "+lists(4)+"}"), "1:19: lists nest deeper than the limit of 3")
	wantProblems(t, game("messages: {M: [{name: m, type: list, of: "+lists(2)+"}]}"), "1:12: the message M is larger")

	half := "{state: {l: {type: list, of: int, capacity: 2048}}}"
	wantProblems(t, game("components: {A: "+half+", B: "+half+"}\nentities: {K: {components: [A, B]}}"), "2:12: the kind K is larger")
}

func TestWhatKindsMultiplyIsLimited(t *testing.T) {
	const handlers = 4095 // and the component itself
	messages := repeat(handlers, func(i int) string { return fmt.Sprintf(" M%d:", i) })
	handled := repeat(handlers, func(i int) string { return fmt.Sprintf("  - M%d", i) })
	kinds := repeat(513, func(i int) string { return fmt.Sprintf(" K%d: {components: C}", i) })
	wantProblems(t, game("entities:\n"+kinds+"messages:\n"+messages+"components:\n C:\n  messages:\n"+handled),
		"514:2: with K512, the kinds together have more than the limit of 2097152")
	wantProblems(t, game("entities:\n"+kinds+"components: {C: {state: {l: {type: list, of: int, capacity: 4094}}}}"), "514:2: with K512")
}

// Resolving and verifying cost the square of the components, so neither may start past the limit.
func TestTooManyComponentsAreRefusedFirst(t *testing.T) {
	f := game("components:\n" + repeat(241, func(i int) string { return fmt.Sprintf(" N%d: {requires: Gone}", i) }))
	_, problems := f.load(t, schema.Options{Verify: func(*schema.Schema, func(schema.Pos, string, ...any)) { t.Error("it was verified") }})
	if len(problems) != 1 || !strings.Contains(problems[0], "at most 240 components") {
		t.Errorf("got %q", problems)
	}
}

func TestIncludesCostTheSameEach(t *testing.T) {
	allocations := func(count int) float64 {
		f := game("include:\n" + repeat(count, func(i int) string { return fmt.Sprintf("- %d.yaml", i) }))
		options := schema.Options{Read: func(path string) ([]byte, error) { return []byte(f[filepath.ToSlash(path)]), nil }}
		return testing.AllocsPerRun(1, func() {
			if _, err := schema.Load("game/schema.yaml", options); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(25), allocations(250); many > 12*few {
		t.Errorf("25 files take %v allocations, and 250 take %v", few, many)
	}
}

func TestExploreWarnsOfWhatCBSELetsPass(t *testing.T) {
	f := game("components: {A: {parameters: {p: foo*, n: int}}}\nentities: {K: {components: {A: {p: X, n: __LINE__, q: 1}}}}")
	s, warnings := f.load(t, schema.Options{Explore: true})
	if s == nil || len(warnings) != 3 {
		t.Fatalf("got %q", warnings)
	}
	if got := summary(t, s, "game.K"); got != "game.A(p=X n=__LINE__)" {
		t.Error(got)
	}
	wantProblems(t, f, warnings...)
}
