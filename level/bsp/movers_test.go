package bsp

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/level"
)

// withEntities loads the tiny map with other entities, written as `CLASS key=value ...`, with
// commas for the spaces in values. Those that are funcs or triggers get its box of 40 by 40 by 20.
func withEntities(t *testing.T, entities ...string) *level.Level {
	t.Helper()
	return load(t, entityFile(entities))
}

func entityFile(entities []string) *file {
	f := tiny()
	f.models[1].Faces = run{0, 1}
	f.entities = nil
	for _, e := range entities {
		words := strings.Fields("classname=" + e)
		if strings.HasPrefix(e, "func_") || strings.HasPrefix(e, "trigger_") {
			words = append(words, "model=*1")
		}
		f.entities = append(f.entities, '{')
		for _, word := range words {
			key, value, _ := strings.Cut(word, "=")
			f.entities = fmt.Appendf(f.entities, "%q %q ", key, strings.ReplaceAll(value, ",", " "))
		}
		f.entities = append(f.entities, '}')
	}
	return f
}

func TestKeysOfMovers(t *testing.T) {
	const ms = time.Millisecond
	middle := vec{20, 20, 10}
	moved := func(way vec, travel time.Duration) []level.Waypoint { return between(middle, middle.Add(way), travel) }
	turned := func(angles vec, travel time.Duration) []level.Waypoint {
		return []level.Waypoint{{Travel: travel}, {Angles: angles, Travel: travel}}
	}
	door := func(route []level.Waypoint) level.Mover {
		return level.Mover{Route: route, Activation: level.ByApproach | level.ByDamage, Reach: doorReach, Stay: 2000 * ms, Damage: 40}
	}
	for entity, want := range map[string]level.Mover{
		"func_door":                          door(moved(vec{32, 0, 0}, 320*ms)),
		"func_door angle=270 lip=0 speed=20": door(moved(vec{0, -40, 0}, 2000*ms)),
		"func_door angle=-1 speed=0":         door(moved(vec{0, 0, 12}, 120*ms)),
		"func_door angles=90,0,0":            door(moved(vec{0, 0, -12}, 120*ms)),
		"func_door angle=-2 spawnflags=1":    door(between(vec{20, 20, -2}, middle, 120*ms)),
		"func_door spawnflags=4 dmg=9 wait=-1 health=5": {
			Route: moved(vec{32, 0, 0}, 320*ms), Activation: level.ByDamage, Reach: doorReach, Stay: -time.Second, Blocking: level.Wait, Damage: 90,
		},
		"func_door_rotating": door(turned(vec{90, 0, 0}, 900*ms)),
		"func_door_rotating rotatorAngle=45 spawnflags=40": door(turned(vec{0, 0, -45}, 450*ms)),
		"func_door_rotating distance=50 spawnflags=128":    door(turned(vec{0, -50, 0}, 500*ms)),
		"func_button angle=180": {
			Kind: level.Button, Route: moved(vec{-36, 0, 0}, 900*ms), Activation: level.ByTouch | level.ByStanding, Stay: time.Second,
		},
		"func_button health=1 wait=-1": {Kind: level.Button, Route: moved(vec{36, 0, 0}, 900*ms), Activation: level.ByDamage},
		"func_plat height=300 origin=0,0,300": {
			Kind: level.Lift, Route: moved(vec{0, 0, 300}, 2000*ms), Activation: level.ByStanding, Stay: time.Second, Damage: 40,
		},
		"func_plat lip=5": {
			Kind: level.Lift, Route: between(vec{20, 20, -5}, middle, 100*ms), Activation: level.ByStanding, Stay: time.Second, Damage: 40,
		},
		"func_rotating origin=1,2,3 speed=-30 spawnflags=4": {
			Kind: level.Train, Route: []level.Waypoint{{Position: vec{1, 2, 3}}}, Spin: vec{0, 0, -30}, Blocking: level.Wait, Damage: 40,
		},
		"func_bobbing spawnflags=2 phase=0.5": {
			Kind: level.Train, Route: between(vec{20, -12, 10}, vec{20, 52, 10}, 2000*ms), Ease: true, Phase: 3000 * ms, Blocking: level.Crush,
		},
	} {
		m := withEntities(t, entity).Movers()[0]
		got := level.Mover{
			Kind: m.Kind, Route: m.Route, Ease: m.Ease, Ending: m.Ending, Spin: m.Spin, Phase: m.Phase,
			Activation: m.Activation, Reach: m.Reach, Stay: m.Stay, Blocking: m.Blocking, Damage: m.Damage,
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives\n%+v, want\n%+v", entity, got, want)
		}
	}
}

func TestALongerPendulumIsSlower(t *testing.T) {
	f := entityFile([]string{"func_pendulum angle=90 speed=20"})
	f.models[1].Bounds.Min[2] = -1200
	m := load(t, f).Movers()[0]
	// A rod of 1,200 under a gravity of 800 has a period of 2π seconds.
	if m.Route[0].Angles != (vec{90, 0, -20}) || m.Route[1].Angles != (vec{90, 0, 20}) || m.Route[0].Travel.Milliseconds() != 3141 || !m.Ease {
		t.Errorf("got %+v", m.Route)
	}
}

