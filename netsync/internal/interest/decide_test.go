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
	at := func(x float64, scope Scope, team int) subject {
		return subject{Position: mgl32.Vec3{float32(x), 0, 0}, Placed: true, Scope: scope, Team: team}
	}
	const tested = ifFilter | ifLineOfSight
	for name, c := range map[string]struct {
		subject subject
		access  visibility
		level   layout.Level
	}{
		"near":           {at(100, Nearby, 0), tested, layout.Public},
		"in the margin":  {at(105, Nearby, 1), tested | ifInView, layout.Team},
		"far":            {at(111, Nearby, 1), denied, layout.Team},
		"nowhere":        {at(math.NaN(), Nearby, 2), denied, layout.Public},
		"with no place":  {subject{Scope: Nearby}, ifFilter, layout.Public},
		"always":         {at(1e6, Always, 2), ifFilter, layout.Public},
		"a teammate":     {at(1e6, Teammates|Nearby, 1), granted, layout.Team},
		"an enemy":       {at(0, Teammates, 2), denied, layout.Public},
		"another's":      {subject{Scope: OwnerOnly, Owner: &Viewer{}, Team: 1}, denied, layout.Team},
		"its own":        {subject{Scope: OwnerOnly, Owner: v}, granted, layout.Owner},
		"unknown scopes": {at(0, 1<<6, 1), denied, layout.Team},
	} {
		if access, level := decide(v, &c.subject); access != c.access || level != c.level {
			t.Errorf("%s: access %b at level %d, want %b at %d", name, access, level, c.access, c.level)
		}
		for to, want := range map[ecs.Audience]bool{
			ecs.Everyone: true, ecs.Viewers: c.access != denied, ecs.Teammates: c.level >= layout.Team, ecs.Owner: c.level == layout.Owner,
		} {
			if got := hears(v, &c.subject, to) != denied; got != want {
				t.Errorf("%s: it hears an event for the audience %d: %v", name, to, got)
			}
		}
	}
	if _, level := decide(&Viewer{}, &subject{Scope: Nearby}); level != layout.Public {
		t.Error("having no team counts as a team")
	}
}
