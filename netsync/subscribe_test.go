package netsync_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/internal/camp"
	"github.com/chitin-ecs/chitin/netsync/internal/tiles"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestSubscribersAndTeammatesEachGetOnlyTheirOwnFields(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{})
	gem := c.spawn(camp.KindGem)
	full := camp.Chest{Label: 1, Mark: 2, Drift: 3, Guard: gem, Gold: 4, Level: 5, Best: gem, Code: 6}
	chest := c.spawn(camp.KindBox, ecs.With(full), ecs.With(camp.Side{Team: 1}), ecs.With(camp.Banner{Motto: 7}), ecs.With(camp.Trapped{}))
	p := c.join(0, awful)
	for _, is := range []struct{ teammate, subscriber, owner bool }{
		{}, {subscriber: true}, {teammate: true}, {teammate: true, subscriber: true}, {subscriber: true}, {owner: true}, {subscriber: true}, {},
	} {
		p.Peer().SetTeam(2)
		p.Peer().Unsubscribe(chest)
		c.Server.SetOwner(chest, nil)
		want := camp.Chest{Label: 1}
		if is.teammate || is.owner {
			p.Peer().SetTeam(1)
			want = camp.Chest{Label: 1, Mark: 2, Drift: 3, Guard: p.Mirrored(gem)}
		}
		if is.subscriber || is.owner {
			want.Gold = 4
			want.Level = 5
			want.Best = p.Mirrored(gem)
		}
		if is.subscriber {
			p.Peer().Subscribe(chest)
		}
		if is.owner {
			c.Server.SetOwner(chest, p.Peer())
			want.Code = 6
		}
		c.Settle()
		w, e := p.World(), p.Mirrored(chest)
		if got := *ecs.Get[camp.Chest](w, e); got != want || ecs.Has[camp.Banner](w, e) != (want.Mark != 0) || ecs.Has[camp.Trapped](w, e) != (want.Gold != 0) {
			t.Errorf("%+v: it has %s", is, w.Describe(e))
		}
		if p.Peer().Gets(chest, ecs.Subscribers) != (want.Gold != 0) || p.Peer().Gets(chest, ecs.Teammates) != (want.Mark != 0) {
			t.Errorf("%+v: Gets disagrees", is)
		}
	}
}

func TestASubscriptionLastsAsLongAsItsEntityWorldAndSession(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{})
	p, other := c.join(far, clean), c.join(far, clean)
	peer, guild := p.Peer(), c.Server.Group("guild")
	guild.Add(peer)
	guild.Add(other.Peer())
	own, shared, doomed := c.spawn(camp.KindCache), c.spawn(camp.KindCache), c.spawn(camp.KindCache)
	peer.Subscribe(own)
	peer.Subscribe(doomed)
	guild.Subscribe(shared)
	looted := collect[camp.Looted](p)
	c.Settle()

	c.w.Despawn(doomed)
	heir := c.spawn(camp.KindCache)
	camp.EmitLooted(c.w, doomed, camp.Looted{Gold: 1})
	p.Reconnect()
	c.Run(time.Second)
	c.Settle()
	if !peer.Sees(own) || !peer.Sees(shared) || peer.Sees(heir) || len(*looted) != 1 || len(c.Server.Subscribers(doomed).Peers()) != 0 {
		t.Errorf("after a reconnection it sees %d entities, and has heard %v", peer.Visible(), *looted)
	}

	other.Leave()
	c.Run(time.Second)
	if got := c.Server.Subscribers(shared).Peers(); !slices.Equal(got, []*netsync.Peer{peer}) || guild.Len() != 1 {
		t.Errorf("after one has left, there are %d subscribers and %d members", len(got), guild.Len())
	}

	before := c.Server.Subscribers(own)
	next := ecs.NewWorld(camp.Schema)
	check(t, c.Server.ChangeWorld(next))
	c.w = next
	same := c.spawn(camp.KindCache)
	c.spawn(camp.KindCache)
	c.Run(time.Second)
	if same != own || peer.Visible() != 0 || !guild.Has(peer) {
		t.Errorf("in the next world it sees %d entities, and its groups are %v", peer.Visible(), peer.Groups())
	}
	peer.Subscribe(same)
	if len(before.Peers()) != 0 {
		t.Error("the subscribers of the last world's entity are those of this one's")
	}
	p.Leave()
	c.Run(time.Second)
	if held := netsync.GroupsHeld(c.Server); held != 0 || peer.Subscribes(same) {
		t.Errorf("with no clients left, the server holds %d groups", held)
	}
}

