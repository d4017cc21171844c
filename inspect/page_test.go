package inspect_test

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/inspect/internal/yard"
	"github.com/chitin-ecs/chitin/internal/testgame"
)

// TestThePage uses the page as a person would, in one browser, since starting that is slow.
func TestThePage(t *testing.T) {
	b := newBrowser(t)
	for name, test := range map[string]func(*testing.T, *browser){
		"match": testMatch, "crowd": testCrowd, "tuning": testTuning, "limits": testLimits, "relations": testRelations, "arrays": testArrays,
	} {
		t.Run(name, func(t *testing.T) {
			b.t = t
			test(t, b)
		})
	}
}

// open shows an inspector, and has run called until the test ends.
func (b *browser) open(inspector *inspect.Inspector, run func(context.Context)) {
	url, err := inspector.Listen("")
	must(b.t, err)
	var running sync.WaitGroup
	ctx := b.t.Context()
	running.Go(func() { run(ctx) })
	b.t.Cleanup(running.Wait)
	b.Call(nil, "Page.navigate", `{"url": %q}`, url)
	b.Await("location.href", url)
	b.sees("#title", "Resources")
}

// between runs a function on a loop's goroutine, and returns its result.
func between[T any](loop *ecs.Loop, read func() T) T {
	result := make(chan T)
	loop.Post(func() { result <- read() })
	return <-result
}

func (b *browser) awaitWorld(loop *ecs.Loop, want string, read func() any) {
	b.t.Helper()
	got := ""
	b.Until(func() bool { got = fmt.Sprint(between(loop, read)); return got == want }, func() string {
		return fmt.Sprintf("the world has %s, and should have %s", got, want)
	})
}

func field(path string) string { return fmt.Sprintf("[aria-label=%q]", path) }

// onMap is an expression for the pixel of a place.
func onMap(x, y float32) string {
	return fmt.Sprintf(`{
		const at = (await import('./camera.js')).toScreen([%g, %g]), box = $('#map').getBoundingClientRect();
		return [box.x + at[0], box.y + at[1]];
	}`, x, y)
}

func testMatch(t *testing.T, b *browser) {
	m := newMatch(t, inspect.Config{Ground: func(*ecs.World) iter.Seq[[3]mgl32.Vec3] {
		return slices.Values([][3]mgl32.Vec3{{{-40, -60}, {340, -60}, {340, 160}}, {{-40, -60}, {340, 160}, {-40, 160}}})
	}})
	spawn(t, m.w, testgame.KindSign, 0, 60, testgame.LabelValues{Text: ecs.Some("<i>exit</i>")}.Apply)
	m.w.AddSystem("turn", func(ecs.Tick) { ecs.Get[testgame.Body](m.w, m.tower).Yaw += 5 })
	b.open(m.inspector, func(ctx context.Context) {
		for ctx.Err() == nil {
			m.Loop.Advance(0)
			m.Run(10 * time.Millisecond)
			time.Sleep(10 * time.Millisecond)
		}
	})
	b.sees("#count", "6 entities")
	b.sees("#time tbody", "nap")

	b.click("#pause", "")
	b.sees("#pause", "Resume")
	tick := between(m.Loop, m.w.Tick)
	b.press(".")
	b.sees("#clock", fmt.Sprintf("tick %d ", tick+1))
	b.click("#speeds button", "2×")
	b.awaitWorld(m.Loop, fmt.Sprint(tick+1, 2, true), func() any {
		return fmt.Sprint(m.w.Tick(), m.Loop.Speed(), m.Loop.Paused())
	})
	b.press(" ")
	b.sees("#pause", "Pause")

	b.clickAt(onMap(50, 20), 0)
	b.sees("#title", "Tower")
	b.clickAt(onMap(70, 40), shift)
	b.awaitWorld(m.Loop, "true", func() any {
		return ecs.Get[testgame.Body](m.w, m.tower).Position.Sub(mgl32.Vec3{70, 40, 0}).Len() < 1
	})
	b.fill(field("Health.maxHealth"), "1,5")
	b.press("Enter")
	b.sees("#components", "without commas")
	b.fill(field("Health.maxHealth"), "500")
	b.press("Enter")
	b.awaitWorld(m.Loop, "500", func() any { return ecs.Get[testgame.Health](m.w, m.tower).MaxHealth })
	m.Loop.Post(func() { testgame.SendDamage(m.w, m.tower, &testgame.Damage{Amount: 12.5}) })
	b.sees("#messages", "12.5")
	b.sees("#components", "kind has 220")
	b.click("button.name", "yaw")
	b.Await(`$('.field canvas:not([hidden])').height`, "64")
	b.Screenshot("entity")
	b.click("#components button", "kind has 220")
	b.awaitWorld(m.Loop, "220", func() any { return ecs.Get[testgame.Health](m.w, m.tower).MaxHealth })

	b.click("#tabs button", "Clients")
	b.click("#clients button", markup[:30])
	b.sees("#count", "5 entities")
	b.sees("#entity-note", markup[:30])
	b.Await(`[...document.querySelectorAll('.field > .name')].map(name => name.textContent) + '.'`, "position,velocity,yaw,team,maxHealth,lost,target.")
	b.Screenshot("client")
	b.sees("#rows", "<i>exit</i>")
	b.Await(`[document.images.length, document.title]`, "1,testgame")
	b.choose("#viewer", "0")

	b.fill("#field-filter", "health")
	b.click("#parameters", "")
	b.Await(`'(' + [...document.querySelectorAll('.field > .name')].map(name => name.textContent) + ')'`, "(lost,deaths)")
	b.Eval(`$('#field-filter').value = ''`)

	b.click("#tabs button", "Bandwidth")
	b.sees("#bandwidth", "yaw")
	b.click(".row", "Chest")
	b.choose(field("Bag.mood"), "Angry")
	b.click(".flags button", "Quiet")
	b.click(field("Bag.open"), "")
	b.fill(field("Bag.slots"), "[{item: Crate}]")
	b.press("Enter")
	b.click("button.name", "slots")
	b.click(".parts button.name", "0")
	b.click(field("Bag.slots.0.count"), "")
	b.press("ArrowUp")
	b.awaitWorld(m.Loop, fmt.Sprint(testgame.MoodAngry, testgame.PerksQuiet, true, []testgame.Slot{{Item: testgame.KindCrate, Count: 2}}), func() any {
		bag := ecs.Get[testgame.Bag](m.w, m.chest)
		return fmt.Sprint(bag.Mood, bag.Perks, bag.Open, bag.Slots.Items())
	})
	b.Screenshot("bandwidth")

	m.Loop.Post(func() { m.w.Despawn(m.chest) })
	b.sees("#entity-note", "gone")
	must(t, between(m.Loop, func() error { return m.Server.ChangeWorld(ecs.NewWorld(testgame.Schema)) }))
	b.sees("#count", "2 entities")
	b.sees("#title", "Resources")
	must(t, m.inspector.Close())
	b.sees("#trouble", "does not answer")
}

