package netsync

import (
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// clientCommands is what a client keeps for its commands, beside its session's channel.
type clientCommands struct {
	functions []CommandFunc // by command
	// unpredicted waits for the next Update, and the session holds it back until then.
	unpredicted []numberedCommand

	// first and latest are the times of Updates, across connections.
	first, latest time.Time
	// linger is the server's, and lostAt when the session last lost its link, unless it has one again.
	linger time.Duration
	lostAt time.Time

	onRefused []func(*CommandError)
	// refused is being told to those hooks, from the one at nextHook on.
	refused  *CommandError
	nextHook int
	warned   map[string]bool
}

type numberedCommand struct {
	packet.Command
	number int64
}

// newCommand returns one of the client's own as the server has it, with handles for entities.
func (c *Client) newCommand(id int, words []uint64, wantsReply bool) (packet.Command, error) {
	protocol := c.replica.Protocol
	own := protocol.Own().Commands[id]
	record, words, err := protocol.FromOwn(own, words)
	switch {
	case err != nil:
		return packet.Command{}, fmt.Errorf("%w: %w", ErrIncompatible, err)
	case record == nil:
		return packet.Command{}, fmt.Errorf("%w: it has no command %s", ErrIncompatible, own.Name)
	case wantsReply && record.Reply == nil:
		return packet.Command{}, fmt.Errorf("%w: it has no reply to %s", ErrIncompatible, own.Name)
	}
	values, err := record.Quantise(nil, words)
	if err == nil {
		err = errors.Join(record.Clamp(values), record.CheckText(words))
	}
	return packet.Command{Record: record, Values: values, Timed: protocol.HasLimits, SentAt: c.commands.latest.Sub(c.commands.first)}, err
}

func (c *Client) sendCommand(id int, words []uint64, done func(*packet.Answer)) error {
	command, err := c.newCommand(id, words, done != nil)
	if err != nil {
		return fmt.Errorf("netsync: %w", err)
	}
	if c.ended != nil {
		return *c.ended
	}
	record := command.Record
	record.Translate(command.Values, c.replica.Reference)
	number := c.session.Channel.Queued()
	predicts := c.commands.functions[id].run != nil && record.Predicted && c.Joined() && c.Predicts()
	queued := session.QueuedCommand{Message: command.Write(&c.writer).Append(nil), Given: session.NewGivenCommand(id, words)}
	if !c.session.QueueCommand(queued, predicts) {
		return ErrBacklog
	}
	if predicts {
		c.commands.unpredicted = append(c.commands.unpredicted, numberedCommand{command, number})
	}
	if done != nil {
		c.session.Calls.Add(packet.Answer{Number: number, Command: record}, done)
	}
	c.checkSession()
	return nil
}

// forgetCommandsEntities puts none in place of each entity and step in the commands that wait, as those were another session's.
func (c *Client) forgetCommandsEntities() {
	for number := range c.session.Channel.Queued() {
		message := &c.session.Channel.At(number).Message
		r, t := packet.Open(*message)
		command := packet.ReadCommand(&r, t, c.replica.Protocol.Commands, nil)
		command.Record.Translate(command.Values, func(ecs.Entity) int64 { return 0 })
		command.After = 0
		command.Touched = nil
		*message = command.Write(&c.writer).Append(nil)
	}
}

// predictCommands runs those that were sent since the last Update, and lets them go.
func (c *Client) predictCommands() {
	for all := &c.commands; len(all.unpredicted) > 0 && c.Joined(); {
		command := all.unpredicted[0]
		all.unpredicted = all.unpredicted[1:] // first, so that one that panics does not run again
		command.After = c.predictor.NextStep() - 1
		touched := c.predictor.Command(command.number, command.Record, command.Values)
		command.Touched = touched[:min(len(touched), packet.MaxTouched)]
		if c.Joined() {
			c.session.Channel.At(command.number).Message = command.Write(&c.writer).Append(nil)
		}
	}
	c.releaseCommands()
}

// releaseCommands sends those that were held back, predicted or not.
func (c *Client) releaseCommands() {
	c.commands.unpredicted = nil
	c.session.ReleaseCommands()
	c.checkSession()
}

func (c *Client) runCommand(id int, number, after int64, replay bool, words []uint64) {
	record := c.replica.Protocol.Commands[id]
	id, _ = record.OwnID()
	words, _ = record.ToOwn(words) // they came from there
	protocol := c.replica.Protocol.Own()
	step := &Step{
		World: c.world, Entity: c.Avatar(), Number: after, Predicting: true, Replay: replay, View: Moment{world: c.world},
		protocol: protocol, client: c, input: make([]uint64, len(protocol.Input.Lanes)), command: &commandPlace{number, after},
	}
	c.commands.functions[id].run(step, words)
}

// noteTime takes that of an Update.
func (c *clientCommands) noteTime(now time.Time) {
	if c.first.IsZero() {
		c.first = now
	}
	if now.After(c.latest) {
		c.latest = now
	}
}

func (c *Client) readAnswers(r *bitio.Reader) {
	head := packet.ReadAnswersHead(r)
	for serial := head.First; r.Bool(); serial++ {
		answer := packet.ReadAnswer(r, c.replica.Protocol)
		if r.Failed() || !c.session.HoldAnswer(serial, session.Delivery{Answer: answer, Head: head}) {
			r.Fail()
			return
		}
	}
}

// expireCalls ends a session that the game has waited on for longer than the server keeps it.
func (c *Client) expireCalls() {
	all := &c.commands
	if c.isConnected() {
		all.lostAt = time.Time{}
	}
	if c.ended == nil {
		return
	}
	if all.lostAt.IsZero() {
		all.lostAt = all.latest
	}
	if c.session.Calls.Waiting() && all.latest.Sub(all.lostAt) >= all.linger {
		c.session.End(false, c.ended.Error())
	}
}

// deliverAnswers runs the hooks of those whose state the mirror shows.
func (c *Client) deliverAnswers() {
	c.expireCalls()
	c.tellRefusal() // one that a panic left
	for {
		d, ok := c.session.Calls.Take(c.showsEffects)
		if !ok {
			break
		}
		c.deliver(d)
	}
	c.session.ConfirmAnswers()
	c.checkSession()
}

func (c *Client) showsEffects(d *session.Delivery) bool {
	return !packet.FollowsState(d.Command) || c.replica.Covers(d.Head) && !c.predictor.Predicts(d.Number)
}

func (c *Client) deliver(d session.Delivery) {
	c.session.Traffic.CountAnswer(d.Outcome)
	if d.Stale && d.Values != nil {
		d.Command.ReplyLanes().Translate(d.Values, func(ecs.Entity) int64 { return 0 })
	}
	switch {
	case d.Done != nil:
		d.Done(&d.Answer)
	case d.Outcome != packet.Replied:
		c.commands.refused = commandErrorOf(&d.Answer)
		c.commands.nextHook = 0
		c.tellRefusal()
	}
}

func (c *Client) tellRefusal() {
	all := &c.commands
	if all.refused == nil {
		return
	}
	if name := all.refused.Command; len(all.onRefused) == 0 && !all.warned[name] {
		all.warned[name] = true
		slog.Warn("a command did not run, and the client has no OnRefused hook", "about", all.refused.Error())
	}
	for all.nextHook < len(all.onRefused) {
		all.nextHook++
		all.onRefused[all.nextHook-1](all.refused)
	}
	all.refused = nil
}

func (c *clientCommands) warnOnce(what, about string) {
	if !c.warned[what+about] {
		c.warned[what+about] = true
		slog.Warn(what, "about", about)
	}
}
