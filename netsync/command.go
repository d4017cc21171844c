package netsync

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Request is a command whose reply is an R. The generated code makes each command with a `reply` one.
type Request[R any] interface{ NewReply() R }

// Send sends a command, which arrives once and in order, across reconnections
// too; see [Client.OnUndelivered] for when it cannot, and [Client.OnRefused] for when it does not run.
// It fails if a field is outside the bounds of the server's schema, too many wait or the connection has ended. One sent before
// the client has joined waits until then. It panics if C is not one of the schema's commands.
func Send[C any](c *Client, command C) error {
	codec := ecs.CodecOf[C](c.world, model.CommandRecord)
	return c.sendCommand(codec.ID, codec.Append(nil, command), nil)
}

// Call is [Send] for a command with a reply. Unless it fails, done runs exactly once, in a later [Client.Update],
// with the reply or a [*CommandError]. By then the mirror shows what the command changed, unless the session has ended.
func Call[C Request[R], R any](c *Client, command C, done func(reply R, err error)) error {
	codec := ecs.CodecOf[C](c.world, model.CommandRecord)
	return c.sendCommand(codec.ID, codec.Append(nil, command), func(a *packet.Answer) {
		if a.Outcome != packet.Replied {
			done(command.NewReply(), commandErrorOf(a))
			return
		}
		reply := a.Command.ReplyLanes()
		if err := reply.CheckFit(a.Values); err != nil {
			c.disconnect(disconnectFor(err))
			done(command.NewReply(), &CommandError{codec.Name, ErrIncompatible, printable(err.Error())})
			return
		}
		words, _ := reply.ToOwn(reply.Restore(nil, a.Values, c.replica.Resolve))
		done(ecs.CodecOf[R](c.world, model.ReplyRecord).Value(words), nil)
	})
}

// OnCommand adds a handler for a command, which runs before the next tick, after
// any that were added earlier, in every world of the server. Every field is within
// the schema's bounds, text is UTF-8, and an entity is one that the client sees, or
// else none. Whether the player may do it is for the handler to decide. It panics
// if C is not one of the schema's commands.
//
// It runs after the command's [OnCall] handler or predicted function, and not if that refuses.
func OnCommand[C any](s *Server, handle func(from *Peer, command C)) {
	handlers := &s.commands.handlers[ecs.CodecOf[C](s.world, model.CommandRecord).ID]
	handlers.plain = append(handlers.plain, func(p *Peer, words []uint64) {
		handle(p, ecs.CodecOf[C](s.world, model.CommandRecord).Value(words))
	})
}

// CheckCommand adds a check that may refuse a command before any handler or predicted function, and before a journal records it.
// So it may depend on what a replay lacks, such as a list of muted players, and must not change the world. It refuses as [OnCall] does.
func CheckCommand[C any](s *Server, check func(from *Peer, command C) error) {
	handlers := &s.commands.handlers[ecs.CodecOf[C](s.world, model.CommandRecord).ID]
	handlers.checks = append(handlers.checks, func(p *Peer, words []uint64) error {
		return check(p, ecs.CodecOf[C](s.world, model.CommandRecord).Value(words))
	})
}

// OnCall sets the handler that replies to a command, which runs as one of [OnCommand] does. To refuse, it returns
// an error, whose text the client gets. An entity in the reply is none for a client that does not see it.
// It panics if the command has such a handler already, or is predicted: give that to [PredictCall].
func OnCall[C Request[R], R any](s *Server, handle func(from *Peer, command C) (R, error)) {
	OnCallLater(s, func(from *Peer, command C, answer func(R, error)) { answer(handle(from, command)) })
}

// OnCallLater is [OnCall] for a handler that may answer after it has returned, from any goroutine.
// Only the first answer counts. With none within [ServerConfig.ReplyTimeout], the client gets [ErrFailed].
func OnCallLater[C Request[R], R any](s *Server, handle func(from *Peer, command C, answer func(R, error))) {
	codec := ecs.CodecOf[C](s.world, model.CommandRecord)
	handlers := &s.commands.handlers[codec.ID]
	if codec.Predicted {
		panic(fmt.Sprintf("netsync: %s is predicted, so its reply comes from a function of PredictCall", codec.Name))
	}
	if handlers.reply != nil {
		panic(fmt.Sprintf("netsync: %s already has a handler that replies", codec.Name))
	}
	handlers.reply = func(c *call, words []uint64) {
		handle(c.peer, ecs.CodecOf[C](s.world, model.CommandRecord).Value(words), func(reply R, err error) {
			c.finish(resultOf(reply, err))
		})
	}
}

// CommandFunc is the function of a predicted command. Give the same list of
// them to [ServerConfig.Commands] and [ClientConfig.Commands].
type CommandFunc struct {
	record func(*ecs.World) *model.Record
	run    func(s *Step, words []uint64) *result
}

// Predict returns the function of a command that has `predicted: true`. The client runs it in the Update after
// [Send], and the server between the same two steps. It may change the predicted fields of any entity that the
// client sees. To refuse, it returns an error before it has changed anything. Only the server's refusal counts.
// [Step.Entity] is none for a client with no avatar, and the step's [Input] is zero.
func Predict[C any](apply func(s *Step, command C) error) CommandFunc {
	return predicted(func(s *Step, command C) *result {
		if err := apply(s, command); err != nil {
			return refusal(err)
		}
		return nil
	})
}

// PredictCall is [Predict] for a command with a reply. The client gets the server's.
func PredictCall[C Request[R], R any](apply func(s *Step, command C) (R, error)) CommandFunc {
	return predicted(func(s *Step, command C) *result { return resultOf(apply(s, command)) })
}

func predicted[C any](apply func(*Step, C) *result) CommandFunc {
	return CommandFunc{
		record: func(w *ecs.World) *model.Record { return ecs.CodecOf[C](w, model.CommandRecord).Record },
		run: func(s *Step, words []uint64) (r *result) {
			s.World.Batch(func() { r = apply(s, ecs.CodecOf[C](s.World, model.CommandRecord).Value(words)) })
			return r
		},
	}
}

// byCommand returns a list with each function at its command's id.
func byCommand(w *ecs.World, functions []CommandFunc) ([]CommandFunc, error) {
	list := make([]CommandFunc, len(w.Raw().Model().Commands))
	for _, function := range functions {
		if function.record == nil {
			return nil, errors.New("netsync: each of Commands must come from Predict or PredictCall")
		}
		switch record := function.record(w); {
		case !record.Predicted:
			return nil, fmt.Errorf("netsync: %s needs predicted: true in the schema", record.Name)
		case list[record.ID].run != nil:
			return nil, fmt.Errorf("netsync: %s has two predicted functions", record.Name)
		default:
			list[record.ID] = function
		}
	}
	return list, nil
}
