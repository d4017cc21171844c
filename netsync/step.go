package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/predict"
)

// StepFunc applies one step of input. The server runs it, and a client that is
// given the same function runs it at once, to predict. To predict well it
// should change only predicted fields, and read only those, the input, and what
// both sides know. It must not keep the Step.
type StepFunc func(*Step)

// Step is [StepDuration] of one client's play. A predicted command gets one too, with the Number of the step before it.
type Step struct {
	World  *ecs.World
	Entity ecs.Entity // the avatar
	Number int64
	// Predicting is true on the client. Replay is true there when it runs the
	// step again after a correction.
	Predicting, Replay bool
	// Peer is the client, on the server. It is nil otherwise, and for a [Puppet].
	Peer *Peer
	// View is what the player was looking at, for [Rewind].
	View Moment

	protocol *layout.Protocol
	client   *Client
	input    []uint64
	spawns   int64
	command  *commandPlace // if it is a predicted command's
}

// commandPlace is a command's number in its session, and the step that the client ran it after.
type commandPlace struct{ number, after int64 }

// effectStep returns the number by which both sides know the step's effects.
func (s *Step) effectStep() int64 {
	switch {
	case s.command == nil:
		return s.Number
	case s.client == nil && s.protocol.HasInput(), s.client != nil && s.client.replica.Protocol.HasInput():
		return s.command.after
	}
	return packet.Widen(uint64(uint16(s.command.number)), 16, s.Number+1)
}

// spawnKey returns the number by which both sides know the step's next spawn, or 0 if that is not predicted.
func (s *Step) spawnKey() int64 {
	s.spawns++
	switch {
	case s.spawns > spawnsPerStep:
		return 0
	case s.command != nil:
		return predict.SpawnKey(s.command.number, s.spawns)
	}
	return s.Number*(spawnsPerStep+1) + s.spawns
}

func (s *Step) run(functions []StepFunc) {
	s.World.Batch(func() {
		for _, function := range functions {
			function(s)
		}
	})
}

// Seconds returns [StepDuration] in seconds.
func (s *Step) Seconds() float32 { return StepDuration.Seconds() }

// Now returns the world's time when the server runs the step. A client, whose world shows the past, estimates it.
func (s *Step) Now() ecs.Time {
	if s.client == nil {
		return s.World.Now()
	}
	return ecs.Time(s.client.replica.Timeline.Milliseconds(s.client.predictor.TickBefore(s.Number)))
}

// Newest returns an entity's T, or nil. On a client that is the newest that has arrived, which
// its world may not show yet, and is only to be read. Use it for what says how something will move.
func Newest[T any](s *Step, e ecs.Entity) *T {
	shown := ecs.Get[T](s.World, e)
	id, declared := ecs.ComponentID[T](s.World)
	if s.client == nil || shown == nil || !declared {
		return shown
	}
	if words := s.client.replica.Newest(e, id); words != nil {
		return new(ecs.Unpacked[T](s.World, words))
	}
	return shown
}

// Input returns one package's part of a step's input. It is always within the schema's bounds.
func Input[T any](s *Step) T {
	codec := ecs.CodecOf[T](s.World, model.InputRecord)
	return codec.Value(s.input[s.protocol.Inputs[codec.ID].First:])
}

// Spawn spawns something that the player should see at once, such as a rocket.
// The client owns it. On the client it stands in until the server's arrives,
// and then keeps its handle; if the server spawns none, it goes. A replay gets
// the same entity again. The client moves it by its fields' rates.
//
// Only a step's first 15 spawns are predicted; on the client, more give [ecs.None].
func (s *Step) Spawn(kind ecs.Kind, inits ...ecs.Init) (ecs.Entity, error) {
	key := s.spawnKey()
	if s.client != nil {
		if key == 0 {
			return ecs.None, nil
		}
		return s.client.predictor.Spawn(key, kind, inits)
	}
	e, err := s.World.Spawn(kind, inits...)
	if err == nil && s.Peer != nil {
		s.Peer.server.SetOwner(e, s.Peer)
		s.Peer.server.store.SetKey(e.Index(), key)
	}
	return e, err
}

// Teleport is [Server.Teleport] for the avatar, on either side.
func (s *Step) Teleport() {
	if s.client != nil {
		s.client.predictor.Teleport()
	} else if server, ok := ecs.Service[*Server](s.World); ok {
		server.Teleport(s.Entity)
	}
}

// Effect emits an event that the step's own client predicts, such as a muzzle
// flash. That client's [OnEvent] hooks get it once: straight away, or from the
// server if the client did not predict it. Other clients get it from the server.
func Effect[E any](s *Step, subject ecs.Entity, event E) {
	switch {
	case s.client != nil:
		if codec := ecs.CodecOf[E](s.World, model.EventRecord); !s.Replay {
			s.client.words = codec.Append(s.client.words[:0], event)
			s.client.predictor.PlayEffect(codec.ID, subject, s.client.words, s.effectStep())
		}
	case s.Peer != nil:
		server := s.Peer.server
		server.effect = s
		defer func() { server.effect = nil }()
		ecs.Emit(s.World, subject, event)
	default:
		ecs.Emit(s.World, subject, event)
	}
}

// Controller is what input is given to: a [Client] or a [Puppet].
type Controller interface {
	inputWorld() *ecs.World
	setInput(record int, words []uint64)
	scratch() *[]uint64
}

// SetInput gives one package's input, which holds until it is set again. On a
// client, call it on each frame before [Client.Update]. A button that is down in
// any frame counts for the next step, with the rest of that frame's input.
func SetInput[T any](c Controller, input T) {
	codec := ecs.CodecOf[T](c.inputWorld(), model.InputRecord)
	words := c.scratch()
	*words = codec.Append((*words)[:0], input)
	c.setInput(codec.ID, *words)
}
