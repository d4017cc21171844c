package netsync_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/cards"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestACheckRefusesBeforeAnyHandler(t *testing.T) {
	g := nettest.NewGame(t, ecs.NewWorld(cards.Schema), netsync.ServerConfig{})
	var refusal error
	var outcomes []string
	netsync.CheckCommand(g.Server, func(*netsync.Peer, cards.Draw) error { return refusal })
	netsync.OnCall(g.Server, func(*netsync.Peer, cards.Draw) (cards.DrawReply, error) {
		outcomes = append(outcomes, "ran")
		return cards.DrawReply{}, nil
	})
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	for _, refusal = range []error{errors.New("not now"), nil} {
		err := netsync.Call(p.Client, cards.Draw{}, func(_ cards.DrawReply, err error) {
			outcomes = append(outcomes, fmt.Sprint(errors.Is(err, netsync.ErrRefused) && strings.Contains(err.Error(), "not now")))
		})
		if err != nil {
			t.Fatal(err)
		}
		g.Run(time.Second)
	}
	if got := strings.Join(outcomes, " "); got != "true ran false" {
		t.Errorf("the outcomes are %q", got)
	}
}
