package layout

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// mirrorShape is what an entity of one of the server's shapes has in the mirror.
type mirrorShape struct {
	kind       ecs.Kind
	components []int
}

// mirrorShape takes the mirror's kind, and makes the same additions and removals. Whatever
// a component requires in the client's version comes with it, since the client's code relies on that.
func (a *Adapter) mirrorShape(s *Shape) *mirrorShape {
	if s.mirrored != nil {
		return s.mirrored
	}
	m := &mirrorShape{}
	mirror := a.down.New
	var members []int
	if _, known := a.down.Kind(uint32(s.Kind)); known != nil {
		m.kind = ecs.Kind(known.ID)
		members = slices.Clone(known.Components)
	}
	if s.KindIndex == Resources {
		members = a.Own.kinds[Resources].Components
	}
	for _, id := range s.Toggled {
		if own := a.down.Components[id].New; own != nil && !s.Has(id) {
			members = slices.DeleteFunc(members, func(member int) bool { return member == own.ID })
		}
	}
	for _, id := range s.Toggled {
		if own := a.down.Components[id].New; own != nil && s.Has(id) {
			members = append(members, own.ID)
			for _, t := range a.targets[id] {
				members = append(members, t.component)
			}
		}
	}
	for _, id := range members {
		m.components = append(append(m.components, id), mirror.Components[id].Requires...)
	}
	slices.Sort(m.components)
	m.components = slices.Compact(m.components)
	s.mirrored = m
	return m
}

// serverShape reverses mirrorShape, for an entity that the client has spawned.
func (a *Adapter) serverShape(kind ecs.Kind, components []int) (ecs.Kind, []int) {
	own, server := a.up.Kind(uint32(kind))
	var members []int
	for id, c := range a.down.Components {
		has := server.Has(id)
		if c.New != nil && slices.Contains(components, c.New.ID) != (server != nil && own.Has(c.New.ID)) {
			has = slices.Contains(components, c.New.ID)
		}
		if has {
			members = append(members, id)
		}
	}
	if server == nil {
		return ecs.NoKind, members
	}
	return ecs.Kind(server.ID), members
}
