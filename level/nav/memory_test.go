package nav

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/level"
)

const obstacleCourse = hall + `
boxes: [{min: [150u, 0, 0], max: [250u, 200u, 36u]}, {min: [500u, 0, 0], max: [800u, 200u, 200u]}]
triggers: [{min: [350u, 60u, 0], max: [420u, 140u, 8u], launchTo: [540u, 100u, 320u]}]`

func TestResumedFollowerSteersTheSame(t *testing.T) {
	g := course(t, obstacleCourse, 32, soldier(32))
	r := runner{level: g.level, body: g.body, Motion: Motion{Position: g.settle(vec{40, 100, 30})}}
	path, _ := g.Path(r.Position, vec{750, 100, 230})
	if moves := movesOf(path); moves != "walk jump walk drop walk launch walk" {
		t.Fatal("the path goes:", moves)
	}
	var memory Memory
	var resumed Follower
	unbroken := g.Follow(path)
	unbroken.Store(&memory)
	for r.findGround(); ; {
		resumed.Resume(g, &memory)
		got, want := resumed.Steer(r.Motion, stepSeconds), unbroken.Steer(r.Motion, stepSeconds)
		if got != want || want.Status == Lost {
			t.Fatalf("at %v: %v, want %v", r.Position, got, want)
		}
		if resumed.Store(&memory); got.Status == Arrived {
			break
		}
		r.step(got)
	}
	if n := testing.AllocsPerRun(10, func() { resumed.Resume(g, &memory); resumed.Store(&memory) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestPathThatIsCutShortEndsLost(t *testing.T) {
	g := course(t, hall, 32, soldier(32))
	at := g.settle(vec{40, 100, 30})
	for length, want := range map[int]Status{0: Arrived, rememberedWaypoints: Arrived, rememberedWaypoints + 1: Lost} {
		var memory Memory
		var f Follower
		g.Follow(slices.Repeat([]Waypoint{{Position: at}}, length)).Store(&memory)
		f.Resume(g, &memory)
		if got := f.Steer(Motion{Position: at, Grounded: true}, stepSeconds).Status; got != want {
			t.Errorf("%d waypoints end in %v, want %v", length, got, want)
		}
	}
}

// The words are those that the last release stored.
func TestAnOlderMemoryResumes(t *testing.T) {
	g := course(t, obstacleCourse, 32, soldier(32))
	r := runner{level: g.level, body: g.body, Motion: Motion{Position: g.settle(vec{40, 100, 30})}}
	memory := Memory{
		8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
		0x42340000, 0x42d20000, 0x41c0036b, 0x0,
		0x43070000, 0x42d20000, 0x41c0036b, 0x0,
		0x43250000, 0x42d20000, 0x427001b6, 0x2,
		0x437f0000, 0x42d20000, 0x427001b6, 0x40,
		0x43960000, 0x42d20000, 0x41c0036b, 0x1,
		0x43ac8000, 0x42d20000, 0x41c0036b, 0xc0,
		0x44160000, 0x42d20000, 0x4360006d, 0x3,
		0x443b8000, 0x42d20000, 0x4360006d, 0x0,
	}
	var f Follower
	f.Resume(g, &memory)
	if moves := movesOf(f.Remaining()); moves != "walk jump walk drop walk launch walk" {
		t.Fatal("the path goes:", moves)
	}
	if err := r.follow(g, f.Remaining()); err != nil {
		t.Error(err)
	}
}

func FuzzMemory(f *testing.F) {
	g := course(f, obstacleCourse+"\nmovers: [{kind: lift, min: [20u, 60u, 0], max: [100u, 140u, 8u], move: [0, 0, 100u]}, "+
		"{kind: button, min: [120u, 0, 20u], max: [140u, 8u, 40u], move: -y}]", 32, soldier(32))
	movers := newWalker(f, g, vec{300, 100, 30}).movers
	for details := range uint32(64) {
		for _, number := range []uint32{0, 127 << stopShift, 1 << moverShift, 2 << moverShift} {
			seed, _ := binary.Append(nil, binary.LittleEndian, Memory{atCount: 2, headerLen + 3: details | number, headerLen + 7: details | number})
			f.Add(seed)
		}
	}
	f.Add(slices.Repeat([]byte{0xff}, 4*MemoryLen))
	f.Add(slices.Repeat([]byte{0x83, 0, 0, 0}, MemoryLen))
	f.Fuzz(func(t *testing.T, data []byte) {
		var memory Memory
		if _, err := binary.Decode(append(data, make([]byte, 4*MemoryLen)...), binary.LittleEndian, memory[:]); err != nil {
			t.Fatal(err)
		}
		var follower Follower
		follower.Resume(g, &memory)
		follower.Steer(Motion{Position: vec{40, 100, 24}, Grounded: true}, stepSeconds)
		follower.Steer(Motion{Position: vec{40, 100, 32}, Grounded: true, Movers: movers}, stepSeconds)
		follower.Store(&memory)
	})
}

func TestPathsGoRoundObstacles(t *testing.T) {
	g := course(t, hall, 32, soldier(32))
	from, to := vec{40, 100, 30}, vec{750, 100, 30}
	crosses := func(goal vec, obstacle level.Box) bool {
		path, ok := g.Path(from, goal, obstacle)
		if !ok {
			t.Fatal("no path past", obstacle)
		}
		for i := 1; i < len(path); i++ {
			for share := float32(0); share <= 1; share += 1.0 / 256 {
				at := path[i-1].Position.Mul(1 - share).Add(path[i].Position.Mul(share))
				if g.body.Box.Translate(at).Overlaps(obstacle) {
					return true
				}
			}
		}
		return false
	}
	hut := level.Box{Min: vec{350, 50, 0}, Max: vec{450, 150, 60}}
	if crosses(to, hut) || crosses(hut.Center(), hut) {
		t.Error("a path touches the hut")
	}
	if !crosses(to, level.Box{Min: vec{350, 50, 0}, Max: vec{450, 150, 10}}) {
		t.Error("a path avoids what the body can step onto")
	}
	if !crosses(to, level.Box{Min: vec{350, 0, 0}, Max: vec{450, 200, 60}}) {
		t.Error("a path avoids a wall across the hall")
	}
}

func TestStraight(t *testing.T) {
	for _, c := range []struct {
		name, text string
		to         vec
		want       bool
	}{
		{"flat", hall, vec{700, 50, 24}, true},
		{"to a point in the air", hall, vec{700, 50, 200}, true},
		{"step", ledge("18u"), vec{700, 50, 42}, true},
		{"ledge", ledge("36u"), vec{700, 50, 60}, false},
		{"wall", hall, vec{900, 50, 24}, false},
		{"under a bridge", hall + "boxes: [{min: [600u, 0, 100u], max: [800u, 200u, 110u]}]", vec{700, 50, 134}, false},
		{"lava", hall + "boxes: [{min: [300u, 0, 0], max: [400u, 200u, 10u], contents: lava}]", vec{700, 50, 24}, false},
	} {
		if got := course(t, c.text, 32, soldier(32)).Straight(vec{40, 100, 24}, c.to); got != c.want {
			t.Errorf("%s: %v", c.name, got)
		}
	}
}
