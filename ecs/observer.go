package ecs

import (
	"log/slog"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Observer hears of changes as they take effect. Its functions may be nil, and
// must not change the world.
type Observer struct {
	// Changed follows each creation, change of shape and removal. The only other
	// entity that moves then is a table's last, into the row that was left.
	Changed func(Entity)
	// Spawned comes before Changed for an entity that has been spawned, and not loaded.
	Spawned func(Entity)
	// Reparented follows, in [Raw.SettleRelations], for each living entity whose parent fields have changed since the last
	// call, as they have in a new one with a parent. Cycles have been undone by then. A mirror does not call it.
	Reparented func(Entity)
	// Warn gets a mistake that the world has undone, if no hook does.
	Warn func(error)
	// Emitted gets each event. The words are valid only during the call.
	Emitted func(event *model.Record, subject Entity, words []uint64)
	// Forgot follows when the world has forgotten shapes or tables that no entity
	// uses. A number from [Raw.Shape] or [RawTable.ID] may then come to stand for another.
	Forgot func()
	// Holder, such as "a server", names what could not go on if the world's contents
	// were replaced. Unless it is empty, no save loads into the world meanwhile.
	Holder string
}

// Observe adds an observer, until stop is called. One with a Holder hears first, so before the events that a hook emits in turn.
func (r Raw) Observe(observer Observer) (stop func()) {
	at := len(r.w.observers)
	if observer.Holder != "" {
		at = 0
	}
	r.w.observers = slices.Insert(slices.Clone(r.w.observers), at, &observer)
	return func() {
		r.w.observers = slices.DeleteFunc(r.w.observers, func(o *Observer) bool { return o == &observer })
	}
}

func (w *World) observe(e Entity) {
	for _, observer := range w.observers {
		if observer.Changed != nil {
			observer.Changed(e)
		}
	}
}

func (w *World) observeSpawn(e Entity) {
	for _, observer := range w.observers {
		if observer.Spawned != nil {
			observer.Spawned(e)
		}
	}
}

func (w *World) warn(err error) {
	if i := slices.IndexFunc(w.observers, func(o *Observer) bool { return o.Warn != nil }); i >= 0 {
		w.observers[i].Warn(err)
		return
	}
	slog.Warn(err.Error())
}
