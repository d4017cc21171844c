package session

import (
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// MostAnswers is how many a session holds that the game has yet to be given.
const MostAnswers = 1 << 16

// Calls is a client's end of the answers to its commands. It confirms one only once the game has it. Until
// then the server sends it again in each world and on each connection, with the references and the frame that hold there.
type Calls struct {
	waiting map[int64]*call // by the command's number
	held    []Delivery
	// taken counts the session's answers before those held, and told is the count that this connection has carried.
	taken, told int64
	// final holds what a session that has ended left for the game.
	final []Delivery
}

type call struct {
	blank packet.Answer // which names the command
	done  func(*packet.Answer)
	// serial is the place of its answer among the session's, or -1.
	serial int64
}

// Delivery is an answer that has arrived.
type Delivery struct {
	packet.Answer
	Head packet.AnswersHead
	// Done is nil unless the game waits for it.
	Done func(*packet.Answer)
	// Stale says that its frame and references are of a world that the client has left.
	Stale bool
}

// Add has a function hear the answer to the command that a blank one names.
func (c *Calls) Add(blank packet.Answer, done func(*packet.Answer)) {
	if c.waiting == nil {
		c.waiting = map[int64]*call{}
	}
	c.waiting[blank.Number] = &call{blank, done, -1}
}

// Waiting reports whether the game waits for an answer that a later connection could bring.
func (c *Calls) Waiting() bool { return len(c.waiting) > 0 }

// HoldAnswer takes one that has arrived, by its place among the session's. It reports false for one that no server would give.
func (c *Client) HoldAnswer(serial int64, d Delivery) bool {
	return d.Number >= 0 && d.Number < c.Channel.unsent && c.Calls.hold(serial, d)
}

func (c *Calls) hold(serial int64, d Delivery) bool {
	place := serial - c.taken
	if place < 0 {
		return true
	}
	isNew := place == int64(len(c.held))
	if place > int64(len(c.held)) || place >= MostAnswers || !isNew && c.held[place].Number != d.Number {
		return false
	}
	switch waiting := c.waiting[d.Number]; {
	case waiting == nil:
		d.Values = nil
	case waiting.blank.Command.ID != d.Command.ID, waiting.serial >= 0 && waiting.serial != serial:
		return false
	default:
		waiting.serial = serial
		d.Done = waiting.done
	}
	if isNew {
		c.held = append(c.held, d)
	} else {
		c.held[place] = d
	}
	return true
}

// LeaveWorld has the answers that are held wait until they come again.
func (c *Calls) LeaveWorld() {
	for i := range c.held {
		c.held[i].Stale = true
	}
	for i := range c.final {
		c.final[i].Stale = true
	}
}

// Take returns the next answer for the game, if there is one and it is ready. After its session has ended, each is.
func (c *Calls) Take(ready func(*Delivery) bool) (d Delivery, ok bool) {
	switch {
	case len(c.final) > 0:
		d = c.final[0]
		c.final = c.final[1:]
	case len(c.held) > 0 && !c.held[0].Stale && ready(&c.held[0]):
		d = c.held[0]
		c.held = c.held[1:]
		c.taken++
		if d.Done != nil {
			delete(c.waiting, d.Number)
		}
	default:
		return d, false
	}
	return d, true
}

// end gives up the calls of the commands before a number, and counts the others from there.
func (c *Calls) end(until int64, why string) {
	final := append(c.final, c.held...)
	kept := map[int64]*call{}
	for _, number := range slices.Sorted(maps.Keys(c.waiting)) {
		switch waiting := c.waiting[number]; {
		case number >= until:
			kept[number-until] = waiting
		case waiting.serial < 0:
			answer := packet.Answer{Number: number, Command: waiting.blank.Command, Outcome: packet.SessionEnded, Text: why}
			final = append(final, Delivery{Answer: answer, Done: waiting.done})
		}
	}
	*c = Calls{waiting: kept, final: final}
}

// ConfirmAnswers tells the server how many the game has had, if that is news.
func (c *Client) ConfirmAnswers() {
	if calls := &c.Calls; c.open && calls.told != calls.taken {
		calls.told = calls.taken
		w := c.Start(packet.AnswersTakenMessage)
		w.Int(calls.taken)
		c.Send(w)
	}
}
