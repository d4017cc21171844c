package netsync

import (
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Close leaves the server for good, after the commands that wait. The mirror keeps what it shows.
// One more [Client.Update] runs the hooks of the calls that have no answer yet.
func (c *Client) Close() {
	if c.isConnected() {
		c.session.SayGoodbye()
		c.checkSession()
	}
	c.disconnect(Disconnect{Cause: Left})
	c.session.End(true, c.ended.Error())
}

// Reconnect joins again over a new connection. With the same key or account, and within the
// server's [ServerConfig.Linger], the client has its place and avatar back, and no
// command or reliable event is lost. Every entity leaves the mirror and enters afresh.
func (c *Client) Reconnect(conn Conn) {
	c.disconnect(Disconnect{Lost, "it is reconnecting"})
	c.conn = conn
	c.ended = nil
	c.nextWorld = nil
	c.heard = c.elapsed
	c.uplink = uplink{}
	c.server = serverVersion{}
	c.last = time.Time{}
	c.replica.Connect()
	c.download.Connect()
	c.session.Connect(transport{conn}, c.fingerprint, c.config.Greeting)
	c.checkSession()
}

func (c *Client) disconnect(why Disconnect) {
	if c.conn == nil || c.ended != nil {
		return
	}
	why = why.cleaned()
	c.ended = &why
	c.conn.Close(why)
	c.session.Suspend()
	c.releaseCommands()
	// Until the server has answered, the session may still be there for another connection.
	if why.Cause != Lost && (c.replica.Entered() || !c.session.Exists() || why.Cause == Replaced) {
		c.session.End(why.Cause == Left, why.Error())
	}
}

// checkSession follows whatever sends a message, and ends the connection if that failed.
func (c *Client) checkSession() {
	if err := c.session.Failure(); err != nil {
		c.disconnect(disconnectFor(err))
	}
}

func (c *Client) receive() {
	conn := c.conn
	closed := conn.Closed() // first, so that what came before it is read
	drained := c.receiveMessages()
	if c.ended != nil || c.conn != conn {
		return
	}
	c.session.Traffic.Ping = conn.RoundTrip()
	c.predictor.Ping = c.session.Traffic.Ping
	c.receiveDatagrams()
	switch {
	case closed != nil && drained:
		c.disconnect(*closed)
	case c.elapsed-c.heard > c.config.Timeout:
		c.disconnect(Disconnect{Lost, "the server timed out"})
	}
}

// receiveMessages reports whether it has read all that there are.
func (c *Client) receiveMessages() bool {
	for range session.ReadsAtOnce {
		if c.nextWorld != nil {
			c.changeWorld()
		}
		if c.ended != nil {
			return false
		}
		data, ok := c.conn.ReceiveMessage()
		if !ok {
			return true
		}
		c.session.Traffic.Received += int64(len(data))
		c.replica.NoteDelivered(len(data))
		c.heard = c.elapsed
		err := c.readMessage(data)
		c.checkSession()
		if err != nil {
			c.nextWorld = nil
			c.disconnect(disconnectFor(err))
		}
	}
	return false
}

func (c *Client) readMessage(data []byte) error {
	r, t := packet.Open(data)
	switch joined := c.replica.Entered(); {
	case t == packet.DescribeMessage && !joined:
		return c.describeSchema()
	case t == packet.WelcomeMessage && !joined:
		if restarted := c.session.ReadWelcome(&r); restarted {
			c.hasEntered = false
			c.predictor.ForgetEffects()
			c.forgetCommandsEntities()
		}
	case t == packet.VersionMessage && !joined:
		if err := c.readVersion(&r); err != nil {
			return err
		}
	case t == packet.PaceMessage:
		if pace := session.ReadPace(&r); !r.Failed() {
			c.replica.SetPace(pace)
		}
	case t == packet.LingerMessage:
		c.commands.linger = packet.ReadLinger(&r)
	case t == packet.SendRateMessage:
		c.replica.SetSendRate(r.Small(ecs.MaxRate))
	case t == packet.OfferMessage:
		c.download.ReadOffer(&r)
	case t == packet.WorldMessage:
		c.nextWorld = packet.ReadWorld(&r, c.valueWords())
	case t == packet.AliveMessage: // also while its login is checked
	case !joined:
		r.Fail()
	default:
		if err := c.readMessageInWorld(&r, t); err != nil {
			return err
		}
	}
	return packet.Malformed(&r, "message")
}

func (c *Client) readMessageInWorld(r *bitio.Reader, t packet.MessageType) error {
	switch t {
	case packet.TablesMessage:
		c.replica.ReadTables(r)
		if !r.Failed() {
			c.session.Send(c.session.Start(packet.TablesHeldMessage))
		}
	case packet.EventsMessage:
		return c.replica.ReadEvents(r)
	case packet.PartMessage:
		return c.download.ReadPart(r)
	case packet.AnswersMessage:
		c.readAnswers(r)
	case packet.CommandsRunMessage:
		c.session.ReadCommandsRun(r)
	case packet.GoodbyeMessage:
		c.session.ReadGoodbye(r)
	case packet.TuningMessage:
		if tuning := packet.ReadTuning(r, c.valueWords()); !r.Failed() {
			c.replica.Tune(tuning)
		}
	default:
		r.Fail()
	}
	return nil
}

// changeWorld starts afresh, on joining, on reconnecting and on a change of world.
func (c *Client) changeWorld() {
	start := c.nextWorld
	c.session.Calls.LeaveWorld()
	c.replica.LeaveWorld()
	if c.nextWorld != start || c.ended != nil {
		return // a hook closed or replaced the connection
	}
	c.nextWorld = nil
	if err := c.enterWorld(start); err != nil {
		c.disconnect(disconnectFor(err))
		return
	}
	c.releaseCommands()

	c.lacksContent = !c.download.Enter(start.Epoch)
	if c.download.Ignores() {
		c.commands.warnOnce("the server's world needs files, and this client fetches none", "call content.NewClient, or content.Skip if it needs none")
	}
	if c.lacksContent {
		c.replica.Hooks.SkipWorld()
	} else {
		w := c.session.Start(packet.ReadyMessage)
		w.Int(start.Epoch)
		c.session.Send(w)
	}
	c.session.Open()
	c.checkSession()
}

func (c *Client) receiveDatagrams() {
	for range session.ReadsAtOnce {
		data, ok := c.conn.ReceiveDatagram()
		if !ok {
			break
		}
		c.session.Traffic.Received += int64(len(data))
		if !c.replica.Entered() {
			continue
		}
		c.heard = c.elapsed
		if err := c.replica.ReadDatagram(c.elapsed, data); err != nil {
			c.disconnect(disconnectFor(err))
			return
		}
	}
	c.session.Traffic.Loss = c.replica.EndDatagrams()
}
