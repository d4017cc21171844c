package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// predictor runs a client's steps ahead of the server, and again when it turns out wrong.
type predictor struct {
	forecasts []*forecast
	settled   int64  // the frame last compared with
	tunedAt   int64  // the tick of the last new values
	expected  uint64 // the outcome of the last step that the server has run
	// stale says that the server's word has changed, and disturbed that it did so in a way that no step could foresee.
	stale, disturbed bool
	teleported       bool // in the running step
	stepping         bool
	step             Step
	// changed lists the server's entities that steps have despawned or reshaped.
	changed []stepChange
}

// takeOver shows a remote ahead. One that a step spawned takes the place of
// its stand-in, and one that was drawn already glides to its predicted place.
func (c *Client) takeOver(r *remote, key int64) {
	p := &c.predictor
	if r.forecast != nil {
		return
	}
	i := slices.IndexFunc(p.forecasts, func(f *forecast) bool { return f.remote == nil && f.key == key })
	if i >= 0 && r.entity == ecs.None && c.world.Alive(p.forecasts[i].entity) {
		r.forecast = p.forecasts[i]
		r.entity = r.forecast.entity
	} else {
		r.forecast = &forecast{}
		p.forecasts = append(p.forecasts, r.forecast)
		if drawn := c.drawnWords(r); drawn != nil {
			r.forecast.reset(r.shape, drawn, c.sampler.next)
			r.forecast.smoothing.slow(c.lead())
		}
	}
	r.forecast.remote = r
	r.handover = nil
	p.stale = true
}

func (p *predictor) drop(r *remote) {
	if f := r.forecast; f != nil {
		p.forecasts = slices.DeleteFunc(p.forecasts, func(other *forecast) bool { return other == f })
		r.forecast, p.stale, p.disturbed = nil, true, p.disturbed || f.stepped
	}
}

// dropGuesses takes away some of the spawns that the server has not confirmed.
func (c *Client) dropGuesses(wrong func(*forecast) bool) {
	c.predictor.forecasts = slices.DeleteFunc(c.predictor.forecasts, func(f *forecast) bool {
		if f.remote != nil || !wrong(f) {
			return false
		}
		c.hooks.left = append(c.hooks.left, departure{entity: f.entity})
		return true
	})
}

func (c *Client) guessSpawn(key int64, kind ecs.Kind, inits []ecs.Init) (ecs.Entity, error) {
	if key == 0 {
		return ecs.None, nil
	}
	p := &c.predictor
	if i := slices.IndexFunc(p.forecasts, func(f *forecast) bool { return f.key == key }); i >= 0 {
		p.forecasts[i].guessed = true
		return p.forecasts[i].entity, nil
	}
	e, err := c.world.Spawn(kind, inits...)
	if err == nil {
		p.forecasts = append(p.forecasts, &forecast{entity: e, key: key, guessed: true})
	}
	return e, err
}

// predict takes the steps that are due, and shows their results.
func (c *Client) predict() {
	p, s := &c.predictor, &c.sampler
	if p.stale || p.settled != c.inbox.settled.frame {
		c.reconcile()
	}
	if hasInput(c.protocol) && c.Joined() && !c.pace.Paused {
		count := s.due(c.passed, c.stats.Ping, c.pace.Speed, c.timeline.Rate)
		if count > 0 {
			c.restore()
		}
		for range count {
			c.applyTunings(func(t tuning) bool { return t.step <= s.next && len(c.config.Steps) > 0 })
			c.runStep(c.takeStep(), false)
		}
	}
	for _, f := range p.forecasts {
		c.words = f.at(s.time(), c.words)
		f.smoothing.apply(f.shape, c.words, c.passed)
		c.protocol.Scatter(f.shape, f.entity, c.words)
	}
}

// time is the moment to draw, which lies between the last two steps.
func (s *sampler) time() float64 { return float64(s.next-2) + s.phase }

func (p *predictor) run(functions []StepFunc) {
	p.stepping = true
	defer func() { p.stepping = false }()
	p.step.run(functions)
}

