package packet

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Command is the message of a client's command.
type Command struct {
	Record *layout.Record
	Values []int64 // with references for entities
	// SentAt is the client's own time, if Timed. A limit goes by it, so the network's delays do not count.
	Timed  bool
	SentAt time.Duration

	// A predicted command ran on the client after the step After, and changed the entities of Touched.
	After   int64
	Touched []int64
}

// Write starts a message in a writer, writes the command, and returns the writer.
func (c *Command) Write(w *bitio.Writer) *bitio.Writer {
	if c.Timed {
		Start(w, TimedCommandMessage).Uint(uint64(c.SentAt.Milliseconds()))
	} else {
		Start(w, CommandMessage)
	}
	w.Small(c.Record.ID)
	c.Record.Write(w, c.Values, nil)
	if c.Record.Predicted {
		w.Int(c.After)
		w.Small(len(c.Touched))
		for _, ref := range c.Touched {
			w.Int(ref)
		}
	}
	return w
}

// ReadCommand reads the rest of either type of message, and reuses values. If the reader fails, the command means nothing.
func ReadCommand(r *bitio.Reader, t MessageType, commands []*layout.Record, values []int64) Command {
	c := Command{Timed: t == TimedCommandMessage}
	if c.Timed {
		c.SentAt = readMilliseconds(r)
	}
	id := r.Small(len(commands) - 1)
	if r.Failed() {
		return c
	}
	c.Record = commands[id]
	c.Values = c.Record.Read(r, values[:0], nil)
	if c.Record.Predicted {
		c.After = r.Int()
		for range r.Small(MaxTouched) {
			c.Touched = append(c.Touched, r.Int())
		}
	}
	return c
}

func readMilliseconds(r *bitio.Reader) time.Duration {
	const most = 1 << 41 // so that sums of a few fit a duration
	return time.Duration(min(r.Uint(), most)) * time.Millisecond
}

// Outcome is what came of a command.
type Outcome uint8

// The outcomes. All but the last two are on the wire.
const (
	Replied Outcome = iota
	Refused
	Limited
	Unhandled
	Failed
	SessionEnded
	Incompatible
)

// Answer tells a client what came of a command.
type Answer struct {
	Number  int64          // of the command, in its session
	Command *layout.Record // its type
	Outcome Outcome
	Text    string
	Values  []int64 // of a reply, with references for entities
}

// FollowsState reports whether the answers to a command wait until the client shows what it changed.
func FollowsState(command *layout.Record) bool { return command.Reply != nil || command.Predicted }

// AnswersHead starts a message of answers.
type AnswersHead struct {
	First int64 // how many the session has had before them
	// They follow the state of a frame, and so many reliable events.
	Frame, Events int64
}

// Write starts the message in a writer. Each answer follows a one bit, and a zero bit ends them.
func (h AnswersHead) Write(w *bitio.Writer) {
	Start(w, AnswersMessage)
	w.Int(h.First)
	w.Int(h.Frame)
	w.Int(h.Events)
}

// ReadAnswersHead reverses [AnswersHead.Write].
func ReadAnswersHead(r *bitio.Reader) AnswersHead {
	h := AnswersHead{First: r.Int(), Frame: r.Int(), Events: r.Int()}
	if min(h.First, h.Frame, h.Events) < 0 || h.Frame > MaxFrame {
		r.Fail()
	}
	return h
}

// Write writes the answer.
func (a *Answer) Write(w *bitio.Writer, p *layout.Protocol) {
	w.Int(a.Number)
	w.Small(a.Command.ID)
	w.Small(int(a.Outcome))
	if a.Outcome == Replied {
		p.Replies[a.Command.ID].Write(w, a.Values, nil)
	} else {
		w.Text(a.Text)
	}
}

// ReadAnswer reverses [Answer.Write]. If the reader fails, the answer means nothing.
func ReadAnswer(r *bitio.Reader, p *layout.Protocol) Answer {
	a := Answer{Number: r.Int()}
	id := r.Small(len(p.Commands) - 1)
	a.Outcome = Outcome(r.Small(int(Failed)))
	if r.Failed() {
		return a
	}
	a.Command = p.Commands[id]
	switch reply := p.Replies[id]; {
	case a.Outcome != Replied:
		a.Text = r.Text()
	case reply != nil:
		a.Values = reply.Read(r, nil, nil)
		_ = reply.Clamp(a.Values) // the server has limited them already
	default:
		r.Fail()
	}
	if len(a.Text) > MaxReasonBytes {
		r.Fail()
	}
	return a
}

// Progress follows a packet's header, in a schema with replies or predicted commands. It says how far the effects of commands have got.
type Progress struct {
	// Commands is how many of the client's had run by this frame. It is left out once the client has acknowledged it.
	HasCommands bool
	Commands    int64
	// While answers wait, Held is how many frames ago the client last had all that they follow,
	// and HeldIfWhole is the same once it has this whole frame. Only a frame's last packet has that.
	HasHeld           bool
	Held, HeldIfWhole int64
}

const commandBits = 16

// Write writes what the schema needs of it.
func (g *Progress) Write(w *bitio.Writer, p *layout.Protocol, last bool) {
	if p.HasPredictedCommands {
		w.Bool(g.HasCommands)
		if g.HasCommands {
			w.Bits(uint64(g.Commands)%(1<<commandBits), commandBits)
		}
	}
	if !p.HasAnswers {
		return
	}
	w.Bool(g.HasHeld)
	if g.HasHeld {
		w.Uint(uint64(g.Held))
	}
	if g.HasHeld && last {
		w.Uint(uint64(g.HeldIfWhole))
	}
}

// ReadProgress reads one whose count of commands is near the one given.
func ReadProgress(r *bitio.Reader, p *layout.Protocol, last bool, nearCommands int64) (g Progress) {
	g.HasCommands = p.HasPredictedCommands && r.Bool()
	if g.HasCommands {
		g.Commands = Widen(r.Bits(commandBits), commandBits, nearCommands)
	}
	g.HasHeld = p.HasAnswers && r.Bool()
	if g.HasHeld {
		g.Held = int64(min(r.Uint(), MaxFrame))
	}
	if g.HasHeld && last {
		g.HeldIfWhole = int64(min(r.Uint(), MaxFrame))
	}
	return g
}

// AppendLinger appends the message that says how long a session outlasts its link.
func AppendLinger(to []byte, linger time.Duration) []byte {
	w := Start(new(bitio.Writer), LingerMessage)
	w.Uint(uint64(max(linger, 0).Milliseconds()))
	return w.Append(to)
}

// ReadLinger reads the rest of that message.
func ReadLinger(r *bitio.Reader) time.Duration { return readMilliseconds(r) }
