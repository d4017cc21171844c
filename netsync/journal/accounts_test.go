package journal_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const secretToken = "a token that no journal may hold"

// accountsConfig notes who each hook sees.
func accountsConfig(seen *[]string) netsync.ServerConfig {
	note := func(p *netsync.Peer) {
		*seen = append(*seen, fmt.Sprintf("%v %q %q", p.Key(), p.Account().ID, p.Account().Attributes))
	}
	return netsync.ServerConfig{
		Login: func(_ context.Context, l netsync.Login) (netsync.Account, error) {
			return netsync.Account{ID: l.Greeting, Attributes: map[string]string{"role": "cook", "bag": "\x00\xff" + l.Greeting}}, nil
		},
		OnEnter: note,
		OnLeave: func(p *netsync.Peer, _ netsync.Disconnect) { note(p) },
	}
}

// accountsJournal has a client from the last world, one that joins, and a second login of each.
func accountsJournal(t testing.TB) (data []byte, seen []string) {
	s := new(session)
	s.Game = nettest.NewGame(t, newWorld(1), accountsConfig(&seen))
	join := func(account string) { s.Join(netsync.ClientConfig{Greeting: account, Token: secretToken}, awful) }
	join("ann")
	seen = nil
	check(t, s.Server.ChangeWorld(s.record(t, 2)))
	join("bo")
	join("ann")
	join("bo")
	s.Run(time.Second)
	s.Server.Close("")
	check(t, s.recorder.Close())
	return s.file.Bytes(), seen
}

func TestAccountsReplay(t *testing.T) {
	data, live := accountsJournal(t)
	j, err := journal.Parse(data)
	check(t, err)
	w := newWorld(3)
	r, err := j.Load(w)
	check(t, err)
	var replayed []string
	_, err = netsync.NewServer(w, accountsConfig(&replayed))
	check(t, err)
	check(t, finish(r))
	if len(live) != 4 || !slices.Equal(live, replayed) {
		t.Errorf("the hooks saw %q, and in the replay %q", live, replayed)
	}

	for shift := range 8 { // records are bits
		var bits bitio.Writer
		bits.Bits(0, shift)
		bits.Text(secretToken)
		if shifted := bits.Append(nil); bytes.Contains(data, shifted[3:len(shifted)-1]) {
			t.Error("the journal holds the token")
		}
	}
}
