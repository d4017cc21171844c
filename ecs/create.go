package ecs

// create makes the staged entities, and then starts them in order. One that was
// despawned while it waited is never made.
func (w *World) create(batch []spawn) {
	notify := len(w.observers) > 0
	for rest := batch; len(rest) > 0; {
		var t *table
		count := 1
		if staged := rest[0]; staged.entity == None {
			t = w.groups[staged.at].table
			w.createGroup(w.groups[staged.at])
		} else if s := w.slotOf(staged.entity); s != nil {
			t = w.shapes[s.shape].table
			count = w.createRun(t, s.shape, rest)
		}
		notify = notify || t != nil && t.creates
		rest = rest[count:]
	}
	if notify {
		w.startAll(batch)
	}
}

// createRun gives rows to the first of the spawns, and to those that follow it, are alive and have its shape.
// It returns how many those are.
func (w *World) createRun(t *table, shape uint32, spawns []spawn) (count int) {
	const cachedRows = 256 // each column reads the staged rows again
	w.reserve(t, 1)
	slots := w.slots
	entities := t.entities
	first := uint32(len(entities))
	for _, staged := range spawns[:min(len(spawns), cap(entities)-len(entities), cachedRows)] {
		s := &slots[staged.entity.Index()]
		if s.generation == 0 || s.shape != shape {
			break
		}
		s.table = t.id
		s.row = uint32(len(entities))
		entities = append(entities, staged.entity)
	}
	count = len(entities) - len(t.entities)
	t.entities = entities
	t.noteNewRows(count)
	for i := range t.cells {
		c := &t.cells[i]
		gather(c.at(first), w.staging[c.offset:], spawns[:count], c.size)
	}
	return count
}

// gather copies one component of each spawn to a column.
func gather(column pointer, staging []byte, spawns []spawn, size uintptr) {
	for i, staged := range spawns {
		copyValue(rowOf(column, uint32(i), size), untyped(&staging[staged.at]), size)
	}
}

func (t *table) noteNewRows(count int) {
	t.version++
	if t.creates {
		t.unstarted += count
		t.noteWritten(t.entities[len(t.entities)-count:]...)
	}
}

// createGroup gives rows to those of a group's entities that are still alive.
func (w *World) createGroup(g spawnGroup) {
	t := g.table
	w.reserve(t, len(g.entities))
	for first := 0; first < len(g.entities); {
		row := uint32(len(t.entities))
		added := w.addLivingRows(t, g.entities[first:])
		if added == 0 {
			first++
			continue
		}
		for _, c := range t.cells {
			size := c.size * uintptr(added)
			copy(bytesAt(c.at(row), size), bytesAt(rowOf(g.column(c.component), uint32(first), c.size), size))
		}
		first += added
	}
}

// addLivingRows is [World.addRow] for entities up to the first that is despawned, in a table that has room.
func (w *World) addLivingRows(t *table, entities []Entity) (added int) {
	slots := w.slots
	first := len(t.entities)
	for _, e := range entities {
		s := &slots[e.Index()]
		if s.generation == 0 {
			break
		}
		s.table = t.id
		s.row = uint32(first + added)
		added++
	}
	t.entities = append(t.entities, entities[:added]...)
	t.noteNewRows(added)
	return added
}

func (w *World) startAll(batch []spawn) {
	w.starting = true
	for _, staged := range batch {
		if staged.entity != None {
			w.start(staged.entity)
			continue
		}
		for _, e := range w.groups[staged.at].entities {
			w.start(e)
		}
	}
	w.starting = false
}

// start also starts an entity that an earlier hook despawned, since that one
// exists and will be removed.
func (w *World) start(e Entity) {
	if t := w.tables[w.slots[e.Index()].table]; t.id != nowhere {
		t.unstarted = max(t.unstarted-1, 0)
		w.observeSpawn(e)
		w.created(e, t, &mask{})
	}
}
