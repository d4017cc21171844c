package netsync

import (
	"fmt"
	"reflect"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// OnWorld adds a hook that runs when the client has joined or reconnected, and
// when the server changes world. All that was shown before has left by then.
func (c *Client) OnWorld(hook func()) {
	c.replica.Hooks.OnWorld = append(c.replica.Hooks.OnWorld, hook)
}

// OnEnter adds a hook for each entity that comes into the mirror, with all its values.
func (c *Client) OnEnter(hook func(e ecs.Entity)) {
	c.replica.Hooks.OnEnter = append(c.replica.Hooks.OnEnter, hook)
}

// OnLeave adds a hook for each entity that is about to leave the mirror, and
// can still be read. died is false if it only went out of view, or was a
// prediction that the server did not bear out.
func (c *Client) OnLeave(hook func(e ecs.Entity, died bool)) {
	c.replica.Hooks.OnLeave = append(c.replica.Hooks.OnLeave, hook)
}

// OnChange adds a hook for changes to a component or resource, which runs as
// they are shown. was and now are the server's values, without interpolation or
// prediction. was is nil when the entity enters or gains a T, and now is nil when
// it leaves or loses it. Both hold only until the hook returns. It panics if T is not in the schema.
func OnChange[T any](c *Client, hook func(e ecs.Entity, was, now *T)) {
	id, ok := ecs.ComponentID[T](c.world)
	if !ok {
		panic(fmt.Sprintf("netsync: %s is not a component of the client's schema", reflect.TypeFor[T]()))
	}
	var before, after T
	unpack := func(into *T, words []uint64) *T {
		if words == nil {
			return nil
		}
		*into = ecs.Unpacked[T](c.world, words)
		return into
	}
	c.replica.Hooks.AddOnChange(id, func(e ecs.Entity, was, now []uint64) { hook(e, unpack(&before, was), unpack(&after, now)) })
}

// OnEvent adds a hook for an event, which runs once, when the mirror shows the
// event's tick. An entity that the client does not have, the subject too, is
// [ecs.None]. It panics if E is not one of the schema's events.
func OnEvent[E any](c *Client, hook func(subject ecs.Entity, event E)) {
	codec := ecs.CodecOf[E](c.world, model.EventRecord)
	c.replica.Hooks.OnEvent[codec.ID] = append(c.replica.Hooks.OnEvent[codec.ID], func(subject ecs.Entity, words []uint64) {
		hook(subject, codec.Value(words))
	})
}

// OnRefused adds a hook for each command of [Send] that the server answers with an error: one that is past its
// limit, or is predicted or has a reply and is refused. What was predicted of it has been undone by then.
func (c *Client) OnRefused(hook func(err *CommandError)) {
	c.commands.onRefused = append(c.commands.onRefused, hook)
}

// OnUndelivered adds a hook that runs when the session has had to give up its promise
// to deliver: the server had forgotten the client when it reconnected, or the
// connection ended with messages on their way. The last commands that were sent, as
// many as it is given, may not have run, and reliable events may be missing.
func (c *Client) OnUndelivered(hook func(commands int)) {
	c.replica.Hooks.OnUndelivered = append(c.replica.Hooks.OnUndelivered, hook)
}
