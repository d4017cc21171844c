package ecs

// lookup is a small insert-only hash table. It is on the path of every
// Send and Spawn, where a map takes several times as long.
type lookup[V any] struct {
	entries []lookupEntry[V]
	count   int
}

type lookupEntry[V any] struct {
	key   uint64
	value *V
}

func newLookup[V any]() lookup[V] { return lookup[V]{entries: make([]lookupEntry[V], 64)} }

func spread(key uint64) uint64 { return key * 0x9e3779b97f4a7c15 >> 40 }

func (l *lookup[V]) get(key uint64) *V {
	for i := spread(key); ; i++ {
		if e := &l.entries[i&uint64(len(l.entries)-1)]; e.key == key || e.value == nil {
			return e.value
		}
	}
}

func (l *lookup[V]) put(key uint64, value *V) {
	l.count++
	if l.count*8 > len(l.entries) {
		old := l.entries
		l.entries = make([]lookupEntry[V], 2*len(old))
		for _, e := range old {
			if e.value != nil {
				l.place(e)
			}
		}
	}
	l.place(lookupEntry[V]{key, value})
}

func (l *lookup[V]) place(entry lookupEntry[V]) {
	for i := spread(entry.key); ; i++ {
		if e := &l.entries[i&uint64(len(l.entries)-1)]; e.value == nil {
			*e = entry
			return
		}
	}
}

// componentLookup is a [lookup] by type for at most [MaxComponents]. Its fixed size spares [Get] a third of its work.
type componentLookup [512]lookupEntry[component]

func (l *componentLookup) entry(key typeKey) *lookupEntry[component] {
	for i := spread(key); ; i++ {
		if e := &l[i%uint64(len(l))]; e.key == key || e.value == nil {
			return e
		}
	}
}

func (l *componentLookup) get(key typeKey) *component { return l.entry(key).value }

func (l *componentLookup) put(key typeKey, c *component) {
	*l.entry(key) = lookupEntry[component]{key, c}
}
