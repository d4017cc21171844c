package behave_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/systems/behave"
)

// messages returns the first line of each diagnostic, without the file's name.
func messages(err error) (heads []string) {
	for line := range strings.Lines(fmt.Sprint(err)) {
		if head, ok := strings.CutPrefix(line, "t.yaml:"); ok {
			heads = append(heads, strings.TrimSpace(head))
		}
	}
	return heads
}

func TestMistakes(t *testing.T) {
	for _, c := range [][2]string{
		{"", `1:1: expected trees by name, as in "guard: {sequence: [...]}", found nothing`},
		{"- roam", `1:1: expected trees by name, as in "guard: {sequence: [...]}", found a list`},
		{"u: roam", `1:1: the game needs a tree named "t", and the file has none`},
		{"t:", `1:3: expected a step, found nothing`},
		{"t: figth", `1:4: unknown action, condition, tree or keyword "figth"; did you mean "fight"?`},
		{"t: {cooldwn: 1s, do: roam}", `1:5: unknown action, condition, tree or keyword "cooldwn"; did you mean "cooldown"?`},
		{"t: {if: rich, sequnce: [roam]}", `1:15: unknown action, condition, tree or keyword "sequnce"; did you mean "sequence"?`},
		{"t: {roam: , fight: }", `1:13: a step does one thing, and this one has "roam" already; make "fight" another item of a list`},
		{"t: {if: rich}", `1:4: "if" needs a step to apply to; add "do" beside it`},
		{"t: [cooldown]", `1:5: "cooldown" needs a colon and a value`},
		{"t: {selector: []}", `1:5: this selector is empty`},
		{"t: {selector: roam}", `1:15: expected a list, with "- " before each item, found "roam"`},
		{"t: {if: [rich, roam], do: fight}", `1:16: expected a condition, but "roam" is an action`},
		{"t: {if: {}, do: fight}", `1:9: expected a condition, found nothing`},
		{"t: {not: u}\nu: [rich, roam]", `1:10: expected a condition, but this holds "roam" (line 2), which is not one`},
		{"t: {any: [{chance: 1, do: rich}]}", `1:20: a condition cannot have "chance"; put that on the step`},
		{"t: {chance: 30, do: roam}", `1:13: 30 is out of range: a chance is from 0 to 1`},
		{"t: {retry: 5, do: roam}", `1:12: 5 needs a unit, as in 5ms or 5s`},
		{"t: {wait: -1s}", `1:11: -1s is negative; a duration here is 0 or more`},
		{"t: {result: sucess, do: roam}", `1:13: unknown result "sucess"; did you mean "success"?`},
		{"t: healthBelow", `1:4: healthBelow needs the argument "share"`},
		{"t: {healthBelow: 40}", `1:18: 40 is out of range: share must be from 0 to 1`},
		{"t: {healthBelow: low}", `1:18: expected a number, found "low"`},
		{"t: {goTo: Armory}", `1:11: unknown place "Armory"; did you mean "Armoury"?`},
		{"t: {goTo: {place: Medipad, rnu: on}}", `1:28: unknown argument of goTo "rnu"; did you mean "run"?`},
		{"t: {goTo: {place: Armoury, run: on}}", `1:33: goTo: nobody runs to the Armoury`},
		{"t: {goTo: {place: Bar, run: on}}", `1:19: unknown place "Bar"; expected Armoury or Medipad`},
		{"t: {buy: [Rifle, helmet]}", `1:18: unknown items "helmet"; did you mean "Helmet"?`},
		{"t: {buy: []}", `1:10: this list is empty; items needs at least one name`},
		{"t: buy", `1:4: buy needs the argument "items"`},
		{"t: {roam: 3}", `1:11: roam takes no arguments`},
		{"t: {u: {x: 1}}\nu: roam", `1:8: u takes no arguments`},
		{"t: t", `1:4: trees use each other: t -> t`},
		{"t: u\nu: [roam, v]\nv: {if: rich, do: u}", `3:19: trees use each other: u -> v -> u`},
		{"t: roam\nroam: fight", `2:1: a tree cannot be named "roam": an action has that name`},
		{"t: roam\nwait: fight", `2:1: a tree cannot be named "wait": it is a keyword`},
	} {
		trees, err := soldiers().Parse("t.yaml", []byte(c[0]), "t")
		if got := messages(err); trees != nil || !slices.Equal(got, c[1:]) {
			t.Errorf("%s\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestAllMistakesInOneRun(t *testing.T) {
	text := strings.NewReplacer("medkit", "medkti", "3s", "3", "Rifle", "Rifel", "rich]", "losing]").Replace(botsFile(t))
	_, err := soldiers().Parse("t.yaml", []byte(text))
	if len(messages(err)) != 4 || !strings.Contains(err.Error(), "- buy: [Helmet, Rifel]\n                        ^") {
		t.Error(err)
	}
}

func TestLimits(t *testing.T) {
	numbered := func(count int, format string) (text string) {
		for i := range count {
			text += fmt.Sprintf(format, i, i+1)
		}
		return text
	}
	timers := func(count int) string {
		return "t: {timeLimit: 1s, do: [" + strings.Repeat("{retry: 1s, do: roam},", count-1) + "]}"
	}
	steps := func(count int) string { return "t: [" + strings.Repeat("rich,", count-2) + "]" }
	for _, c := range [][2]string{
		{timers(behave.MaxTimers), ""},
		{timers(behave.MaxTimers + 1), "31 cooldowns, retries and nested time limits; the limit is 30"},
		{steps(behave.MaxSteps), ""},
		{steps(behave.MaxSteps + 1), "limit of 4096 steps"},
		{numbered(100, "t%d: [t%d, t%[2]d]\n") + "t100: roam", "limit of 4096 steps"},
		{numbered(behave.MaxTrees-1, "t%d: t%d\n") + "t255: roam", ""},
		{numbered(behave.MaxTrees, "t%d: t%d\n") + "t256: roam", "257 trees; the limit is 256"},
	} {
		_, err := soldiers().Parse("t.yaml", []byte(c[0]))
		if (err == nil) != (c[1] == "") || !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("%.40q: got %.200v, want %q", c[0], err, c[1])
		}
	}
}

func TestArguments(t *testing.T) {
	var got string
	var library behave.Library[int]
	library.ConditionWith("x", func(args *behave.Args) behave.Condition[int] {
		got = fmt.Sprintln(
			args.Int("count").Between(1, 9).Or(3),
			args.Float("reach").Or(1.5),
			int64(args.Duration("every").Between(0, ecs.Minute).Or(ecs.Second)),
			args.Bool("quiet").Or(true),
			args.Text("say").Or("hi"),
			behave.OneOf(args, "status", []behave.Status{behave.Failure, behave.Success}, behave.Status.String).Or(behave.Running),
			behave.ListOf(args, "sides", []string{"l", "r"}, strings.ToUpper).Or(nil),
		)
		return func(int) bool { return true }
	})
	for text, want := range map[string]string{
		"x":               "3 1.5 1000 true hi running []",
		"{x: {}}":         "3 1.5 1000 true hi running []",
		"{x: 7}":          "7 1.5 1000 true hi running []",
		"{x: {sides: R}}": "3 1.5 1000 true hi running [r]",
		"{x: {count: 1, reach: 0, every: 1.5s, quiet: no, say: '', status: success, sides: [R, L]}}": "1 0 1500 false  success [r l]",
	} {
		if load(t, &library, "t", "t: "+text); got != want+"\n" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestBadRegistrationPanics(t *testing.T) {
	for _, name := range []string{"roam", "rich", "if", "wait", "", "go to"} {
		func() {
			defer func() {
				if !strings.HasPrefix(fmt.Sprint(recover()), "behave: cannot register") {
					t.Errorf("registered %q", name)
				}
			}()
			soldiers().Condition(name, func(*soldier) bool { return true })
		}()
	}
}

func TestFilesAsSaved(t *testing.T) {
	trees, err := soldiers().ReadFile("testdata/bots.yaml", "human")
	if err != nil {
		t.Fatal(err)
	}
	var clean, windows career
	clean.play(trees["human"], rand.New(&clean.source), 500)
	text := "\ufeff" + strings.ReplaceAll(botsFile(t), "\n", "\r\n")
	if windows.play(load(t, soldiers(), "human", text), rand.New(&windows.source), 500); windows != clean {
		t.Error("a BOM and CRLF changed the tree")
	}
	if _, err := soldiers().ReadFile("testdata/absent.yaml"); !strings.HasPrefix(fmt.Sprint(err), "testdata/absent.yaml: ") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(botsFile(f), uint16(3), int64(-1))
	f.Add("t: &x [u, {not: rich}]\nu: {selector: *x, timeLimit: 0}", uint16(0), int64(7))
	library := soldiers()
	f.Fuzz(func(t *testing.T, text string, head uint16, timer int64) {
		trees, err := library.Parse("t.yaml", []byte(text))
		if err != nil && len(messages(err)) == 0 {
			t.Fatalf("an error without a place: %v", err)
		}
		for _, tree := range trees {
			var c career
			random := rand.New(&c.source)
			c.play(tree, random, 20)
			c.memory[0] ^= int64(head)
			copy(c.memory[1:], slices.Repeat([]int64{timer}, behave.MemoryLen))
			tree.Running(&c.memory)
			c.play(tree, random, 20)
		}
	})
}
