package ecs

// Latest is [Get] that also finds an entity whose spawn or despawn has yet to
// take effect. It is for replication, which must know who sees such a one.
func Latest[T any](w *World, e Entity) *T {
	if value := Get[T](w, e); value != nil {
		return value
	}
	s := w.latestSlot(e)
	c := w.byType.get(keyOf[T]())
	if s == nil || c == nil {
		return nil
	}
	t := w.shapes[s.shape].table
	switch {
	case !t.mask.has(c.id):
		return nil
	case s.table == nowhere:
		return pointerTo[T](w.staging, w.spawns[s.row].row+t.offsets[c.id])
	}
	return typed[T](t.at(c, s.row))
}

// LatestKind returns the kind of an entity that [Latest] finds, or false.
func (r Raw) LatestKind(e Entity) (Kind, bool) {
	if s := r.w.latestSlot(e); s != nil {
		return r.w.shapes[s.shape].kind.id, true
	}
	return NoKind, false
}

// latestSlot returns an entity's slot while it has a row, in a table or in staging.
func (w *World) latestSlot(e Entity) *slot {
	if e == None || e.Index() >= len(w.slots) {
		return nil
	}
	s := &w.slots[e.Index()]
	row := int(s.row)
	if s.table != nowhere && w.tables[s.table].entities[row] == e || s.table == nowhere && row < len(w.spawns) && w.spawns[row].entity == e {
		return s
	}
	return nil
}
