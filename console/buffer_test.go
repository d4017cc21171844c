package console_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/chitin-ecs/chitin/console"
)

func TestWaitHoldsTheBuffer(t *testing.T) {
	g := newGame(folder(t, "slow.cfg", "echo b\nwait 2\necho c"))
	must(t, g.Queue("echo a; wait; exec slow; echo d"))
	must(t, g.Queue("echo e"))
	equal(t, g.printed(), "")
	equal(t, g.update(), "a")
	equal(t, g.run("echo now; wait 2; echo later"), "now")
	for _, want := range []string{"b", "later", "c|d|e", ""} {
		equal(t, g.update(), want)
	}
	equal(t, testing.AllocsPerRun(10, g.Update), 0)
}

func TestQueueTo(t *testing.T) {
	g := newGame(t.TempDir())
	g.Add(console.Command{Name: "nested", Run: func(console.Call) error { g.Exec("echo b"); return nil }})
	var remote strings.Builder
	must(t, g.QueueTo(&remote, "echo a; nested; kick"))
	equal(t, g.update(), "")
	equal(t, remote.String(), "a\nb\nusage: kick PLAYER [REASON...]\n")
}

func TestQueueFromManyGoroutines(t *testing.T) {
	const writers, each = 4, 500
	g := newGame(t.TempDir())
	next, total := map[string]int{}, 0
	g.Add(console.Command{Name: "note", Usage: "WRITER N", Run: func(call console.Call) error {
		equal(t, call.Args[1], fmt.Sprint(next[call.Args[0]]))
		next[call.Args[0]]++
		total++
		return nil
	}})
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			for n := range each {
				equal(t, g.Queue(fmt.Sprint("note ", writer, n)), nil)
			}
		})
	}
	for range 100 {
		g.Update()
		runtime.Gosched()
	}
	group.Wait()
	g.Update()
	equal(t, total, writers*each)
}

func TestQueueLimits(t *testing.T) {
	g := newGame(t.TempDir())
	contains(t, fmt.Sprint(g.Queue(strings.Repeat("a", console.MaxLineBytes+1))), "limit of 16 KiB")
	for range console.MaxQueued {
		must(t, g.Queue("wait"))
	}
	g.Update()
	contains(t, fmt.Sprint(g.Queue("")), "limit of 4096")
	contains(t, g.run("wait; echo"), "limit of 4096")
	g.Update()
	must(t, g.Queue(""))
}

func TestRunaways(t *testing.T) {
	dir := folder(t, "a.cfg", "exec b\nexec b", "b.cfg", "\nexec a")
	doubling := `alias n25 ""`
	for i := range 25 {
		doubling += fmt.Sprintf(`; alias n%d "n%d; n%[2]d"`, i, i+1)
	}
	const tooDeep = "stopped: aliases and files nest more than 32 deep"
	for _, c := range [][2]string{
		{`alias a "b; b"; alias b a; a`, tooDeep + " (a -> b -> a)"},
		{`alias a "wait; a"; a`, tooDeep + " (a -> a)"},
		{"exec a", "b.cfg:2: exec: " + tooDeep + " (a.cfg -> b.cfg -> a.cfg)"},
		{doubling + "; n0", "stopped: one line ran more than 4 MiB of aliases and files"},
		{"twice", tooDeep},
	} {
		g := newGame(dir)
		g.Add(console.Command{Name: "twice", Run: func(console.Call) error {
			g.Exec("twice")
			g.Update()
			g.Exec("twice")
			return nil
		}})
		must(t, g.Queue(c[0]+"; echo rest of the line"))
		must(t, g.Queue("echo next"))
		for range 2 * console.MaxDepth {
			g.Update()
		}
		equal(t, g.printed(), c[1]+"|next")
	}
}

func TestQueueThenTellsHowALineEnded(t *testing.T) {
	g := started(t, "")
	var results []bool
	for _, line := range []string{"wait; nonsense; echo after", "fov 100"} {
		must(t, g.QueueThen(nil, line, func(ok bool) { results = append(results, ok) }))
	}
	g.Update()
	equal(t, len(results), 0)
	g.Update()
	equal(t, fmt.Sprint(results), "[false true]")
}
