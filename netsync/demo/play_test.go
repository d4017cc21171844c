package demo_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

func TestEveryTickPlaysAsItWas(t *testing.T) {
	data, stills, _ := busyDemo(t, scaled(600))
	v, worlds := view(t, data, game.Schema), 0
	v.Client().OnWorld(func() { worlds++ })
	for i, s := range stills {
		if i > 0 { // a frame between the ticks must leave no trace
			v.wait((s.position - v.Position()) / 3)
		}
		v.wait(s.position - v.Position())
		equal(t, fmt.Sprint("at ", s.position), picture(v.world), s.picture)
	}
	equal(t, "length", v.Length(), v.Position())
	equal(t, "worlds", worlds, 2)
	equal(t, "note", string(v.Note()), "note")
	equal(t, "losses", len(v.Losses()), 0)
	must(t, v.Err())
}

func TestSeekAnywhere(t *testing.T) {
	ticks := scaled(600)
	data, stills, _ := busyDemo(t, ticks)
	v, random := view(t, data, game.Schema), rand.New(rand.NewPCG(1, 2))
	for _, i := range append(random.Perm(len(stills) - 1)[:ticks/4], 0, ticks-1, ticks) {
		v.show(stills[i].position)
		equal(t, fmt.Sprint("seeking tick ", i), picture(v.world), stills[i].picture)
		v.wait(stills[i+1].position - v.Position())
		equal(t, fmt.Sprint("the tick after ", i), picture(v.world), stills[i+1].picture)
	}
	v.show(time.Hour)
	equal(t, "past the end", picture(v.world), stills[len(stills)-1].picture)
	v.show(-time.Hour)
	equal(t, "before the start", picture(v.world), stills[0].picture)
}

func TestEventsRunOnceAtAnySpeed(t *testing.T) {
	data, _, want := busyDemo(t, scaled(400))
	for _, speed := range []float64{0.7, 100} {
		v, got := view(t, data, game.Schema), []string{}
		netsync.OnEvent(v.Client(), func(subject ecs.Entity, e game.Impact) { got = append(got, impact(v.world, subject, e)) })
		v.SetSpeed(speed)
		v.playToEnd(70 * time.Millisecond)
		v.wait(time.Second)
		if !slices.Equal(got, want) {
			t.Errorf("at %gx, got %d events, want %d:\n%v\n%v", speed, len(got), len(want), got, want)
		}
	}
}

// slide is a demo in which a rocket moves 1 a tick, jumps to 100 on tick 20, and dies with an Impact on tick 30.
func slide(t *testing.T) *viewer {
	w := ecs.NewWorld(game.Schema)
	rocket, f := spawn(t, w, game.KindRocket), film(t, w)
	for i := range 40 {
		switch body := ecs.Get[game.Body](w, rocket); {
		case i < 20:
			body.Position[0] = float32(i)
		case i == 20:
			body.Position[0] = 100
			f.Teleport(rocket)
		case i == 30:
			game.EmitImpact(w, rocket, game.Impact{})
			w.Despawn(rocket)
		}
		f.Step()
	}
	return view(t, f.end(t), game.Schema)
}

func (v *viewer) wantX(t *testing.T, what string, want float32) {
	t.Helper()
	if got := ecs.Get[game.Body](v.world, entities(v.world)[0]).Position.X(); math.Abs(float64(got-want)) > 0.001 {
		t.Errorf("%s: x is %g, want %g", what, got, want)
	}
}

func TestPauseSpeedAndInterpolation(t *testing.T) {
	v := slide(t)
	v.wait(time.Hour)
	v.wantX(t, "the first Update", 0)
	v.wait(125 * time.Millisecond)
	v.wantX(t, "between ticks", 1.25)
	equal(t, "the server's time", v.Client().Now(), 225)
	v.SetPaused(true)
	v.wait(time.Hour)
	v.wantX(t, "paused", 1.25)
	v.show(550 * time.Millisecond)
	v.wantX(t, "seeking in a pause", 5.5)
	v.SetPaused(false)
	v.SetSpeed(0.25)
	v.wait(tick)
	v.wantX(t, "slowly", 5.75)
	v.SetSpeed(2)
	v.wait(time.Hour)
	v.wantX(t, "after a stall", 15.75)
	v.show(1950 * time.Millisecond)
	v.wantX(t, "before a teleport", 19)

	for given, want := range map[float64]float64{-1: 0.01, math.NaN(): 0.01, math.Inf(1): 100} {
		v.SetSpeed(given)
		equal(t, "speed", v.Speed(), want)
	}
	for range 1000 {
		must(t, netsync.Send(v.Client(), game.Say{Text: "nobody hears this"}))
	}
	equal(t, "joined", v.Client().Joined(), true)
}

func TestSeekingSkipsWhatWasAboutToHappen(t *testing.T) {
	v, log := slide(t), ""
	netsync.OnEvent(v.Client(), func(ecs.Entity, game.Impact) { log += "impact " })
	v.Client().OnLeave(func(_ ecs.Entity, died bool) { log += fmt.Sprint("died:", died, " ") })
	v.show(2950 * time.Millisecond)
	v.show(3500 * time.Millisecond)
	equal(t, "seeking over it", log, "died:false ")
	v.show(2950 * time.Millisecond)
	v.wait(tick)
	equal(t, "playing through it", log, "died:false impact died:true ")
}

func TestAHookMaySeek(t *testing.T) {
	v := slide(t)
	netsync.OnEvent(v.Client(), func(ecs.Entity, game.Impact) { v.Seek(time.Second) })
	v.show(2950 * time.Millisecond)
	v.wait(5 * tick)
	v.wait(tick)
	v.wantX(t, "after looping", 10)
}

type countingReader struct {
	io.ReadSeeker
	bytes int
}

func (c *countingReader) Read(buffer []byte) (int, error) {
	n, err := c.ReadSeeker.Read(buffer)
	c.bytes += n
	return n, err
}

func TestLengthCostsNeitherMemoryNorSeekTime(t *testing.T) {
	if testing.Short() {
		t.Skip("a short demo is smaller than the heap's own swings")
	}
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	var events []string
	data := film(t, busyWorld(t, &events)).steps(10_000).end(t)
	file := &countingReader{ReadSeeker: bytes.NewReader(data)}
	p, err := demo.NewPlayer(file, game.Schema)
	must(t, err)
	v := &viewer{Player: p}
	v.SetSpeed(100)
	for v.Position() < v.Length()/4 {
		v.wait(tick)
	}
	early := heap()
	v.playToEnd(tick)
	if grown := heap() - early; grown > len(data)/4 {
		t.Errorf("the heap grew by %d bytes over a demo of %d", grown, len(data))
	}
	file.bytes = 0
	v.show(v.Length() * 9 / 10)
	if file.bytes > 64<<10 || len(data) < 4*64<<10 {
		t.Errorf("a seek read %d bytes of %d", file.bytes, len(data))
	}
}

func TestAWorldOfManyEntities(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	for i := range 20_000 {
		spawn(t, w, game.KindRocket, at(0, 0, float32(i)))
	}
	v := view(t, film(t, w).steps(2).end(t), game.Schema)
	v.wait(0)
	equal(t, "entities in the first frame", v.world.Len(), 20_000)
}

func TestAnEmptyDemo(t *testing.T) {
	v := view(t, film(t, ecs.NewWorld(game.Schema)).end(t), game.Schema)
	v.show(time.Second)
	v.wait(time.Second)
	equal(t, "length", v.Length(), 0)
	must(t, v.Err())
}
