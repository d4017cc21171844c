package predict

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// maxCommands is how many are predicted at once. Later ones show when the server has run them.
const maxCommands = 256

// CommandFunc applies a command after a step. The words are only lent.
type CommandFunc func(id int, number, after int64, replay bool, words []uint64)

// command is one that the client has predicted, and that the server's state does not include yet.
type command struct {
	number int64 // in the session
	record *layout.Record
	values []int64
	after  int64 // the step that it last ran after

	// These are of its last run.
	edits    []edit
	outcome  uint64 // of the entities that steps change
	reshapes bool   // it despawned one of the server's entities, or changed its components
}

// SpawnKey returns the key of a command's spawn. Those of steps are above zero.
func SpawnKey(command, spawn int64) int64 { return -(command*keysEach + spawn) }

const keysEach = 16

// SetCommandFunc sets the function for [Predictor.Command].
func (p *Predictor) SetCommandFunc(run CommandFunc) { p.runCommand = run }

// Command predicts a command after the last step, and keeps its values.
// It returns the references of the entities that it changed and that steps do not.
func (p *Predictor) Command(number int64, record *layout.Record, values []int64) (touched []int64) {
	if len(p.commands) == maxCommands || p.replica.Len() == 0 {
		return nil
	}
	c := &command{number: number, record: record, values: values, after: p.sampler.next - 1}
	p.restore()
	p.apply(c, false)
	p.commands = append(p.commands, c)

	for _, edit := range c.edits {
		if p.stepped(edit.entity) == nil {
			touched = append(touched, p.replica.Reference(edit.entity.Handle))
		}
	}
	for _, change := range p.changes {
		if change.command == c {
			touched = append(touched, p.replica.Reference(change.entity.Handle))
		}
	}
	slices.Sort(touched)
	return slices.Compact(touched)
}

// Predicts reports whether the mirror still shows anything of a command that the server's state does not bear out.
func (p *Predictor) Predicts(number int64) bool {
	return len(p.commands) > 0 && p.commands[0].number <= number ||
		slices.ContainsFunc(p.changes, func(change stepChange) bool { return change.command != nil && change.command.number == number })
}

// apply runs a command, and keeps what it does to predicted fields.
func (p *Predictor) apply(c *command, replay bool) {
	p.teleported = false
	p.running = c
	defer func() { p.running = nil }()
	if replay && (c.reshapes || !p.resolvesAll(c)) { // it would not find what it acted on
		p.watch(c, func() { p.repeat(c) })
	} else {
		p.input = c.record.Restore(p.input[:0], c.values, p.replica.Resolve)
		p.watch(c, func() { p.runCommand(c.record.ID, c.number, c.after, replay, p.input) })
	}

	c.outcome = 0
	p.entities = slices.DeleteFunc(p.entities, func(e *predictedEntity) bool {
		switch {
		case e.stepped:
			p.takeEdits(e)
			c.outcome += outcome(e.handle, e.shape, e.words)
		case e.shape == nil:
			return !p.takeSpawn(e, c.after)
		}
		return false
	})
	for i := range c.edits {
		if edit := &c.edits[i]; p.stepped(edit.entity) == nil {
			p.overlayFor(edit.entity, edit.component, edit.before, c.number).words = edit.after
		}
	}
	p.overlayNamed(c)
}

func (p *Predictor) resolvesAll(c *command) bool {
	return !slices.ContainsFunc(c.record.Refs, func(lane int) bool {
		return c.values[lane] != 0 && p.replica.Resolve(c.values[lane]) == ecs.None
	})
}

// repeat does what a command last did, without running it.
func (p *Predictor) repeat(c *command) {
	protocol := p.replica.Protocol
	for _, edit := range c.edits {
		words := protocol.Words(edit.component)
		protocol.Pack(edit.entity.Handle, edit.component, words)
		protocol.Components[edit.component].Redo(words, edit.before, edit.after)
		protocol.Unpack(edit.entity.Handle, edit.component, words)
	}
	for _, e := range p.entities {
		e.spawned = e.spawned || e.key < 0 && -e.key/keysEach == c.number
	}
}

// takeEdits is takeResult for a command, which takes no time.
func (p *Predictor) takeEdits(e *predictedEntity) {
	p.words = append(p.words[:0], e.words...)
	p.replica.Protocol.Gather(e.shape, e.handle, e.words)
	for i, word := range e.words {
		if word != p.words[i] {
			e.before[i] = word
		}
	}
	p.noteJumps(e)
}

// settleCommands drops the commands that the server's state includes, which has run the steps up to acked.
// It reports whether that state differs from what they were predicted to do to entities that steps do not change.
func (p *Predictor) settleCommands(acked int64) (wrong bool) {
	before := p.commandsRun
	p.commandsRun = p.replica.SettledCommands()
	for len(p.commands) > 0 && p.commands[0].number < p.commandsRun {
		c := p.commands[0]
		p.commands = slices.Delete(p.commands, 0, 1)
		if c.after >= acked {
			p.expected = c.outcome
		}
		p.disturbed = p.disturbed || c.after > acked // as in a pause, it did not wait for its step
		for _, edit := range c.edits {
			if o := p.overlayOf(edit.entity, edit.component); o != nil {
				o.base = edit.after
				o.judged = true
			}
		}
	}
	if len(p.commands) > 0 && p.commands[0].after < acked { // it is late
		p.disturbed = true
	}
	return p.rebaseOverlays(before)
}

// replayCommands runs again the pending commands from an index on that follow a step, and returns the index of the next.
func (p *Predictor) replayCommands(next int, after int64) int {
	for ; next < len(p.commands) && p.commands[next].after <= after; next++ {
		p.commands[next].after = after
		p.apply(p.commands[next], true)
	}
	return next
}

// awaited reports whether the server's state does not yet include what spawned a stand-in.
func (p *Predictor) awaited(e *predictedEntity) bool {
	if e.key < 0 {
		return -e.key/keysEach >= p.commandsRun
	}
	return e.step > p.sampler.acked
}
