package console_test

import (
	"fmt"
	"maps"
	"testing"
)

func TestPressAndRelease(t *testing.T) {
	g := newGame(t.TempDir())
	g.Exec(`alias +zoom "echo in"; alias -zoom "echo out"; alias +lone "echo lone"; bind x "echo a; +zoom; +lone"`)
	g.Press("X")
	g.Press("x")
	equal(t, g.printed(), "a|in|lone")
	g.Exec("unbind x")
	g.Release("x")
	g.Release("x")
	equal(t, g.printed(), "out")
}

func TestTwoKeysHoldOneButton(t *testing.T) {
	g := newGame(t.TempDir())
	must(t, g.Bind("up", "+FORWARD"))
	equal(t, fmt.Sprint(maps.Collect(g.Binds())), "map[up:+FORWARD w:+forward]")
	g.Press("w")
	g.Press("up")
	g.Release("w")
	equal(t, g.forward.Held(), true)
	g.Press("w")
	g.ReleaseAll()
	equal(t, g.forward.Held(), false)
}

func TestTapIsSampledOnce(t *testing.T) {
	g := newGame(t.TempDir())
	g.Press("w")
	g.Release("w")
	equal(t, [2]bool{g.forward.Sample(), g.forward.Sample()}, [2]bool{true, false})
}

func TestReleaseFollowsAWaitingPress(t *testing.T) {
	g := newGame(t.TempDir())
	must(t, g.Bind("x", "wait; +forward"))
	g.Press("x")
	g.Release("x")
	g.Update()
	equal(t, [2]bool{g.forward.Sample(), g.forward.Held()}, [2]bool{true, false})
}

func TestKeysIgnoreAWaitingBuffer(t *testing.T) {
	g := newGame(t.TempDir())
	must(t, g.Queue("wait 100"))
	g.Update()
	g.Press("w")
	equal(t, g.forward.Held(), true)
}
