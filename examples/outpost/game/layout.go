package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
)

// maxDrop is how far a map's building may be from its surface.
const maxDrop = 4096

// LayoutKind returns the building that a map's layout calls name, if there is one.
func LayoutKind(w *ecs.World, name string) (ecs.Kind, bool) {
	for _, kind := range ecs.KindsWith[Structure](w) {
		if strings.EqualFold(ecs.OfKind[Structure](w, kind).Layout.String(), name) {
			return kind, true
		}
	}
	return ecs.NoKind, false
}

// MapWarnings returns a line for each part of a map that a match on it lacks:
// what the level leaves out, and the buildings that [NewWorld] does not place.
func MapWarnings(w *ecs.World, m *maps.Map) []string {
	warnings := slices.Concat(m.Level.Warnings(), m.Warnings)
	for _, line := range m.Skipped {
		warnings = append(warnings, "a line of the layout was skipped: "+line)
	}
	for _, p := range m.Layout {
		if _, _, err := findSurface(w, m.Level, p); err != nil {
			warnings = append(warnings, fmt.Sprintf("the %.64q at %v is left out: %v", p.Name, p.Position, err))
		}
	}
	return warnings
}

// findSurface drops one of a map's buildings, or says why it cannot stand.
func findSurface(w *ecs.World, l *level.Level, p maps.Placement) (ecs.Kind, level.Hit, error) {
	kind, known := LayoutKind(w, p.Name)
	if !known {
		return kind, level.Hit{}, errors.New("no building has this layout name")
	}
	box := ecs.OfKind[components.Body](w, kind).Box()
	from, _ := l.Unstick(box, p.Position, detmath.Len(box.Size())/2, level.BlocksBodies)
	hit := l.Trace(box, from, from.Sub(detmath.Scale(p.Normal, maxDrop)), level.BlocksBodies)
	switch {
	case hit.StartSolid:
		return kind, hit, errors.New("it has no room")
	case !hit.Blocked:
		return kind, hit, fmt.Errorf("it has no surface within %d units", maxDrop)
	case l.InMoversWay(box.Translate(from).Union(box.Translate(hit.Position))):
		return kind, hit, errors.New("it is on a mover, or in its way")
	}
	return kind, hit, nil
}

// place spawns the buildings of a map that can stand. [MapWarnings] names the others.
func place(w *ecs.World, m *maps.Map) error {
	for _, p := range m.Layout {
		kind, hit, err := findSurface(w, m.Level, p)
		if err != nil {
			continue
		}
		at := components.TransformValues{Position: ecs.Some(hit.Position), Up: ecs.Some(hit.Normal), Yaw: ecs.Some(p.Yaw)}
		if _, err := w.Spawn(kind, at.Apply); err != nil {
			return err
		}
	}
	return nil
}
