package ecs

import "slices"

// deferred is what waits for a flush. Hooks may append to it meanwhile.
type deferred struct {
	staging     []byte // rows, each starting at a multiple of 8
	spawns      []spawn
	changes     []change
	givenFields []fieldRef
	future      map[Entity]*shape // only of entities in changes
	queued      []queuedSend
	queuedDepth int // of the one that is being delivered
	dying       []Entity

	groups        []spawnGroup
	groupEntities []Entity // what the groups' handles are cut from
	groupColumns  []byte   // and their columns
}

// spawn is an entity and where its row is in staging, or else [None] and the index of a group.
type spawn struct {
	entity Entity
	at     int
}

// change gives an entity another shape, or else controls one of its thinkers.
type change struct {
	entity Entity
	to     *shape
	row    int
	given  []fieldRef
	timing timing
}

// flush works through the lists in order of precedence, until hooks add no more.
func (w *World) flush() {
	w.holds++
	var spawned, changed, delivered, removed int
	for w.pending {
		switch {
		case spawned < len(w.spawns):
			batch := w.spawns[spawned:]
			spawned = len(w.spawns)
			w.create(batch)
		case changed < len(w.changes):
			changed++
			w.apply(w.changes[changed-1])
		case delivered < len(w.queued):
			delivered++
			l := w.queued[delivered-1]
			w.queuedDepth = l.depth
			l.mailbox.deliver(w, l.to)
			w.queuedDepth = 0
		case removed < len(w.dying):
			removed += w.destroyNext(w.dying[removed:])
		default:
			w.pending = false
		}
	}
	// Clearing the map would cost as much as the largest flush there ever was.
	for i := range w.changes {
		delete(w.future, w.changes[i].entity)
	}
	w.trimDeferred()
	w.staging = w.staging[:0]
	w.spawns = w.spawns[:0]
	w.changes = w.changes[:0]
	w.givenFields = w.givenFields[:0]
	w.queued = w.queued[:0]
	w.dying = w.dying[:0]
	clear(w.groups)
	w.groups = w.groups[:0]
	w.groupEntities = w.groupEntities[:0]
	w.groupColumns = w.groupColumns[:0]
	if w.forgetIsDue() {
		w.forgetUnused()
	}
	w.holds--
}

// created starts an entity's components, but for those that it had.
func (w *World) created(e Entity, t *table, had *mask) {
	w.observe(e)
	if !t.creates {
		return
	}
	row := w.slots[e.Index()].row
	for _, c := range t.components {
		if had.has(c.id) {
			continue
		}
		for _, th := range c.thinkers {
			if th.period != nil {
				w.setTimer(e, timing{thinker: th, mode: declaredPeriod, from: w.thinkingTime()})
			}
		}
		hooks := c.onCreate
		if w.postponed.active && len(hooks) > c.ownCreate {
			w.postponed.add(e, c)
			hooks = hooks[:c.ownCreate]
		}
		for _, hook := range hooks {
			hook(t.at(c, row), Context{w, e})
		}
	}
}

// removing ends an entity's components in reverse order, but for those that it keeps.
func (w *World) removing(e Entity, t *table, keeps *mask) {
	row := w.slots[e.Index()].row
	for _, c := range slices.Backward(t.components) {
		if keeps.has(c.id) {
			continue
		}
		hooks := c.onRemove
		if w.postponed.take(e, c) {
			hooks = hooks[:c.ownRemove]
		}
		if w.skipsOnRemove(c) {
			hooks = hooks[c.ownRemove:]
		}
		for _, hook := range hooks {
			hook(t.at(c, row), Context{w, e})
		}
	}
	for _, c := range t.related {
		if !keeps.has(c.id) {
			c.unindex(e)
		}
	}
	w.stopOtherThinkers(e, keeps)
}

func (w *World) apply(ch change) {
	e := ch.entity
	if !w.Alive(e) {
		return
	}
	if ch.to == nil {
		w.setTimer(e, ch.timing)
		return
	}
	from := w.shapes[w.slots[e.Index()].shape]
	t := ch.to.table
	had := &from.table.mask
	if t != from.table {
		w.removing(e, from.table, &t.mask)
		w.moveRow(e, t)
	}
	s := &w.slots[e.Index()]
	s.shape = ch.to.id
	staged := w.staging[ch.row:]
	for _, c := range t.components {
		switch {
		case !had.has(c.id):
			copy(bytesAt(t.at(c, s.row), c.size), t.cut(staged, c))
		case from.kind != ch.to.kind:
			w.follow(c, t.at(c, s.row), from, ch.to)
		}
	}
	for _, ref := range ch.given {
		if c := ref.component; had.has(c.id) {
			w.copyField(ref, t.at(c, s.row), t.cut(staged, c))
		}
	}
	t.noteWritten(e)
	w.created(e, t, had)
}

func (w *World) copyField(ref fieldRef, to pointer, from []byte) {
	c := ref.component
	if ref.field == allFields {
		copy(bytesAt(to, c.size), from)
		return
	}
	now := c.wordsOf(w.scratchWords[0], to)
	given := c.wordsOf(w.scratchWords[1], startOf(from))
	w.scratchWords[0] = now
	w.scratchWords[1] = given
	copy(c.cutField(now, ref.field), c.cutField(given, ref.field))
	c.unpack(to, now)
}
