package netsync

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// serverVersion is what one connection has told a client of its server.
type serverVersion struct {
	packet.ServerVersion
	schema  *model.Schema // nil if it is the client's own
	resumed bool
}

// Predicts reports whether the client runs its [ClientConfig.Steps] and Commands. It does
// not while it is on a server with another [ClientConfig.StepsVersion].
func (c *Client) Predicts() bool { return c.replica.Predicts() }

func (c *Client) describeSchema() error {
	schema := packet.Deflate(c.world.Raw().OwnModel().EncodeStructure())
	if len(schema) > packet.MaxSchemaBytes {
		return layout.Mismatch(fmt.Sprintf("the client's schema has %d bytes, and the limit is %d", len(schema), packet.MaxSchemaBytes))
	}
	w := c.session.Start(packet.DescriptionMessage)
	w.Text(schema)
	c.session.Send(w)
	return nil
}

func (c *Client) readVersion(r *bitio.Reader) (err error) {
	c.server.ServerVersion = packet.ReadServerVersion(r)
	c.server.schema = nil
	if r.Failed() || c.server.Schema == "" {
		return nil
	}
	own := c.world.Raw().OwnModel()
	c.server.schema, err = readSchema(c.server.Schema, own, len(own.EncodeStructure()))
	if err != nil {
		return layout.Mismatch("the server's schema cannot be used: " + err.Error())
	}
	return nil
}

// valueWords returns how many the server sends for the kinds' values.
func (c *Client) valueWords() int {
	if c.server.schema != nil {
		return int(c.server.schema.ValueWords())
	}
	return int(c.world.Raw().OwnModel().ValueWords())
}

// enterWorld takes on the server's version too. The mirror must be empty of the last world.
func (c *Client) enterWorld(start *packet.World) error {
	before := c.replica.Protocol
	changes := c.server.Schema != c.adopted
	if changes {
		if err := c.adoptSchema(); err != nil {
			return err
		}
	}
	sameSteps := c.server.Steps == c.config.StepsVersion
	if !sameSteps && len(c.config.Steps)+len(c.config.Commands) > 0 {
		c.commands.warnOnce("the server's steps have another version, so the client predicts nothing", fmt.Sprint(c.server.Steps))
	}
	c.replica.SetPredicts(sameSteps && len(c.config.Steps) > 0, sameSteps && len(c.config.Commands) > 0)
	c.replica.EnterWorld(start)
	if changes {
		c.predictor.TakeProtocol()
		c.passInput()
		c.session.RewriteCommands(func(message []byte, awaited bool) ([]byte, packet.Answer) {
			return c.rewriteCommand(before, message, awaited)
		})
	}
	c.predictor.EnterWorld(start.Step)
	return nil
}

func (c *Client) adoptSchema() (err error) {
	if c.server.resumed || c.replica.Entered() {
		return packet.Violation("it changed its schema within a session")
	}
	var adapter *layout.Adapter
	switch raw := c.world.Raw(); {
	case c.server.schema == nil:
		raw.Adopt(raw.OwnModel())
	case inputWords(c.server.schema) > packet.MaxInputWords:
		err = packet.Violation("its input is too large")
	default:
		adapter, err = layout.NewAdapter(c.world, c.server.schema, c.commands.warnOnce)
	}
	if err == nil {
		c.adopted = c.server.Schema
		c.replica.SetAdapter(adapter)
	}
	return err
}

func inputWords(s *model.Schema) (words int) {
	for _, r := range s.Input {
		words += r.Words
	}
	return words
}

// rewriteCommand takes one that waits from the last server's layout to this one's.
func (c *Client) rewriteCommand(before *layout.Protocol, message []byte, awaited bool) ([]byte, packet.Answer) {
	r, t := packet.Open(message)
	old := packet.ReadCommand(&r, t, before.Commands, nil)
	id, _ := old.Record.OwnID()
	words, _ := old.Record.ToOwn(old.Record.Restore(nil, old.Values, func(int64) ecs.Entity { return ecs.None })) // they came from there
	command, err := c.newCommand(id, words, awaited)
	if err != nil {
		return nil, packet.Answer{Command: old.Record, Text: strings.TrimPrefix(err.Error(), ErrIncompatible.Error()+": ")}
	}
	return command.Write(&c.writer).Append(nil), packet.Answer{Command: command.Record}
}

// passInput gives the predictor all of the input, as the server has it.
func (c *Client) passInput() {
	c.misfit = nil
	words := c.input
	if protocol := c.replica.Protocol; protocol.IsAdapted() {
		words, c.misfit = protocol.InputFromOwn(words, c.inputGiven)
	}
	if c.misfit == nil {
		c.predictor.SetInput(0, words)
	}
}
