package netsync

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// serverVersion is what one connection has told a client of its server.
type serverVersion struct {
	packet.ServerVersion
	schema *model.Schema // nil if it is the client's own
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

func (c *Client) readVersion(r *bitio.Reader) error {
	c.server.ServerVersion = packet.ReadServerVersion(r)
	c.server.schema = nil
	if r.Failed() || c.server.Schema == "" {
		return nil
	}
	own := c.world.Raw().OwnModel()
	encoded, err := packet.Inflate(c.server.Schema, len(own.EncodeStructure())+maxExtraSchemaBytes)
	if err == nil {
		c.server.schema, err = decodeSchema(encoded, own)
	}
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
	c.hasEntered = true
	if changes {
		c.predictor.TakeProtocol()
		c.passInput()
		c.session.RewriteCommands(c.rewriteCommand)
	}
	c.predictor.EnterWorld(start.Step)
	return nil
}

func (c *Client) adoptSchema() (err error) {
	if c.hasEntered {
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

// rewriteCommand lays out one that waits for a new session's server.
func (c *Client) rewriteCommand(given session.GivenCommand, awaited bool) ([]byte, packet.Answer) {
	own := c.replica.Protocol.Own().Commands[given.ID]
	words := given.Words(own.Words)
	for i, lane := range own.Lanes {
		switch kind := ecs.Kind(words[i]); {
		case lane.Form == layout.Ref: // which was another session's
			words[i] = uint64(ecs.None)
		case lane.Form == layout.Kind && kind != ecs.NoKind && c.world.KindName(kind) == "":
			return nil, packet.Answer{Command: own, Text: lane.Name + " has a kind that only the last server had"}
		}
	}
	command, err := c.newCommand(given.ID, words, awaited)
	if err != nil {
		return nil, packet.Answer{Command: own, Text: strings.TrimPrefix(err.Error(), ErrIncompatible.Error()+": ")}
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