func TestAMoverKeepsItsShapeAndLightmap(t *testing.T) {
	l := withEntities(t, "func_door origin=-200,-200,0")
	m := &l.Movers()[0]
	pose := m.Route[0].Pose()
	hit := m.Trace(pose, level.Box{}, vec{-180, -180, 100}, vec{-180, -180, -100}, level.Solid)
	if hit.Position.Sub(vec{-180, -180, 20}).Len() > 0.01 {
		t.Errorf("a ray stops at %v", hit.Position)
	}
	if s := m.Surfaces; len(s) != 1 || s[0].Lightmap != 0 || pose.ToWorld(s[0].Vertices[1].Position) != (vec{-190, -200, 0}) {
		t.Errorf("its surfaces are %+v", s)
	}
	if len(l.Surfaces()) != 2 {
		t.Errorf("the level has %d surfaces of its own", len(l.Surfaces()))
	}
}

func TestPathsOfTrains(t *testing.T) {
	long := []string{}
	for i := range level.MaxWaypoints + 1 {
		long = append(long, fmt.Sprintf("path_corner targetname=c%d target=c%d", i, i+1))
	}
	for _, c := range []struct {
		corners []string
		want    string
	}{
		{[]string{"path_corner targetname=c0 target=B wait=2", "path_corner targetname=b target=C0 origin=100,0,0 speed=25"}, "loop 20 2s 2s, 120 0s 4s,"},
		{[]string{"path_corner targetname=c0 target=b wait=-1", "path_corner targetname=b origin=50,0,0"}, "stop 20 0s 1s, 70 0s 1s,"},
		{[]string{"path_corner targetname=c0 target=b", "path_corner targetname=b target=b origin=50,0,0"}, "loop 70 0s 0s, warned"},
		{long, "stop 20 0s 0s, warned"},
	} {
		l := withEntities(t, append(c.corners, "func_train target=c0 speed=50 origin=7,7,7")...)
		m := l.Movers()[0]
		got := map[level.Ending]string{level.Loop: "loop", level.Stop: "stop"}[m.Ending]
		for _, w := range m.Route {
			got += fmt.Sprintf(" %v %v %v,", w.Position.X(), w.Wait, w.Travel)
		}
		if got += strings.Repeat(" warned", len(l.Warnings())); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestTargetsReachMoversThroughRelays(t *testing.T) {
	l := withEntities(t,
		"func_door targetname=Gate team=pair", "func_door team=pair", "func_plat targetname=gate",
		"func_button target=relay", "func_bobbing targetname=gate",
		"func_door targetname=a target=b", "func_plat targetname=b target=a",
		"target_relay targetname=relay target=later", "target_relay targetname=later target=relay",
		"target_delay targetname=later target=gate", "trigger_multiple target=GATE")
	m := l.Movers()
	if want := []int{0, 2}; !slices.Equal(m[3].Activates, want) || !slices.Equal(l.Triggers()[0].Activates, want) {
		t.Errorf("the button starts %v, and the trigger %v", m[3].Activates, l.Triggers()[0].Activates)
	}
	if m[0].Group == 0 || m[1].Group != m[0].Group || m[2].Group != 0 || m[0].Activation|m[1].Activation|m[2].Activation != 0 {
		t.Errorf("the team and the lift are %+v", m[:3])
	}
	if m[5].Activation != level.ByApproach || m[6].Activation != level.ByStanding {
		t.Errorf("two that start only each other have the activations %v and %v", m[5].Activation, m[6].Activation)
	}
	want := []string{
		`a target_delay starts movers at once: "relay" (1)`,
		`movers that no trigger or button starts are started by players who come to them: "a" (1), "b" (1)`,
	}
	if !slices.Equal(l.Warnings(), want) {
		t.Errorf("got %q", l.Warnings())
	}
}

func TestExtremeKeysGiveARouteOrAnError(t *testing.T) {
	for _, class := range []string{"door", "door_rotating", "button", "plat", "train", "rotating", "bobbing", "pendulum"} {
		for _, value := range []string{"0", "1e-40", "-1e9", "1e9", "NaN"} {
			entity := "func_" + class
			for _, key := range []string{"speed", "wait", "phase", "dmg", "angle", "distance", "spawnflags"} {
				entity += " " + key + "=" + value
			}
			m := withEntities(t, "worldspawn gravity=0", entity).Movers()[0]
			if m.Phase < 0 || m.Phase > 2*longestLeg || m.Route[0].Travel > longestLeg {
				t.Errorf("%s gives %+v", entity, m)
			}
		}
	}
	if _, err := Parse("far", entityFile([]string{"func_plat height=1e9 origin=0,0,-1e9"}).encode(t)); err == nil {
		t.Error("a lift that leaves the range of coordinates loads")
	}
}

func TestATangleOfRelaysIsRefused(t *testing.T) {
	entities := slices.Repeat([]string{"trigger_multiple target=a", "target_relay targetname=a target=a"}, 400)
	if _, err := Parse("tangle", entityFile(entities).encode(t)); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v", err)
	}
}
