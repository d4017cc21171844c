package ecs

// KindOf returns an entity's kind, or [NoKind] if it has none or is despawned.
func (w *World) KindOf(e Entity) Kind {
	if s := w.slotOf(e); s != nil {
		return w.shapes[s.shape].kind.id
	}
	return NoKind
}

// Kinds lists every kind, imported ones first and then as declared.
func (w *World) Kinds() []Kind {
	kinds := make([]Kind, len(w.kinds))
	for i, k := range w.kinds {
		kinds[i] = k.id
	}
	return kinds
}

// KindsWith lists the kinds that have a T, in the order of [World.Kinds].
func KindsWith[T any](w *World) (kinds []Kind) {
	for _, k := range w.kinds {
		if OfKind[T](w, k.id) != nil {
			kinds = append(kinds, k.id)
		}
	}
	return kinds
}

// OfKind returns the T that a kind's entities start with, or nil if they have
// none. Open parameters are zero. The value is the world's own: only read it.
func OfKind[T any](w *World, kind Kind) *T {
	k := w.byKind.get(uint64(kind))
	c := w.byType.get(keyOf[T]())
	if k == nil || c == nil || !k.shape.table.mask.has(c.id) {
		return nil
	}
	return pointerTo[T](k.shape.template, k.shape.table.offsets[c.id])
}

// KindName returns a kind's name as in the YAML, or "" if the world has no such kind.
func (w *World) KindName(kind Kind) string {
	if k := w.byKind.get(uint64(kind)); k != nil {
		return k.name
	}
	return ""
}

// KindExtends returns the kind that one extends, or [NoKind]. A client can so draw a kind that only its server knows.
func (w *World) KindExtends(kind Kind) Kind {
	if k := w.model.Kind(uint32(kind)); k != nil {
		return Kind(k.Extends)
	}
	return NoKind
}

// KindNamed finds a kind by its name, such as "Turret" or "game.Turret". As in
// the YAML, a package's own name hides an imported one.
func (w *World) KindNamed(name string) (Kind, bool) {
	for i := len(w.kinds) - 1; i >= 0; i-- {
		if k := w.kinds[i]; k.name == name || k.qualified == name {
			return k.id, true
		}
	}
	return NoKind, false
}