func testCrowd(t *testing.T, b *browser) {
	w := ecs.NewWorld(testgame.Schema)
	var last ecs.Entity
	w.Batch(func() {
		for i := range 100_000 {
			kind := []ecs.Kind{testgame.KindCrate, testgame.KindRocket, testgame.KindPlayer}[i%3]
			last = spawn(t, w, kind, float32(w.Rand().NormFloat64()*200)+float32(i%3*600), float32(w.Rand().NormFloat64()*200))
		}
	})
	ecs.Get[testgame.Health](w, last).Lost = 7
	loop := ecs.NewLoop(w)
	b.open(newInspector(t, loop, w, inspect.Config{}), loop.Run)
	b.sees("#count", "100,000 entities")
	b.sees("#map-note", "zoom in")
	b.Eval(`$('#list').scrollTop = 1e9`)
	b.Await(`{ const box = $('#list').getBoundingClientRect(); return document.elementFromPoint(box.x + 50, box.bottom - 9).closest('.row').innerText }`, last.String())
	b.Await(`document.querySelectorAll('*').length < 1000`, "true")
	b.Screenshot("crowd")

	b.click("#kinds button", "Rocket")
	b.sees("#count", "33,333 of 100,000")
	b.fill("#search", strings.Repeat("a", 501))
	b.sees("#search-problem", "at most 500 bytes")
	b.fill("#search", "lots>1")
	b.sees("#search-problem", `did you mean "lost"`)
	b.fill("#search", "crate lost > 5")
	b.sees("#count", "1 of 100,000")
	b.sees("#map-note", "Only the matches are drawn")
	b.press("Enter")
	b.sees("#title", last.String())
}

func testLimits(t *testing.T, b *browser) {
	w := ecs.NewWorld(testgame.Schema)
	for i := range 30 {
		tower := spawn(t, w, testgame.KindTower, float32(i), 0)
		ecs.Get[testgame.Side](w, tower).Team = uint8(i)
	}
	loop := ecs.NewLoop(w)
	b.open(newInspector(t, loop, w, inspect.Config{Ground: func(*ecs.World) iter.Seq[[3]mgl32.Vec3] {
		return slices.Values(make([][3]mgl32.Vec3, 200_001))
	}}), loop.Run)
	b.sees("#legend", "and 6 more")
	b.sees("#map-note", "only part of it is drawn")
	b.Screenshot("limits")
}

func testTuning(t *testing.T, b *browser) {
	d := newDesk(t)
	must(t, d.tryStart())
	w := d.world()
	_, err := w.Spawn(yard.KindKnight)
	must(t, err)
	loop := ecs.NewLoop(w)
	loop.AfterStep(func() { d.tuner.Apply(w) })
	b.open(newInspector(t, loop, w, inspect.Config{Tuner: d.tuner}), loop.Run)
	b.click(".row", "Knight")
	b.Await(`[...document.querySelectorAll('summary')].map(summary => summary.title)`, "Raider has `quotes`")
	d.edit("kinds.yaml", "speed: 2", "speed: 2.5")
	b.Await(fmt.Sprintf("$(%q).value", field("Raider.speed")), "2.5")
	d.edit("kinds.yaml", "speed: 2.5", "speed: <b>fast")
	b.click("#tabs .broken", "Tuning")
	b.sees("#tuning", `expected a number, found "<b>fast"`)
	b.sees("#tuning", "Raider.speed: 2 -> 2.5 for Knight")
	b.Screenshot("tuning")
}