func TestGroupsOverlapAndTheirSubscriptionsFollowTheirMembers(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{})
	p := c.join(far, clean)
	peer, party, guild := p.Peer(), c.Server.Group("party"), c.Server.Group("guild")
	cache, avatar := c.spawn(camp.KindCache), c.spawn(camp.KindPlayer, placedAt(far))
	peer.SetAvatar(avatar)
	c.Loop.SetPaused(true)
	for i, step := range []struct {
		change func()
		seen   bool
	}{
		{func() { party.Subscribe(cache) }, false},
		{func() { party.Add(peer) }, true},
		{func() { guild.Add(peer); guild.Subscribe(cache); party.Remove(peer) }, true},
		{func() { peer.Unsubscribe(cache) }, true},
		{func() { guild.Unsubscribe(cache) }, false},
		{func() { netsync.Subscribe(c.w, avatar, cache) }, true},
		{func() { netsync.Unsubscribe(c.w, avatar, cache) }, false},
		{func() { netsync.Subscribe(c.w, cache, cache) }, false},
		{func() { party.Add(peer) }, true},
		{party.Clear, false},
		{func() { party.Add(peer) }, false},
		{func() { party.Subscribe(cache); peer.Subscribe(cache) }, true},
		{c.Server.Subscribers(cache).Clear, false},
	} {
		step.change()
		c.Settle()
		if peer.Sees(cache) != step.seen || peer.Subscribes(cache) != step.seen {
			t.Errorf("after step %d, seen should be %v", i, step.seen)
		}
	}
	if got := peer.Groups(); !slices.Equal(got, []string{"guild", "party"}) {
		t.Errorf("its groups are %v", got)
	}
}

func TestAnEventToSomeClientsNarrowsItsAudienceAndRevealsNothing(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{})
	heard := make([][]int64, 3)
	var peers []*netsync.Peer
	for i := range heard {
		p := c.join(float32(far*i), clean)
		peers = append(peers, p.Peer())
		netsync.OnEvent(p.Client, func(_ ecs.Entity, e camp.Pinged) { heard[i] = append(heard[i], e.Note) })
		netsync.OnEvent(p.Client, func(_ ecs.Entity, e camp.Creaked) { heard[i] = append(heard[i], e.Note) })
		netsync.OnEvent(p.Client, func(_ ecs.Entity, e camp.Warned) { heard[i] = append(heard[i], e.Note) })
		netsync.OnEvent(p.Client, func(_ ecs.Entity, e camp.Looted) { heard[i] = append(heard[i], e.Gold) })
		netsync.OnEvent(p.Client, func(subject ecs.Entity, e camp.Said) {
			heard[i] = append(heard[i], e.Text)
			if (subject != ecs.None) != (i == 0) || e.About != subject {
				t.Errorf("client %d is told of %v and %v", i, subject, e.About)
			}
		})
	}
	chest := c.spawn(camp.KindBox, ecs.With(camp.Side{Team: 1}))
	party := c.Server.Group("party")
	party.Add(peers[0])
	party.Add(peers[1])
	party.Subscribe(chest)
	peers[1].Subscribe(chest)
	peers[1].SetTeam(1)
	peers[2].SetTeam(1)
	c.Settle()

	netsync.EmitTo(peers[2], chest, camp.Said{Text: 1, About: chest})
	netsync.EmitTo(party, chest, camp.Said{Text: 2, About: chest})
	camp.EmitLooted(c.w, chest, camp.Looted{Gold: 3})
	netsync.EmitTo(c.Server.Subscribers(chest), ecs.None, camp.Pinged{Note: 4})
	netsync.EmitTo(party, chest, camp.Creaked{Note: 5})
	netsync.EmitTo(party, chest, camp.Warned{Note: 6})
	netsync.EmitTo(c.Server.Owner(chest), chest, camp.Pinged{Note: 7})
	netsync.EmitTo(c.Server.Group("nobody"), chest, camp.Pinged{Note: 8})
	party.Add(peers[2])
	party.Remove(peers[0])
	c.Run(time.Second)
	if want := [][]int64{{2, 3, 4, 5}, {2, 3, 4, 6}, {1}}; !slices.EqualFunc(heard, want, slices.Equal) {
		t.Errorf("they hear %v, want %v", heard, want)
	}
}

