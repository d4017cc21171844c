package session

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

func TestCommandsBeyondTheWindowWaitForAConfirmation(t *testing.T) {
	for size, window := range map[int]int{1: CommandWindow, commandWindowBytes / 4: 4} {
		c, _, conn := join(t)
		for range window + 5 {
			c.QueueCommand(QueuedCommand{Message: make([]byte, size)}, false)
		}
		if len(conn.messages) != window {
			t.Errorf("it sent %d commands of %d bytes, want %d", len(conn.messages), size, window)
		}
		l, _, back := newLink(t)
		l.ConfirmCommands(2)
		c.ReadCommandsRun(back.expect(t, packet.CommandsRunMessage))
		if len(conn.messages) != window+2 {
			t.Errorf("with 2 confirmed it has sent %d, want %d", len(conn.messages), window+2)
		}
	}
}

func TestAGoodbyeCountsAndSendsEveryCommand(t *testing.T) {
	const count = CommandWindow + 5
	c, _, conn := join(t)
	for range count {
		c.QueueCommand(QueuedCommand{Message: []byte{1}}, false)
	}
	conn.messages = nil
	c.SayGoodbye()
	if g := ReadGoodbye(conn.expect(t, packet.GoodbyeMessage)); g.Queued != count || len(conn.messages) != 5 {
		t.Errorf("it counted %d commands, and then sent %d", g.Queued, len(conn.messages))
	}
}

func TestTheEndOfASessionTellsOfWhatMayBeLost(t *testing.T) {
	for name, test := range map[string]struct {
		commands int
		goodbye  *Goodbye
		byChoice bool
		want     []int
	}{
		"by choice":                {byChoice: true},
		"with commands on the way": {commands: 2, byChoice: true, want: []int{2}},
		"with no goodbye":          {want: []int{0}},
		"with all confirmed":       {commands: 2, goodbye: &Goodbye{Received: 2}},
		"with an event missing":    {goodbye: &Goodbye{Queued: 1}, want: []int{0}},
	} {
		c, _, _ := join(t)
		var told []int
		c.OnUndelivered = func(commands int) { told = append(told, commands) }
		for range test.commands {
			c.QueueCommand(QueuedCommand{Message: []byte{1}}, false)
		}
		if test.goodbye != nil {
			l, _, back := newLink(t)
			l.SayGoodbye(*test.goodbye)
			c.ReadGoodbye(back.expect(t, packet.GoodbyeMessage))
		}
		c.End(test.byChoice, "")
		if !slices.Equal(told, test.want) || c.Exists() {
			t.Errorf("%s: it told of %v, want %v", name, told, test.want)
		}
	}
}
