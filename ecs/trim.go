package ecs

// burst remembers when the lists of deferred changes were last both large and well used.
type burst struct {
	seen bool
	tick int64
}

// deferredBytes estimates how much of their memory the lists use, and how much they have.
func (d *deferred) deferredBytes() (used, held int) {
	add := func(length, capacity, size int) {
		used += length * size
		held += capacity * size
	}
	add(len(d.staging), cap(d.staging), 1)
	add(len(d.spawns), cap(d.spawns), sizeOf[spawn]())
	add(len(d.changes), cap(d.changes), sizeOf[change]())
	add(len(d.givenFields), cap(d.givenFields), sizeOf[fieldRef]())
	add(len(d.queued), cap(d.queued), sizeOf[queuedSend]())
	add(len(d.dying), cap(d.dying), sizeOf[Entity]())
	add(len(d.groups), cap(d.groups), sizeOf[spawnGroup]())
	add(len(d.groupEntities), cap(d.groupEntities), sizeOf[Entity]())
	add(len(d.groupColumns), cap(d.groupColumns), 1)
	return used, held
}

// trimDeferred frees large lists unless a recent tick needed them too. So a world that was filled
// in one batch does not hold that memory for ever, and one that is always busy allocates nothing.
// Nothing in the lists may still be waiting.
func (w *World) trimDeferred() {
	used, held := w.deferredBytes()
	if held <= keptDeferredBytes {
		return
	}
	recent := w.burst.seen && uint64(w.tick-w.burst.tick) <= burstTicks
	if used > held/8 {
		w.burst = burst{seen: true, tick: w.tick}
	}
	if !recent {
		w.deferred = deferred{future: map[Entity]*shape{}}
	}
}
