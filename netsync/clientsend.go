package netsync

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// uplink is what a client has sent in its datagrams.
type uplink struct {
	sent    uint64
	ackedAt time.Duration
	// corrections is the count that the server was last told, first in the datagram numbered toldIn.
	corrections int64
	toldIn      uint64
}

// sendDatagrams sends acknowledgements and steps, if a tick of the server's is waiting for them or it has been a while.
func (c *Client) sendDatagrams() {
	due := c.predictor.SendDue(c.replica.AckIsNew())
	if c.elapsed-c.uplink.ackedAt >= session.KeepAlive {
		c.replica.RepeatAck()
	} else if !due {
		return
	}
	// The newest steps go first. Older ones need more datagrams only if they were never sent.
	unsent, first, based := c.predictor.Unsent()
	run := packet.StepRun{First: first, Count: int(c.predictor.NextStep() - first), Based: based}
	run.Count -= c.addDatagram(run)
	together := run.Count == 0
	for run.Count > 0 && run.First+int64(run.Count) > unsent {
		run.Count -= c.addDatagram(run)
	}
	c.predictor.NoteSent(together)
	if c.predictor.LinkIsClean() {
		c.replica.ForgoRepeats()
	}
	c.conn.SendDatagrams(c.batch.All())
	c.batch.Reset()
}

// addDatagram takes as many as fit of a run's last steps, and returns how many that is.
func (c *Client) addDatagram(run packet.StepRun) int {
	const room = 8*MaxDatagramBytes - 1
	run = run.Last(packet.MaxSteps)
	for c.writeDatagram(run); c.writer.Len() > room; c.writeDatagram(run) {
		run = run.Last(min(run.Count-1, run.Count*room/c.writer.Len()+1))
	}
	c.bytes = c.writer.Append(c.bytes[:0])
	c.batch.Add(c.bytes)
	c.session.Traffic.Sent += int64(len(c.bytes))
	c.uplink.sent++
	if c.replica.NoteAckSent() {
		c.uplink.ackedAt = c.elapsed
	}
	return run.Count
}

func (c *Client) writeDatagram(run packet.StepRun) {
	w := &c.writer
	w.Reset()
	c.replica.WriteAck(w)
	if protocol := c.replica.Protocol; protocol.HasInput() {
		w.Bits(c.uplink.sent%(1<<packet.SequenceBits), packet.SequenceBits)
		c.writeCorrections()
		c.steps.Write(w, protocol.Input, run, c.predictor.StepAt)
	}
}

// writeCorrections tells the count twice when it changes, and now and then in case both were lost.
func (c *Client) writeCorrections() {
	const repeatEvery = 16 // datagrams
	u := &c.uplink
	if u.corrections != c.predictor.Corrections {
		u.corrections = c.predictor.Corrections
		u.toldIn = u.sent
	}
	since := u.sent - u.toldIn
	tell := u.corrections > 0 && (since == 1 || since%repeatEvery == 0)
	c.writer.Bool(tell)
	if tell {
		c.writer.Uint(uint64(u.corrections))
	}
}
