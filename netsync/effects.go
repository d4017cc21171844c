package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

const (
	// effectTolerance is how many steps apart the two sides may run what counts as one effect.
	effectTolerance = 15
	maxPlayed       = 4 * mostSteps
)

// playedEffects lists the effects that a client has predicted, until the server's copies arrive.
type playedEffects struct{ list []playedEffect }

type playedEffect struct {
	id   int
	step int64
}

// playEffect gives the client's hooks an effect that it predicts, rounded and limited as the server would send it.
func (c *Client) playEffect(id int, subject ecs.Entity, words []uint64, step int64) {
	record := c.protocol.Events[id]
	c.values, _ = record.Quantise(c.values[:0], words) // the server logs what is out of bounds
	words = c.hooks.keep(record.Restore(c.hooks.words, c.values, sameHandle))
	c.hooks.queueEvent(id, subject, words)
	c.noteEffect(id, subject, words)
	c.effects.notePlayed(id, step)
}

func (p *playedEffects) notePlayed(id int, step int64) {
	if len(p.list) == maxPlayed {
		p.list = slices.Delete(p.list, 0, maxPlayed/2)
	}
	p.list = append(p.list, playedEffect{id, step})
}

// confirm reports whether the client has played the server's effect of a step.
func (p *playedEffects) confirm(id int, step int64) bool {
	best, nearest := -1, int64(effectTolerance+1)
	for i, e := range p.list {
		if distance := max(e.step-step, step-e.step); e.id == id && distance < nearest {
			best = i
			nearest = distance
		}
	}
	if best >= 0 {
		p.list = slices.Delete(p.list, best, best+1)
	}
	// Effects of one type arrive in order, so the copies of much earlier ones never will.
	p.list = slices.DeleteFunc(p.list, func(e playedEffect) bool { return e.id == id && e.step < step-effectTolerance })
	return best >= 0
}
