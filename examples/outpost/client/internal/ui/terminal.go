package ui

import (
	"slices"
	"strings"
	"sync"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	keptLines   = 500
	keptHistory = 100
	slideTime   = 0.12 // seconds
	pageLines   = 8
)

// Terminal is the drop-down console: what was printed, and the line being typed.
type Terminal struct {
	Open bool
	Line Line

	mutex   sync.Mutex // a server's goroutines log here too
	printed []string

	history  []string
	recalled int // how far back in the history the line is
	scroll   int
	shown    float32 // how far it has slid down
}

// NewTerminal returns a terminal that is shut.
func NewTerminal() *Terminal { return &Terminal{Line: Line{Limit: 1024}} }

// Write prints whole lines. Any goroutine may call it.
func (t *Terminal) Write(text []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.printed = slices.AppendSeq(t.printed, strings.SplitSeq(strings.TrimSuffix(string(text), "\n"), "\n"))
	t.printed = t.printed[max(len(t.printed)-keptLines, 0):]
	return len(text), nil
}

// String returns what was printed.
func (t *Terminal) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.Join(t.printed, "\n")
}

// Press applies a key. Enter runs the line, and Tab completes it.
func (t *Terminal) Press(key string, c *console.Console) {
	switch key {
	case "enter", "kpenter":
		t.run(c)
	case "tab":
		typed, candidates := c.Complete(t.Line.String())
		if t.Line.Set(typed); len(candidates) > 1 {
			c.Printf("%s", strings.Join(candidates, "   "))
		}
	case "up":
		t.recall(t.recalled + 1)
	case "down":
		t.recall(t.recalled - 1)
	case "pageup", "wheelup":
		t.scroll += pageLines
	case "pagedown", "wheeldown":
		t.scroll = max(t.scroll-pageLines, 0)
	case "escape":
		t.Open = false
	default:
		t.Line.Edit(key)
	}
}

func (t *Terminal) run(c *console.Console) {
	line := t.Line.String()
	if n := len(t.history); line != "" && (n == 0 || t.history[n-1] != line) {
		t.history = append(t.history[max(n+1-keptHistory, 0):], line)
	}
	t.Line.Set("")
	t.recalled, t.scroll = 0, 0
	c.Printf("> %s", line)
	c.Exec(line)
}

func (t *Terminal) recall(back int) {
	if t.recalled = min(max(back, 0), len(t.history)); t.recalled == 0 {
		t.Line.Set("")
	} else {
		t.Line.Set(t.history[len(t.history)-t.recalled])
	}
}

// Draw slides the terminal on by some seconds, and draws what shows of it.
func (t *Terminal) Draw(u *UI, seconds float32) {
	if !t.Open {
		seconds = -seconds
	}
	if t.shown = min(max(t.shown+seconds/slideTime, 0), 1); t.shown == 0 {
		return
	}
	r := canvas.Rect{W: u.Size().X(), H: t.shown * canvas.Height / 2}
	u.Fill(r, canvas.Fade(Ink, 0.94))
	u.Fill(canvas.Rect{Y: r.H, W: r.W, H: 2}, u.Accent)

	style := canvas.Style{Font: canvas.Mono, Size: 16, Color: White}
	y := r.H - 28
	x := u.Left(12, y, "> ", style)
	u.Typed(canvas.Rect{X: x, Y: y, W: r.W - x - 12, H: 24}, &t.Line, style, t.Open)

	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.scroll = min(t.scroll, max(len(t.printed)-1, 0))
	style.Color, y = Steel, y-6
	for i := len(t.printed) - 1 - t.scroll; i >= 0 && y > 0; i-- {
		for _, line := range slices.Backward(u.Wrap(t.printed[i], r.W-24, style)) {
			y -= style.LineHeight()
			u.Text(12, y, line, style)
		}
	}
}
