package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/render/canvas"
)

// grid draws buttons in three columns and two rows, and returns the one that is chosen, or -1.
func grid(u *UI, pointer mgl32.Vec2, key string) int {
	u.Begin(640, 360, pointer)
	defer u.End()
	u.Key = key
	chosen := -1
	for i := range 6 {
		if u.Button(canvas.Rect{X: float32(100 + i%3*200), Y: float32(100 + i/3*50), W: 190, H: 40}, "") {
			chosen = i
		}
	}
	return chosen
}

func TestKeysMoveTheFocusAndWrapRound(t *testing.T) {
	for keys, want := range map[string]int{"enter": 0, "right down pada": 4, "left enter": 2, "padup enter": 3, "right right right enter": 0, "x": -1} {
		u, got := New(), 0
		for key := range strings.FieldsSeq(keys) {
			got = grid(u, mgl32.Vec2{}, key)
		}
		if got != want {
			t.Errorf("%s chose %d, want %d", keys, got, want)
		}
	}
}

func TestThePointerIsInPixelsAndYieldsToKeysWhileItRests(t *testing.T) {
	u, over := New(), mgl32.Vec2{160, 80}
	if got := grid(u, over, "mouse1"); got != 4 {
		t.Errorf("a click chose %d", got)
	}
	if grid(u, over, "right"); grid(u, over, "enter") != 5 || grid(u, mgl32.Vec2{}, "mouse1") != -1 {
		t.Error("the resting pointer kept the focus, or a click on nothing chose something")
	}
}

func TestASliderKeepsAValueThatItIsNotAskedToChange(t *testing.T) {
	u := New()
	for key, want := range map[string]float32{"": 20.05, "right": 12, "left": 12} {
		u.Begin(1280, 720, mgl32.Vec2{})
		u.Key = key
		if got := u.Slider(canvas.Rect{X: 10, Y: 10, W: 500, H: 40}, "", 20.05, 0.2, 12, 0.2); got != want {
			t.Errorf("with %q it gave %v, want %v", key, got, want)
		}
	}
}

func TestPhrasesLastForTheFrameAndAllocateNothing(t *testing.T) {
	u := New()
	var first, second string
	allocations := testing.AllocsPerRun(10, func() {
		u.Begin(1280, 720, mgl32.Vec2{})
		first, second = u.Say("at ").Clock(605*time.Second).Done(), u.Say("").Int(-1200).Text(" ").Float(2.26, 1).Done()
	})
	if first != "at 10:05" || second != "-1200 2.3" || allocations > 0 {
		t.Errorf("got %q and %q, with %v allocations", first, second, allocations)
	}
}

func FuzzLine(f *testing.F) {
	f.Add("héllo\r\nwörld \xff and more than fits", []byte{0, 0, 4, 6, 2, 5, 1, 6, 3, 4})
	f.Fuzz(func(t *testing.T, text string, keys []byte) {
		line := Line{Limit: 20}
		line.Set(text)
		for _, key := range keys {
			if !line.Edit([]string{"left", "right", "home", "end", "backspace", "delete", "a"}[key%7]) {
				line.Type(text)
			}
			if got := line.String(); len(got) > 20 || !utf8.ValidString(got[:line.cursor]) || !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
				t.Fatalf("the line is %q, with the cursor at %d", got, line.cursor)
			}
		}
	})
}

func TestTheTerminalCompletesRecallsAndForgets(t *testing.T) {
	terminal := NewTerminal()
	c := console.New(console.Config{Out: terminal})
	fov := c.Int("fov", 90, 60, 120, 0, "")
	for _, value := range []string{" 70", " 80"} {
		terminal.Line.Type("fo")
		terminal.Press("tab", c)
		terminal.Line.Type(value)
		terminal.Press("enter", c)
	}
	for _, key := range []string{"up", "up", "up", "enter"} {
		terminal.Press(key, c)
	}
	if fov.Get() != 70 {
		t.Errorf("fov is %d, after:\n%s", fov.Get(), terminal)
	}
	for i := range 2 * keptLines {
		c.Printf("line %d", i)
	}
	if !strings.HasPrefix(terminal.String(), fmt.Sprintf("line %d\n", keptLines)) {
		t.Errorf("it starts with %.20q", terminal)
	}
}
