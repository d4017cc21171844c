package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// An answer is sent at once, and the client holds it back until it shows what the command changed. Nothing marks
// a change, so that is every slot that has changed since the command ran. Packets say up to which frame the client has those.

// Origin is when a command ran.
type Origin struct {
	Epoch int
	Frame int64 // the first that can show what it did
}

// answer is one that the client has not confirmed. It has the server's own handles, so that it can be sent on any connection.
type answer struct {
	packet.Answer // without its values
	origin        Origin
	fields        []byte
}

// awaited is the state that the answers on their way follow. Its numbers are frames.
type awaited struct {
	// Changes count from first on, and last is the frame of the newest answer, or 0.
	first, last int64
	// since is, by slot, the first frame as of which the client may lack it, or 0.
	since []int64
}

// QueueAnswer takes an answer whose values have the server's handles. It reports false if too many wait.
func (c *Client) QueueAnswer(store *capture.Store, a packet.Answer, origin Origin) bool {
	const headBytes = session.MostBytes / session.MostAnswers
	kept := answer{Answer: a, origin: origin}
	if a.Outcome == packet.Replied {
		var w bitio.Writer
		store.Protocol.Replies[a.Command.ID].Write(&w, a.Values, nil)
		kept.fields = w.Append(nil)
		kept.Values = nil
	}
	return c.answers.Queue(kept, headBytes+len(kept.fields)+len(a.Text))
}

// AnswersAreBehind reports whether so many have yet to be sent that further commands should wait.
func (c *Client) AnswersAreBehind() bool { return c.answers.Excess() > 0 }

// ConfirmAnswers takes how many the client's game has had. It reports whether that is news, and false too if it cannot be so.
func (c *Client) ConfirmAnswers(count int64) (news, ok bool) {
	news = count > c.answers.Acknowledged()
	return news, c.answers.AcknowledgeAny(count)
}

// ForgetAnswers is for a new session.
func (c *Client) ForgetAnswers() { c.answers = session.Channel[answer]{} }

// FlushAnswers sends a connected client all that wait, since its session is ending.
func (e *Encoder) FlushAnswers(store *capture.Store, c *Client) {
	e.start(store, c)
	defer e.finish()
	for c.answers.Waiting() > 0 {
		e.sendAnswerMessage()
	}
}

// sendAnswers sends those that the link has room for, and notes what the client lacks of the state that they follow.
func (e *Encoder) sendAnswers() {
	const mostDebt = 32 * packet.MaxDatagramBytes
	s := e.stream
	answers := &e.client.answers
	if answers.InFlight() == 0 {
		s.awaited = awaited{since: s.awaited.since[:0]}
	}
	for answers.Waiting() > 0 && s.link.Debt() < mostDebt && !e.store.Ending {
		e.sendAnswerMessage()
	}
	e.progress.HasHeld = s.awaited.last != 0
	if e.progress.HasHeld {
		e.progress.Held = e.store.Frame - e.updateAwaited()
	}
}

func (e *Encoder) sendAnswerMessage() {
	answers := &e.client.answers
	message := &e.packet
	first := answers.Queued() - int64(answers.Waiting())
	packet.AnswersHead{First: first, Frame: e.store.Frame, Events: e.client.session.Queued()}.Write(message)
	for answers.Waiting() > 0 && message.Len() < 8*packet.MaxDatagramBytes {
		bound := e.bindAnswer(answers.Send())
		message.Bool(true)
		bound.Write(message, e.store.Protocol)
	}
	message.Bool(false)
	e.buffer = message.Append(e.buffer[:0])
	e.stream.link.Send(e.buffer)
}

// bindAnswer returns an answer with its references on this link, and has it follow this frame.
func (e *Encoder) bindAnswer(a *answer) packet.Answer {
	s := e.stream
	w := &s.awaited
	if packet.FollowsState(a.Command) {
		if w.last == 0 || a.origin.Frame < w.first {
			w.first = a.origin.Frame
		}
		w.last = e.store.Frame
		memory.Extend(&w.since, len(s.states))
	}
	bound := a.Answer
	if a.Outcome != packet.Replied {
		return bound
	}
	record := e.store.Protocol.Replies[a.Command.ID]
	fields := bitio.NewReader(a.fields)
	e.values = record.Read(&fields, e.values[:0], nil)
	record.Translate(e.values, func(entity ecs.Entity) int64 {
		if a.origin.Epoch != e.store.Epoch {
			return 0
		}
		slot := int(e.refer(entity)) - 1
		if slot < 0 {
			return 0
		}
		if w.since[slot] == 0 { // though it may be older than the command
			w.since[slot] = e.store.Frame
		}
		return packet.Reference(slot, e.store.Frame)
	})
	bound.Values = e.values
	return bound
}

// updateAwaited returns the last frame of which the client has all that answers follow. What they wait for gets its turn sooner.
func (e *Encoder) updateAwaited() (held int64) {
	const weight = 4 // as of an entity that is very close
	s := e.stream
	w := &s.awaited
	memory.Extend(&w.since, len(s.states))
	held = e.store.Frame
	for slot := range s.states {
		state := &s.states[slot]
		since := &w.since[slot]
		switch {
		case state.status == free, state.changed <= state.acked:
			*since = 0
			continue
		case *since != 0:
			*since = max(*since, state.acked+1)
		case state.changed >= w.first:
			*since = e.store.Frame
		default:
			continue
		}
		held = min(held, *since-1)
		if onItsWay := state.lastSent >= *since && state.lastSent > s.acked.Frame; *since <= w.last && !onItsWay {
			state.priority += weight
			s.takeTurnNow(slot)
		}
	}
	return held
}

// takeTurnNow keeps a send rate from holding a slot back.
func (s *stream) takeTurnNow(slot int) {
	if slot < len(s.rates) {
		s.rates[slot].turn = 0
	}
}

// writeProgress follows a packet's header.
func (e *Encoder) writeProgress(last bool) {
	s := e.stream
	if e.progress.HasHeld && last {
		held := e.store.Frame
		for slot, since := range s.awaited.since {
			if since != 0 && (s.states[slot].lastSent != e.store.Frame || s.states[slot].large) {
				held = min(held, since-1)
			}
		}
		e.progress.HeldIfWhole = e.store.Frame - held
	}
	e.progress.Write(&e.packet, e.store.Protocol, last)
}