func TestAWhisperIsOnlyInItsRecipientsDemo(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{})
	p := c.join(0, clean)
	var files [2]bytes.Buffer
	var recorders []*demo.Recorder
	for i, source := range []demo.Source{c.Server, p.Client} {
		recorder, err := demo.Record(&files[i], source, nil)
		check(t, err)
		recorders = append(recorders, recorder)
	}
	chest := c.spawn(camp.KindBox, ecs.With(camp.Chest{Mark: 1, Gold: 2}))
	p.Peer().Subscribe(chest)
	c.Run(time.Second)
	netsync.EmitTo(p.Peer(), ecs.None, camp.Said{Text: 1})
	camp.EmitSaid(c.w, ecs.None, camp.Said{Text: 2})
	c.Run(time.Second)
	for i, want := range []struct {
		said  []int64
		chest camp.Chest
	}{{[]int64{2}, camp.Chest{Mark: 1, Gold: 2}}, {[]int64{1, 2}, camp.Chest{Gold: 2}}} {
		check(t, recorders[i].Close())
		player, err := demo.NewPlayer(bytes.NewReader(files[i].Bytes()), camp.Schema)
		check(t, err)
		var said []int64
		var shown camp.Chest
		netsync.OnEvent(player.Client(), func(_ ecs.Entity, e camp.Said) { said = append(said, e.Text) })
		player.Client().OnEnter(func(e ecs.Entity) { shown = *ecs.Get[camp.Chest](player.Client().World(), e) })
		for now := (time.Time{}); player.Position() < player.Length(); now = now.Add(tick) {
			player.Update(now)
		}
		if !slices.Equal(said, want.said) || shown != want.chest {
			t.Errorf("demo %d has the events %v and the chest %+v", i, said, shown)
		}
	}
}

func TestAJournalReplaysTheGroupsThatClientsBringToAWorld(t *testing.T) {
	// The guild's chest pays for each member, which the world's hash shows.
	serve := func(s *netsync.Server) {
		netsync.OnCommand(s, func(from *netsync.Peer, open camp.Open) {
			s.Group("guild").Subscribe(open.Chest)
			for range s.Subscribers(open.Chest).Peers() {
				ecs.Get[camp.Chest](s.World(), open.Chest).Gold++
			}
			netsync.EmitTo(from, open.Chest, camp.Said{})
		})
	}
	c := newCampsite(t, netsync.ServerConfig{})
	serve(c.Server)
	p := c.join(0, clean)
	c.Server.Group("guild").Add(p.Peer())
	c.w = ecs.NewWorld(camp.Schema)
	chest := c.spawn(camp.KindVault)
	var file bytes.Buffer
	recorder, err := journal.Record(&file, c.w, nil)
	check(t, err)
	check(t, c.Server.ChangeWorld(c.w))
	c.Run(time.Second)
	check(t, netsync.Send(p.Client, camp.Open{Chest: p.Mirrored(chest)}))
	c.Run(time.Second)
	check(t, recorder.Close())

	recorded, err := journal.Parse(file.Bytes())
	check(t, err)
	again := ecs.NewWorld(camp.Schema)
	replay, err := recorded.Load(again)
	check(t, err)
	serve(nettest.NewGame(t, again, campConfig(netsync.ServerConfig{})).Server)
	for err == nil {
		err = replay.Step()
	}
	if gold := ecs.Get[camp.Chest](again, chest).Gold; !errors.Is(err, io.EOF) || gold != 1 {
		t.Errorf("the replay ends with %v, and %d gold", err, gold)
	}
}

func TestAnEventThatOnEmitSendsOnKeepsItsOwnRecipients(t *testing.T) {
	for _, hookFirst := range []bool{true, false} {
		w := ecs.NewWorld(tiles.Schema)
		var moderator *nettest.Player
		quake := func(seed string) tiles.Quake { return tiles.Quake{Seed: []byte(seed)} }
		var logged string
		hook := func() {
			ecs.OnEmit(w, func(_ ecs.Entity, q tiles.Quake) {
				if string(q.Seed) == "w" {
					netsync.EmitTo(moderator.Peer(), ecs.None, quake("m"))
					ecs.Emit(w, ecs.None, quake("a"))
				}
			})
			ecs.OnEmit(w, func(_ ecs.Entity, q tiles.Quake) { logged += string(q.Seed) })
		}
		if hookFirst {
			hook()
		}
		g := nettest.NewGame(t, w, netsync.ServerConfig{})
		if !hookFirst {
			hook()
		}
		var heard [3]string
		var players [3]*nettest.Player
		for i := range players {
			players[i] = g.Join(immediate, perfect)
			netsync.OnEvent(players[i].Client, func(_ ecs.Entity, q tiles.Quake) { heard[i] += string(q.Seed) })
		}
		moderator = players[1]
		netsync.EmitTo(players[0].Peer(), ecs.None, quake("w"))
		g.Run(time.Second)
		if heard != [3]string{"wa", "ma", "a"} || logged != "maw" {
			t.Errorf("with the hook first (%v), the clients heard %q, and the log has %q", hookFirst, heard, logged)
		}
	}
}
