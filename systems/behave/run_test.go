package behave_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/systems/behave"
)

// Each tick is a second, and reads "cues: the actions that ran, and the status".
// An action that resumes shows its age.
func TestSteps(t *testing.T) {
	for name, c := range map[string]struct{ tree, ticks string }{
		"sequence resumes":          {"sequence: [p, a, b]", ": failure | p: a running | a+: a1 b running | b+: b1 success | p: a running"},
		"sequence fails":            {"[a, b, c]", "a+ b-: a b failure"},
		"selector resumes":          {"selector: [a, b, c]", "a-: a b running | : b1 running | b-: b2 c running | c-: c1 failure"},
		"priorities interrupt":      {"priorities: [a, b]", "a-: a b running | a-: a b1 running | : a running | a-: a1 b running"},
		"success interrupts":        {"priorities: [a, b]", "a-: a b running | a+: a success | a-: a b running"},
		"interrupted starts over":   {"priorities: [p, [a, b]]", "a+: a b running | p: success | : a running"},
		"if asks once":              {"{if: p, do: a}", ": failure | p: a running | : a1 running"},
		"while keeps asking":        {"{while: p, do: a}", "p: a running | p: a1 running | : failure | p: a running"},
		"all and not":               {"all: [p, not: q]", "p: success | p q: failure | : failure"},
		"any":                       {"any: [p, q]", "q: success | p: success | : failure"},
		"list is all":               {"{if: [p, q], a: }", "p: failure | p q: a running"},
		"result lets others run":    {"priorities: [{if: p, result: failure, do: a}, b]", ": b running | p a+: a b1 running | p: a running"},
		"result covers if":          {"[{if: p, result: success, do: a}, b]", ": b running"},
		"cooldown after success":    {"{cooldown: 2s, do: a}", "a-: a failure | : a running | a+: a1 success | : failure | : a running"},
		"cooldown after interrupt":  {"priorities: [p, {cooldown: 3s, do: a}]", ": a running | p: success | : failure | : a running"},
		"retry after failure":       {"{retry: 2s, do: a}", "a+: a success | a-: a failure | : failure | : a running"},
		"retry ignores if":          {"{retry: 9s, if: p, do: a}", ": failure | p: a running"},
		"time limit":                {"{timeLimit: 2s, do: [a, b]}", ": a running | a+: a1 b running | : failure | : a running"},
		"retry after time limit":    {"{timeLimit: 1s, retry: 2s, do: a}", ": a running | : failure | : failure | : a running"},
		"nested limits":             {"{timeLimit: 3s, selector: [{timeLimit: 1s, do: a}, {timeLimit: 9s, do: b}]}", ": a running | : b running | : b1 running | : failure"},
		"tried limit spares others": {"priorities: [{timeLimit: 9s, do: a}, {timeLimit: 2s, do: b}]", "a-: a b running | a-: a b1 running | a-: a failure"},
		"wait":                      {"[wait: 2s, a]", ": running | : running | : a running"},
		"never and always":          {"selector: [{chance: 0, do: a}, {chance: 1, do: b}]", ": b running"},
		"uses resume apart":         {"[sub, b, sub]\nsub: a", "a+: a b running | b+: b1 a running | a+: a1 success"},
		"uses share a cooldown":     {"[sub, sub]\nsub: {cooldown: 5s, do: a}", "a+: a failure"},
		"tree as condition":         {"{if: both, do: a}\nboth: [p, q]", "p: failure | p q: a running"},
	} {
		t.Run(name, func(t *testing.T) {
			tree := load(t, puppets(), "main", "main:\n  "+c.tree)
			for _, start := range []ecs.Time{0, 1 << 40} {
				var memory behave.Memory
				for i, tick := range strings.Split(c.ticks, " | ") {
					cues, want, _ := strings.Cut(tick, ": ")
					p := puppet{cues: cues}
					status := tree.Run(&p, &memory, start+ecs.Time(i*1000), rand.New(rand.NewPCG(1, 2)))
					if got := strings.Join(append(p.ran, status.String()), " "); got != want {
						t.Fatalf("tick %d: got %q, want %q", i, got, want)
					}
				}
			}
		})
	}
}

func TestChance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	count := func(text, cues string, step ecs.Time) int {
		tree, p := load(t, puppets(), "main", text), puppet{cues: cues}
		var memory behave.Memory
		for now := ecs.Time(0); now < 2000_000; now += step {
			tree.Run(&p, &memory, now, random)
		}
		return len(p.ran)
	}
	for _, step := range []ecs.Time{20, 100} {
		if got := count("main: {chance: 0.25, retry: 1s, cooldown: 1s, do: a}", "a+", step); got < 440 || got > 560 {
			t.Errorf("ticks of %d ms: %d of 2000 rolls passed, want about 500", step, got)
		}
	}
	if got := count("main: {chance: 0.25, do: a}", "", 1000); got < 1950 {
		t.Errorf("a running action ran on only %d of 2000 ticks", got)
	}
}

