package ecs

// Get returns an entity's T, or nil if it has none, is despawned or is not yet
// created. The pointer holds until changes next take effect.
func Get[T any](w *World, e Entity) *T {
	return inline(func() *T {
		if c := w.byType.get(keyOf[T]()); c != nil {
			return Access[T]{w, c}.Get(e)
		}
		return nil
	})
}

// inline lets the compiler inline a function whose body is over its budget: it does not count the
// body of a function literal, and inlines one that is called once. A call would cost as much as a look-up.
func inline[T any](body func() *T) *T { return body() }

// inlineWithin is [inline] for a function that is inlined into one which uses that, as no function is inlined into itself.
func inlineWithin[T any](body func() *T) *T { return body() }

// Has reports whether [Get] would find a T.
func Has[T any](w *World, e Entity) bool {
	return inline(func() *T {
		// Get would note a loan, if T has relation fields.
		if c, s := w.byType.get(keyOf[T]()), w.slotOf(e); c != nil && s != nil {
			return typed[T](c.columns[s.table])
		}
		return nil
	}) != nil
}

// Access is [Get] for one type, without finding the type on each call.
type Access[T any] struct {
	world     *World
	component *component
}

// NewAccess returns an Access that holds for the life of the world.
func NewAccess[T any](w *World) Access[T] { return Access[T]{w, componentOf[T](w)} }

// Get is as the function [Get].
func (a Access[T]) Get(e Entity) *T {
	return inlineWithin(func() *T {
		slots := a.world.slots
		if i := uint32(e); int(i) < len(slots) && slots[i].generation == uint32(e>>32) {
			if column := a.component.unwatched[slots[i].table]; column != nil {
				return typedRow[T](column, slots[i].row)
			}
			if a.component.related != nil {
				return typed[T](a.world.lend(a.component.related, i))
			}
		}
		return nil
	})
}

// Resource returns the world's one T, or nil if the schema has no such resource.
// The pointer holds for the life of the world.
func Resource[T any](w *World) *T { return Get[T](w, w.root) }

// Resources returns the entity that carries the resources, to send them
// messages and control their thinkers. No query visits it, and it cannot be
// despawned or changed. It is [None] if the schema has no resources.
func (w *World) Resources() Entity { return w.root }

// Context tells a handler, thinker or hook where it runs.
type Context struct {
	World  *World
	Entity Entity
}

// Now returns the time of the running tick.
func (ctx Context) Now() Time { return ctx.World.Now() }

// Stop keeps the message that is being handled from later handlers.
func (ctx Context) Stop() { ctx.World.stop() }

// Required returns the T of the context's entity, even if that has just been despawned.
func Required[T any](ctx Context) *T {
	s := &ctx.World.slots[ctx.Entity.Index()]
	c := ctx.World.byType.get(keyOf[T]())
	switch {
	case c == nil:
	case c.unwatched[s.table] != nil:
		return typedRow[T](c.unwatched[s.table], s.row)
	case c.related != nil:
		return typed[T](ctx.World.lend(c.related, uint32(ctx.Entity)))
	}
	return nil
}

// OnAdd calls hook whenever an entity gets a T, by spawning or later, once all
// the components that come with it are there.
func OnAdd[T any](w *World, hook func(e Entity, component *T)) {
	c := componentOf[T](w)
	c.onCreate = append(c.onCreate, w.lendingHook(c, func(p pointer, ctx Context) { hook(ctx.Entity, typed[T](p)) }))
	w.noteHooks()
}

// OnRemove calls hook just before an entity loses its T. If that is because it
// was despawned, e is no longer alive.
func OnRemove[T any](w *World, hook func(e Entity, component *T)) {
	c := componentOf[T](w)
	c.onRemove = append(c.onRemove, func(p pointer, ctx Context) { hook(ctx.Entity, typed[T](p)) })
	w.noteHooks()
}

func (w *World) noteHooks() {
	for _, t := range w.ordered {
		t.noteHooks()
	}
}
