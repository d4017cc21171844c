package interest

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

func TestWhatAViewerMayKnow(t *testing.T) {
	v := &Viewer{Viewpoint: Viewpoint{Team: 1, Radius: 100, Placed: true, Ranged: true}}
	at := func(x float64, scope Scope, team int) Subject {
		return Subject{Position: mgl32.Vec3{float32(x), 0, 0}, Placed: true, Scope: scope, Team: team}
	}
	const tested = IfFilter | IfLineOfSight
	for name, c := range map[string]struct {
		subject Subject
		access  Access
		level   layout.Level
	}{
		"near":           {at(100, Nearby, 0), tested, layout.Public},
		"in the margin":  {at(105, Nearby, 1), tested | IfInView, layout.Team},
		"far":            {at(111, Nearby, 1), Denied, layout.Team},
		"nowhere":        {at(math.NaN(), Nearby, 2), Denied, layout.Public},
		"with no place":  {Subject{Scope: Nearby}, IfFilter, layout.Public},
		"always":         {at(1e6, Always, 2), IfFilter, layout.Public},
		"a teammate":     {at(1e6, Teammates|Nearby, 1), Granted, layout.Team},
		"an enemy":       {at(0, Teammates, 2), Denied, layout.Public},
		"another's":      {Subject{Scope: OwnerOnly, Owner: &Viewer{}, Team: 1}, Denied, layout.Team},
		"its own":        {Subject{Scope: OwnerOnly, Owner: v}, Granted, layout.Owner},
		"unknown scopes": {at(0, 1<<6, 1), Denied, layout.Team},
	} {
		if access, level := Decide(v, &c.subject); access != c.access || level != c.level {
			t.Errorf("%s: access %b at level %d, want %b at %d", name, access, level, c.access, c.level)
		}
		for to, hears := range map[ecs.Audience]bool{
			ecs.Everyone: true, ecs.Viewers: c.access != Denied, ecs.Teammates: c.level >= layout.Team, ecs.Owner: c.level == layout.Owner,
		} {
			if got := Hears(v, &c.subject, to) != Denied; got != hears {
				t.Errorf("%s: it hears an event for the audience %d: %v", name, to, got)
			}
		}
	}
	if _, level := Decide(&Viewer{}, &Subject{Scope: Nearby}); level != layout.Public {
		t.Error("having no team counts as a team")
	}
}
