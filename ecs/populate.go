package ecs

// postponedHooks lists the components whose [OnAdd] hooks wait for the end of [Raw.Populate].
type postponedHooks struct {
	active     bool
	order      []Entity
	components map[Entity]mask
}

// Populate runs fill, in which changes take effect as usual, and only then the
// [OnAdd] hooks of all that it created or added, so that they see the values that
// it set. A component that came and went within fill runs neither those nor its
// [OnRemove] hooks.
func (r Raw) Populate(fill func()) {
	w := r.w
	w.mustBeSerial()
	if w.postponed.active {
		fill()
		return
	}
	w.postponed.active = true
	defer func() {
		w.postponed.active = false
	}()
	fill()
	if len(w.postponed.order) > 0 {
		w.Batch(w.runPostponedHooks)
	}
}

func (p *postponedHooks) add(e Entity, c *component) {
	waiting, listed := p.components[e]
	if !listed {
		p.order = append(p.order, e)
	}
	waiting.add(c.id)
	p.components[e] = waiting
}

// take reports whether a component's hooks were waiting, and ends the wait.
func (p *postponedHooks) take(e Entity, c *component) bool {
	if len(p.components) == 0 {
		return false
	}
	waiting := p.components[e]
	if !waiting.has(c.id) {
		return false
	}
	waiting.remove(c.id)
	p.components[e] = waiting
	return true
}

// runPostponedHooks, like [World.start], includes an entity that an earlier hook despawned.
func (w *World) runPostponedHooks() {
	p := &w.postponed
	p.active = false // what the hooks add has its values already
	for _, e := range p.order {
		if _, exists := p.components[e]; !exists {
			continue
		}
		s := w.slots[e.Index()]
		t := w.tables[s.table]
		for _, c := range t.components {
			if !p.take(e, c) {
				continue
			}
			for _, hook := range c.onCreate[c.ownCreate:] {
				hook(t.at(c, s.row), Context{w, e})
			}
		}
		delete(p.components, e)
	}
	p.order = p.order[:0]
}