func TestResumesFromCopiedMemory(t *testing.T) {
	first, second := load(t, soldiers(), "human", botsFile(t)), load(t, soldiers(), "human", botsFile(t))
	var original career
	forgettingMattered := false
	for range 200 {
		restored, forgetful := original, original
		forgetful.memory = behave.Memory{}
		original.play(first, rand.New(&original.source), 13)
		restored.play(second, rand.New(&restored.source), 13)
		forgetful.play(second, rand.New(&forgetful.source), 13)
		if restored != original {
			t.Fatalf("restored %+v, want %+v", restored, original)
		}
		forgettingMattered = forgettingMattered || forgetful.soldier != original.soldier
	}
	if !forgettingMattered {
		t.Error("the memory made no difference")
	}
}

func TestAgentsShareATree(t *testing.T) {
	tree := load(t, soldiers(), "human", botsFile(t))
	var careers [4]career
	var group sync.WaitGroup
	for i := range careers {
		group.Go(func() { careers[i].play(tree, rand.New(&careers[i].source), 2000) })
	}
	group.Wait()
	for _, c := range careers[1:] {
		if c != careers[0] {
			t.Errorf("got %+v, want %+v", c, careers[0])
		}
	}
}

func TestMemoryInAList(t *testing.T) {
	tree := load(t, puppets(), "main", "main: a")
	var mind ecs.List[int64, [behave.MemoryLen]int64]
	var p puppet
	for _, now := range []ecs.Time{0, 3000} {
		tree.Run(&p, (*behave.Memory)(mind.Resize(behave.MemoryLen)), now, nil)
	}
	if got := strings.Join(p.ran, " "); got != "a a3" {
		t.Errorf("ran %q", got)
	}
}

func TestMemoryAfterAnEdit(t *testing.T) {
	for text, want := range map[string]string{
		"# tuned\nmain: {timeLimit: 9s, do: [a, b]}": "b1",
		"main: {timeLimit: 5s, do: [a, c]}":          "a",
		"main: {timeLimit: 5s, do: [a, b, c]}":       "a",
	} {
		var memory behave.Memory
		load(t, puppets(), "main", "main: {timeLimit: 5s, do: [a, b]}").Run(&puppet{cues: "a+"}, &memory, 0, nil)
		var p puppet
		load(t, puppets(), "main", text).Run(&p, &memory, 1000, nil)
		if got := strings.Join(p.ran, " "); got != want {
			t.Errorf("%s: ran %q, want %q", text, got, want)
		}
	}
}

func TestClockSetBack(t *testing.T) {
	tree := load(t, puppets(), "main", "main: {cooldown: 5s, do: a}")
	var memory behave.Memory
	tree.Run(&puppet{cues: "a+"}, &memory, 3600_000, nil)
	if status := tree.Run(&puppet{}, &memory, 0, nil); status != behave.Running {
		t.Errorf("got %v: a cooldown from the future still holds", status)
	}
}

func TestAnyMemoryRuns(t *testing.T) {
	tree := load(t, soldiers(), "human", botsFile(t))
	rapid.Check(t, func(t *rapid.T) {
		var c career
		random := rand.New(&c.source)
		c.play(tree, random, 1)
		// Small changes to the head keep the stamp, and reach every node.
		c.memory[0] ^= rapid.OneOf(rapid.Int64Range(0, 63), rapid.Int64()).Draw(t, "head")
		copy(c.memory[1:], rapid.SliceOfN(rapid.Int64(), behave.MemoryLen-1, -1).Draw(t, "timers"))
		c.now = ecs.Time(rapid.Int64Range(math.MinInt64, math.MaxInt64).Draw(t, "now"))
		tree.Running(&c.memory)
		status := tree.Run(&c.soldier, &c.memory, c.now, random)
		if activity := tree.Running(&c.memory); (activity.Action != "") != (status == behave.Running) {
			t.Fatalf("%v, but %v", status, activity)
		}
	})
}

func TestRunning(t *testing.T) {
	tree := load(t, puppets(), "main", "main: [sub, outer]\nouter: {if: p, do: [b, sub]}\nsub: a")
	var memory behave.Memory
	for _, c := range [][2]string{
		{"", "main > sub > a (t.yaml:3:6)"}, {"a+ p", "main > outer > b (t.yaml:2:21)"},
		{"b+", "main > outer > sub > a (t.yaml:3:6)"}, {"a+", "idle"},
	} {
		tree.Run(&puppet{cues: c[0]}, &memory, 0, nil)
		if got := tree.Running(&memory).String(); got != c[1] {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	tree := load(t, soldiers(), "human", botsFile(t))
	var c career
	random := rand.New(&c.source)
	if allocations := testing.AllocsPerRun(10, func() { c.play(tree, random, 1000) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkRun(b *testing.B) {
	tree := load(b, soldiers(), "human", botsFile(b))
	var c career
	random := rand.New(&c.source)
	b.ReportAllocs()
	for b.Loop() {
		c.play(tree, random, 1)
	}
}
