package stored

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// Members returns today's ids of an entity's components, with those that its
// kind has gained and without those that it has lost. The kind must not be gone.
func (m *Mapping) Members(kind ecs.Kind, components []int) (members []int) {
	var had, has []int // the kind's, by today's ids
	if old, now := m.Kind(kind); old != nil {
		had, has = m.todays(old.Components), now.Components
	}
	for _, id := range m.todays(components) {
		if slices.Contains(has, id) || !slices.Contains(had, id) {
			members = append(members, id)
		}
	}
	for _, id := range has {
		if !slices.Contains(had, id) {
			members = append(members, id)
		}
	}
	return members
}

// todays returns the ids of those of the old schema's components that are not gone.
func (m *Mapping) todays(old []int) (ids []int) {
	for _, id := range old {
		if id < len(m.Components) && m.Components[id].New != nil {
			ids = append(ids, m.Components[id].ID)
		}
	}
	return ids
}
