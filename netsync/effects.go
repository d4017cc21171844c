package netsync

import (
	"math/bits"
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
	effectID
	// claim is a server's effect that was taken for this one though it differs, until a better match comes.
	claim *serverEffect
}

// effectID is what tells one effect from another.
type effectID struct {
	event  int
	step   int64
	digest uint64 // of its subject and values, with slots for entities
}

type serverEffect struct {
	effectID
	waitingEvent
}

func identifyEffect(event int, step, subject int64, values []int64) effectID {
	const multiplier = 0x9e3779b97f4a7c15
	digest := uint64(subject)
	for _, value := range values {
		digest = (bits.RotateLeft64(digest, 23) ^ uint64(value)) * multiplier
	}
	return effectID{event, step, digest}
}

const unrelated = 4

// difference ranks how unlike two effects are: by their steps first, and then by their values.
func (a effectID) difference(b effectID) int {
	if a.event != b.event || max(a.step-b.step, b.step-a.step) > effectTolerance {
		return unrelated
	}
	return 2*flag(a.step != b.step) + flag(a.digest != b.digest)
}

// playEffect gives the client's hooks an effect that it predicts, rounded and limited as the server would send it.
func (c *Client) playEffect(id int, subject ecs.Entity, words []uint64, step int64) {
	record := c.protocol.Events[id]
	c.values, _ = record.Quantise(c.values[:0], words) // the server logs what is out of bounds
	words = c.hooks.keep(record.Restore(c.hooks.words, c.values, sameHandle))
	c.hooks.queueEvent(id, subject, words)
	c.noteEffect(id, subject, words)

	slotOf := func(e ecs.Entity) int64 { return c.referTo(e) & maxSlots }
	record.Translate(c.values, slotOf)
	c.effects.notePlayed(identifyEffect(id, step, slotOf(subject), c.values))
}

func (p *playedEffects) notePlayed(id effectID) {
	if len(p.list) == maxPlayed {
		p.list = slices.Delete(p.list, 0, maxPlayed/2)
	}
	p.list = append(p.list, playedEffect{effectID: id})
}

// confirm takes the server's effect of a step, and returns the event to hold in its place. That is the
// same one, marked if the client has played it, or an earlier one that was mistaken for the one played.
func (p *playedEffects) confirm(e waitingEvent, step int64) waitingEvent {
	effect := serverEffect{identifyEffect(e.id, step, e.subject, e.values), e}
	// Effects of one type arrive in order, so the copies of much earlier ones never will.
	p.list = slices.DeleteFunc(p.list, func(old playedEffect) bool { return old.event == e.id && old.step < step-effectTolerance })
	for {
		i := p.bestMatch(effect.effectID)
		if i < 0 {
			effect.frame = e.frame
			return effect.waitingEvent
		}
		displaced := p.list[i].claim
		if effect.effectID == p.list[i].effectID {
			p.list = slices.Delete(p.list, i, i+1)
		} else {
			claim := effect
			claim.values = slices.Clone(claim.values)
			p.list[i].claim = &claim
		}
		if displaced == nil {
			e.played = true
			return e
		}
		effect = *displaced
	}
}

// bestMatch returns the oldest of the played effects that are most like one of the server's and have no claim as good, or -1.
func (p *playedEffects) bestMatch(effect effectID) int {
	best, least := -1, unrelated
	for i, played := range p.list {
		difference := played.difference(effect)
		if difference < least && (played.claim == nil || difference < played.difference(played.claim.effectID)) {
			best = i
			least = difference
		}
	}
	return best
}
