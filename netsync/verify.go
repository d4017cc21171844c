package netsync

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Mirrored returns the client's entity for one of the server's, or
// [ecs.None] if it does not have it. peer is that client on a server in the
// same process, as in a test.
func Mirrored(peer *Peer, client *Client, e ecs.Entity) ecs.Entity {
	return client.replica.Resolve(peer.encoding.Reference(e))
}

// Verify returns an error unless a client's world shows exactly what the server's
// world holds for it: the same entities, kinds, the components and fields that it
// may know, and the kind's values for those that it may not. That is so once nothing has
// changed for a moment, or with [ClientConfig.Immediate] and no send rate whenever a
// whole tick has arrived. For what the client predicts, it compares the server's last state.
func Verify(peer *Peer, client *Client) error {
	if !peer.encoding.IsReady() {
		return errors.New("the client has not joined")
	}
	w := peer.server.world
	seen := 0
	for _, e := range peer.viewer.View.Shown() {
		level, inView := peer.viewer.View.Level(e)
		if !inView {
			continue
		}
		seen++
		if err := verifyEntity(peer, client, e, level); err != nil {
			return fmt.Errorf("%s %v: %w", w.KindName(w.KindOf(e)), e, err)
		}
	}
	if extra := client.replica.Len() - seen; extra != 0 {
		return fmt.Errorf("the client has %d entities that the server does not show it", extra)
	}
	return nil
}

func verifyEntity(peer *Peer, client *Client, e ecs.Entity, level layout.Level) error {
	server := peer.server
	mirrored := Mirrored(peer, client, e)
	want := server.protocol.ShapeOfEntity(e)
	got := client.replica.ShapeShown(mirrored)
	if want == nil {
		return errors.New("it has been despawned since the last tick")
	}
	server.protocol.Divide(want)
	want = want.Seen[level]
	switch {
	case got == nil:
		return errors.New("the client does not have it")
	case got.Kind != want.Kind || !slices.Equal(got.Components, want.Components):
		return errors.New("the client has another kind or other components")
	}

	ours, theirs := make([]uint64, want.Width()), make([]uint64, want.Width())
	server.protocol.Gather(want, e, ours)
	server.protocol.FillUnsent(want, level, ours)
	if held := client.replica.Entity(mirrored); held.Predicted() {
		copy(theirs, held.Words)
	} else if words := held.Underived(); words != nil {
		copy(theirs, words)
	} else if client.replica.Protocol.IsAdapted() {
		copy(theirs, held.Words)
		if err := client.replica.Protocol.CheckShown(got, mirrored, theirs); err != nil {
			return err
		}
	} else {
		client.replica.Protocol.Gather(got, mirrored, theirs)
	}
	for i := range want.Lanes {
		l := &want.Lanes[i]
		word := ours[i]
		if level.Sees(l.Level) {
			word = server.protocol.Restore(l, server.protocol.Quantise(l, word))
		}
		if l.Form == layout.Ref {
			word = uint64(Mirrored(peer, client, ecs.Entity(word)))
		}
		if l.Component >= 0 && l.Form != layout.Packed && word != theirs[i] {
			return fmt.Errorf("%s is %s on the client, and should be %s", l.Name, l.Format(theirs[i]), l.Format(word))
		}
	}
	return verifyArrays(server.protocol, want, level, ours, theirs)
}

func verifyArrays(p *layout.Protocol, shape *layout.Shape, level layout.Level, ours, theirs []uint64) error {
	for i := range shape.Arrays {
		a := &shape.Arrays[i]
		want := a.InEntity(ours)
		if level.Sees(a.Level) {
			p.RoundArray(a.Array, want)
		}
		for at, got := range a.InEntity(theirs) {
			if got != want[at] {
				return fmt.Errorf("%s has %016x from its byte %d on the client, and should have %016x",
					shape.Lanes[a.Lane].Name, bits.ReverseBytes64(got), 8*at, bits.ReverseBytes64(want[at]))
			}
		}
	}
	return nil
}
