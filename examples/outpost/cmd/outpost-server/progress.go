package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

const progressPeriod = 250 * time.Millisecond

// progress is a line on a terminal that says how far a match has come. Anywhere else it shows nothing.
type progress struct {
	to             io.Writer // nil unless it is a terminal
	world          *ecs.World
	from           ecs.Time
	started, shown time.Time
	width          int
}

func newProgress(to io.Writer, w *ecs.World) *progress {
	p := &progress{world: w, from: w.Now(), started: time.Now(), shown: time.Now()}
	if file, isFile := to.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		p.to = to
	}
	return p
}

func (p *progress) show(lastTick int64) {
	if p.to == nil || time.Since(p.shown) < progressPeriod {
		return
	}
	p.shown = time.Now()
	w, match := p.world, ecs.Resource[game.Match](p.world)
	end := ecs.Time(match.TimeLimit)
	if lastTick < math.MaxInt64/1000 {
		end = min(end, ecs.Time(lastTick*1000/int64(w.Rate())))
	}
	speed := float64(w.Now()-p.from) / float64(p.shown.Sub(p.started).Milliseconds())
	line := fmt.Sprintf("%s of at most %s, %d kills, %.0f times real time", host.Clock(w.Now()), host.Clock(max(end, w.Now())), match.Kills, speed)
	_, _ = fmt.Fprintf(p.to, "\r%-*s", p.width, line)
	p.width = max(p.width, len(line))
}

func (p *progress) clear() {
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.to, "\r%*s\r", p.width, "")
		p.width = 0
	}
}
