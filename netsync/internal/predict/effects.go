package predict

import (
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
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
	replica.Event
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
	rank := 0
	if a.step != b.step {
		rank += 2
	}
	if a.digest != b.digest {
		rank++
	}
	return rank
}

// PlayEffect shows an effect that a step predicts, rounded and limited as the server would send it.
func (p *Predictor) PlayEffect(id int, subject ecs.Entity, words []uint64, step int64) {
	protocol := p.replica.Protocol
	record, converted, err := protocol.FromOwn(protocol.Own().Events[id], words)
	if record == nil { // the server's version will send no copy
		p.replica.Hooks.QueueOwnEvent(id, subject, words)
	}
	if record == nil || err != nil {
		return
	}
	words = converted
	p.values, _ = record.Quantise(p.values[:0], words) // the server logs what is out of bounds
	p.replica.PlayEvent(record, subject, p.values)

	slotOf := func(e ecs.Entity) int64 { return int64(p.replica.Slot(e)) + 1 }
	record.Translate(p.values, slotOf)
	p.effects.notePlayed(identifyEffect(record.ID, step, slotOf(subject), p.values))
}

// ForgetEffects forgets what was played in a session that is over.
func (p *Predictor) ForgetEffects() { p.effects = playedEffects{} }

// Confirm is for the replica.
func (p *Predictor) Confirm(e replica.Event, step int64) replica.Event {
	return p.effects.confirm(e, step)
}

func (p *playedEffects) notePlayed(id effectID) {
	if len(p.list) == maxPlayed {
		p.list = slices.Delete(p.list, 0, maxPlayed/2)
	}
	p.list = append(p.list, playedEffect{effectID: id})
}

// confirm takes the server's effect of a step, and returns the event to hold in its place. That is the
// same one, marked if the client has played it, or an earlier one that was mistaken for the one played.
func (p *playedEffects) confirm(e replica.Event, step int64) replica.Event {
	effect := serverEffect{identifyEffect(e.ID, step, e.Subject, e.Values), e}
	// Effects of one type arrive in order, so the copies of much earlier ones never will.
	p.list = slices.DeleteFunc(p.list, func(old playedEffect) bool { return old.event == e.ID && old.step < step-effectTolerance })
	for {
		i := p.bestMatch(effect.effectID)
		if i < 0 {
			effect.Frame = e.Frame
			return effect.Event
		}
		displaced := p.list[i].claim
		if effect.effectID == p.list[i].effectID {
			p.list = slices.Delete(p.list, i, i+1)
		} else {
			claim := effect
			claim.Values = slices.Clone(claim.Values)
			p.list[i].claim = &claim
		}
		if displaced == nil {
			e.Played = true
			return e
		}
		effect = *displaced
	}
}

// bestMatch returns the oldest of the played effects that are most like one of the server's and have no claim as good, or -1.
func (p *playedEffects) bestMatch(effect effectID) int {
	best := -1
	least := unrelated
	for i, played := range p.list {
		difference := played.difference(effect)
		if difference < least && (played.claim == nil || difference < played.difference(played.claim.effectID)) {
			best = i
			least = difference
		}
	}
	return best
}
