package session

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

const (
	// Messages beyond these wait in the transport.
	messagesPerSecond = 50
	messageBurst      = 100
	// maxDebt keeps one long message from holding back the next for long.
	maxDebt = packet.MaxParts * packet.MaxDatagramBytes
)

// Link is a server's end of one connection. It counts and paces what goes over it, and knows whether it is alive.
type Link struct {
	Budget  Budget
	Uplink  UplinkMeter
	Goodbye *Goodbye // the client's, once it has come

	conn    Transport
	clock   *Clock
	traffic *Traffic

	failure      error
	heard, spoke time.Duration
	pace         Pace  // as the client was told
	commandsTold int64 // how many it knows to have run
	readCredit   float64
	debt         int // bytes of messages that the budget has yet to pay for
	messageBytes int64
	schedule     schedule

	writer bitio.Writer
	buffer []byte
}

// NewLink welcomes a client. resumed says whether its reliable channel goes on, and commands how many of those have run.
func NewLink(conn Transport, clock *Clock, traffic *Traffic, resumed bool, commands int64) *Link {
	l := &Link{
		Budget: newBudget(clock.Now()), conn: conn, clock: clock, traffic: traffic,
		pace: Normal, commandsTold: commands, readCredit: messageBurst, heard: clock.Now(),
	}
	w := packet.Start(&l.writer, packet.WelcomeMessage)
	w.Bool(resumed)
	w.Int(commands)
	l.sendWritten()
	return l
}

// Now returns the server's real time.
func (l *Link) Now() time.Duration { return l.clock.Now() }

// Room returns the bytes for a frame that is captured now, or false if the client should skip it.
func (l *Link) Room(ceiling int) (bytes int, send bool) {
	pace := l.clock.Pace()
	return l.Budget.room(l.Now(), ceiling, pace.Speed > 1 && !pace.Paused)
}

// Spare returns the bytes that the game has left for a download. A client that gets frames has a turn only just after one.
func (l *Link) Spare(ceiling int, getsFrames bool) (bytes int, isTurn bool) {
	if getsFrames {
		return l.Budget.spare(ceiling), l.Budget.frameAt == l.Now()
	}
	return l.Budget.roomWithoutFrames(l.Now(), ceiling), true
}

// RealTime is Now with the time that the server has lost to stalls, which a client's clock has too.
func (l *Link) RealTime() time.Duration { return l.clock.WithSkipped() }

// RoundTrip returns the transport's estimate.
func (l *Link) RoundTrip() time.Duration { return l.traffic.Ping }

// Fail notes why the link must end, unless it has a reason already.
func (l *Link) Fail(why error) {
	if l.failure == nil {
		l.failure = why
	}
}

// Failure returns the first reason given to Fail, or nil.
func (l *Link) Failure() error { return l.failure }

// Hear notes a sign that the client is alive.
func (l *Link) Hear() { l.heard = l.Now() }

// NoteLoss takes the share of datagrams that the client reports lost.
func (l *Link) NoteLoss(loss float32) { l.traffic.Loss = loss }

// Silence returns the time since the client was last heard.
func (l *Link) Silence() time.Duration { return l.Now() - l.heard }

// ReceiveDatagram returns the next that has arrived, unless the link has failed.
func (l *Link) ReceiveDatagram() ([]byte, bool) {
	if l.failure != nil {
		return nil, false
	}
	data, ok := l.conn.ReceiveDatagram()
	l.traffic.Received += int64(len(data))
	return data, ok
}

// StartReading allows the messages of one turn. Those of a session that is ending need not wait.
func (l *Link) StartReading(ending bool) {
	l.readCredit = min(l.readCredit+float64(messagesPerSecond*l.clock.TurnLength().Seconds()), messageBurst)
	if ending {
		l.readCredit = ReadsAtOnce
	}
}

// MayRead reports whether this turn allows another message.
func (l *Link) MayRead() bool { return l.readCredit >= 1 }

// ReceiveMessage returns the next that has arrived.
func (l *Link) ReceiveMessage() ([]byte, bool) {
	data, ok := l.conn.ReceiveMessage()
	if ok {
		l.readCredit--
		l.traffic.Received += int64(len(data))
	}
	return data, ok
}

// ForgiveMost gives back most of what reading a message cost, as it needed next to no work. So a flood of those holds up little.
func (l *Link) ForgiveMost() { l.readCredit += 0.95 }

// SendDatagrams sends a frame, and spends the budget on it.
func (l *Link) SendDatagrams(batch *packet.Batch) {
	datagrams := batch.All()
	for _, datagram := range datagrams {
		l.count(len(datagram))
	}
	l.conn.SendDatagrams(datagrams)
	l.Budget.Spend(batch.Bytes())
	l.schedule.owed = false
}

// Send sends a message at once, which the budget pays for over the coming frames.
func (l *Link) Send(message []byte) {
	l.SendPaid(message)
	l.messageBytes += int64(len(message))
	l.debt = min(l.debt+len(message), maxDebt)
}

// SendPaid sends a message whose bytes have been spent already.
func (l *Link) SendPaid(message []byte) {
	if l.failure != nil {
		return
	}
	// One that has closed ends once the rest of its messages are read.
	if l.conn.SendMessage(message) != nil && !l.conn.IsClosed() {
		l.failure = packet.Stall("it stopped reading")
	}
	l.count(len(message))
}

func (l *Link) sendWritten() {
	l.buffer = l.writer.Append(l.buffer[:0])
	l.Send(l.buffer)
}

func (l *Link) count(bytes int) {
	l.traffic.Sent += int64(bytes)
	l.Budget.count(bytes)
	l.spoke = l.Now()
}

// Debt returns the bytes of messages that the budget has yet to pay for.
func (l *Link) Debt() int { return l.debt }

// Repay takes some bytes off the debt.
func (l *Link) Repay(bytes int) { l.debt = max(l.debt-bytes, 0) }

// TakeMessageBytes returns the bytes of messages since the last call.
func (l *Link) TakeMessageBytes() int64 {
	bytes := l.messageBytes
	l.messageBytes = 0
	return bytes
}

// TellPace tells the client of a new speed, or of a pause's start or end, and reports whether there was one.
func (l *Link) TellPace() bool {
	if l.pace == l.clock.Pace() {
		return false
	}
	l.pace = l.clock.Pace()
	w := packet.Start(&l.writer, packet.PaceMessage)
	w.Bits(math.Float64bits(l.pace.Speed), 64)
	w.Bool(l.pace.Paused)
	l.sendWritten()
	return true
}

// ConfirmCommands tells the client how many have run, if that is news.
func (l *Link) ConfirmCommands(count int64) {
	if l.commandsTold != count {
		l.commandsTold = count
		packet.Start(&l.writer, packet.CommandsRunMessage).Int(count)
		l.sendWritten()
	}
}

// KeepAlive sends something if the client has had nothing for a while.
func (l *Link) KeepAlive() {
	if l.Now()-l.spoke >= KeepAlive {
		packet.Start(&l.writer, packet.AliveMessage)
		l.sendWritten()
	}
}

// SayGoodbye starts an orderly close.
func (l *Link) SayGoodbye(g Goodbye) {
	g.write(&l.writer)
	l.sendWritten()
}