// restore puts exact states in the world, in place of those to draw.
func (c *Client) restore() {
	for _, f := range c.predictor.forecasts {
		if f.stepped {
			c.protocol.Scatter(f.shape, f.entity, f.words)
		}
	}
}

// reconcile compares the server's word with what was predicted for the same step.
func (c *Client) reconcile() {
	p, s := &c.predictor, &c.sampler
	if step := min(c.inbox.step, s.next-1); step > s.acked {
		s.acked, p.expected = step, s.ring.at(step).outcome
	}
	var actual uint64
	for _, f := range p.forecasts {
		if f.drawn = f.drawn[:0]; f.shape != nil {
			f.drawn = f.at(s.time(), f.drawn)
		}
		if r := f.remote; r != nil {
			stepped := r.words[r.shape.RoleLane] != watchedRole
			if stepped {
				actual += outcome(r.entity, r.shape, r.words)
				p.disturbed = p.disturbed || r.shape != f.shape || teleported(r.words, f.words)
			}
			f.entity, f.stepped, p.disturbed = r.entity, stepped, p.disturbed || stepped != f.stepped
		}
	}
	wrong := actual != p.expected
	c.stats.Corrections += int64(flag(wrong && !p.disturbed))
	replay := wrong || p.disturbed
	p.settled, p.expected, p.stale, p.disturbed = c.inbox.settled.frame, actual, false, false

	for _, f := range p.forecasts {
		switch r := f.remote; {
		case r == nil:
			f.guessed = !replay && f.step > s.acked
		case replay || !f.stepped:
			f.reset(r.shape, r.words, s.acked)
		case c.inbox.settled.tick >= p.tunedAt:
			f.keepPredicted(r.words)
		}
	}
	if replay {
		c.restore()
		for number := s.acked + 1; number < s.next; number++ {
			c.runStep(s.ring.at(number), true)
		}
	}
	c.dropGuesses(func(f *forecast) bool { return !f.guessed })
	for _, f := range p.forecasts {
		c.words = f.at(s.time(), c.words)
		f.smoothing.absorb(f.shape, f.drawn, c.words)
	}
}

// keepPredicted takes the server's word for every other field.
func (f *forecast) keepPredicted(words []uint64) {
	for i := range f.shape.Lanes {
		if !f.shape.Lanes[i].Predicted {
			f.words[i], f.before[i] = words[i], words[i]
		}
	}
}

func (c *Client) runStep(step *inputStep, replay bool) {
	p := &c.predictor
	step.outcome, p.teleported = 0, false
	if avatar := c.mirror.avatar; avatar != nil && avatar.forecast != nil && c.world.Alive(avatar.entity) {
		p.step = Step{
			World: c.world, Entity: avatar.entity, Number: step.number, Predicting: true, Replay: replay, View: Moment{world: c.world},
			protocol: c.protocol, client: c, input: c.protocol.Input.Restore(p.step.input[:0], step.values, c.mirror.resolve),
		}
		p.run(c.config.Steps)
	}

	p.forecasts = slices.DeleteFunc(p.forecasts, func(f *forecast) bool {
		switch {
		case f.stepped:
			c.protocol.RoundPredicted(f.shape, f.entity)
			copy(f.before, f.words)
			c.protocol.Gather(f.shape, f.entity, f.words)
			if f.step = step.number; p.teleported && f.entity == p.step.Entity {
				copy(f.before, f.words)
				f.smoothing.clear()
				f.drawn = f.drawn[:0]
			}
			step.outcome += outcome(f.entity, f.shape, f.words)
		case f.shape == nil: // this step spawned it
			shape := shapeOf(c.protocol, c.world, f.entity)
			if shape == nil {
				return true
			}
			clear(resized(&c.words, len(shape.Lanes)))
			c.protocol.Gather(shape, f.entity, c.words)
			f.reset(shape, c.words, step.number)
			c.hooks.entered = append(c.hooks.entered, f.entity)
		}
		return false
	})
}
