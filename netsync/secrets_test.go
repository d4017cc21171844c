package netsync_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// holdsBits reports whether data has a word's low 40 bits at any offset.
func holdsBits(data []byte, word uint64) bool {
	var window uint64
	for bit := range 8 * len(data) {
		window = window>>1 | uint64(data[bit/8]>>(bit%8)&1)<<39
		if window == word&(1<<40-1) {
			return true
		}
	}
	return false
}

// masquerade is a random world in which all that one client may not know holds a secret, and all else does not.
type masquerade struct {
	t              *testing.T
	g              *nettest.Game
	w              *ecs.World
	public, hidden *rand.Rand
	secret         uint64
	rates          netsync.Rule // that every chest has
	observer       *netsync.Peer
	chests         []ecs.Entity
	interests      map[ecs.Entity]netsync.Interest
	filtered       map[ecs.Entity]bool
}

// knows is the test's own idea of what the observer may know of an entity.
func (m *masquerade) knows(e ecs.Entity) ecs.Audience {
	team, interest := int(ecs.Get[game.Side](m.w, e).Team), m.interests[e]
	teammate := team != 0 && team == m.observer.Team()
	viewpoint, _ := m.observer.Viewpoint()
	near := body(m.w, e).Position.Sub(viewpoint).Len() < 100
	shown := !m.filtered[e] && (interest&netsync.Always != 0 || interest&netsync.Nearby != 0 && near)
	switch {
	case m.g.Server.Owner(e) == m.observer:
		return ecs.Owner
	case teammate && (shown || interest&netsync.Teammates != 0):
		return ecs.Teammates
	case shown:
		return ecs.Everyone
	}
	return ecs.Nobody
}

func (m *masquerade) changeAudiences() {
	r, peers := m.public, m.g.Server.Peers()
	i := r.IntN(len(m.chests))
	switch e := m.chests[i]; r.IntN(8) {
	case 0:
		m.w.Despawn(e)
		m.chests[i] = m.spawnChest()
	case 1:
		m.interests[e] = []netsync.Interest{netsync.Nearby, netsync.Always, netsync.OwnerOnly, netsync.Teammates, netsync.Nearby | netsync.Teammates}[r.IntN(5)]
		m.g.Server.SetRule(e, m.rule(m.interests[e]))
	case 2:
		m.filtered[e] = !m.filtered[e]
	case 3:
		m.g.Server.SetOwner(e, []*netsync.Peer{nil, m.observer, peers[1], peers[1]}[r.IntN(4)])
	case 4:
		ecs.Get[game.Side](m.w, e).Team = uint8(r.IntN(3))
	case 5:
		body(m.w, e).Position[0] = float32(1000 * r.IntN(2))
	case 6:
		if r.IntN(4) == 0 {
			m.observer.SetTeam(r.IntN(3))
			m.observer.SetViewpoint(mgl32.Vec3{float32(1000 * r.IntN(2)), 0, 0})
		}
	}
}

func (m *masquerade) rule(interest netsync.Interest) netsync.Rule {
	rule := m.rates
	rule.Interest = interest
	rule.Filter = m.filter
	return rule
}

func (m *masquerade) filter(p *netsync.Peer, e ecs.Entity) bool {
	return p != m.observer || !m.filtered[e]
}

func (m *masquerade) spawnChest() ecs.Entity {
	e := spawn(m.t, m.w, game.KindChest, float32(1000*m.public.IntN(2)), onTeam(uint8(m.public.IntN(3))))
	m.interests[e] = netsync.Nearby
	return e
}

func toggle[T any](t testing.TB, w *ecs.World, e ecs.Entity, on bool) {
	if on {
		check(t, ecs.Add[T](w, e))
	} else {
		check(t, ecs.Remove[T](w, e))
	}
}

// dress gives an entity public values where the observer may look, and secret ones elsewhere.
func (m *masquerade) dress(i int, e ecs.Entity) {
	knows, coin := m.knows(e), func() bool { return m.hidden.IntN(2) == 0 }
	toggle[game.Traitor](m.t, m.w, e, coin())
	toggle[game.Badge](m.t, m.w, e, knows >= ecs.Teammates && i%2 == 0 || knows < ecs.Teammates && coin())
	toggle[game.Gun](m.t, m.w, e, knows == ecs.Owner || coin())
	if gun := ecs.Get[game.Gun](m.w, e); gun != nil {
		gun.Cooling = ecs.Duration(m.secret)
		if knows == ecs.Owner {
			gun.Cooling = 1
		}
	}

	bag := game.Bag{Count: 1<<50 + uint64(m.w.Tick()/int64(1+4*i)), Perks: 1, Secret: 2}
	bag.Slots.Append(game.Slot{From: m.chests[(i+1)%len(m.chests)]})
	if target := m.chests[m.hidden.IntN(len(m.chests))]; m.knows(bag.Slots.Items()[0].From) == ecs.Nobody && m.knows(target) == ecs.Nobody {
		bag.Slots.Items()[0].From = target
	}
	if knows < ecs.Owner {
		bag.Secret = int64(m.secret) * int64(m.hidden.IntN(2))
		game.EmitPaid(m.w, e, game.Paid{Amounts: []int32{int32(m.secret)}})
	}
	if knows < ecs.Teammates {
		bag.Perks = game.Perks(m.hidden.IntN(4))
	}
	if knows == ecs.Nobody {
		bag.Count = m.secret * uint64(m.hidden.IntN(2))
	}
	*ecs.Get[game.Bag](m.w, e) = bag
	if knows == ecs.Nobody && !m.observer.Sees(e) && coin() || knows != ecs.Nobody && i%3 == 0 {
		game.EmitImpact(m.w, e, game.Impact{At: mgl32.Vec3{float32(i), 0, 0}, Victim: bag.Slots.Items()[0].From})
	}
}

// playMasquerade returns what the observer was sent, and what it made of that.
func playMasquerade(t *testing.T, seed, secret uint64, clients int, rated bool) (sent []byte, decoded []string) {
	m := &masquerade{
		t: t, secret: secret, public: rand.New(rand.NewPCG(seed, 0)), hidden: rand.New(rand.NewPCG(seed, secret)),
		interests: map[ecs.Entity]netsync.Interest{}, filtered: map[ecs.Entity]bool{},
	}
	config := netsync.ServerConfig{Radius: 100, MaxClients: clients, Log: quiet}
	if rated {
		config.SendRate = 4
		m.rates = netsync.Rule{SendRate: 3, FarSendRate: 1}
	}
	config.Rules = map[ecs.Kind]netsync.Rule{game.KindChest: m.rule(0)}
	m.g, m.w = newGame(t, config)
	var players []*nettest.Player
	for range clients {
		players = append(players, m.g.Connect(immediate, perfect))
		players[len(players)-1].FrameRate = 10
	}
	p := players[0]
	p.Link.ToClient.Watch = func(data []byte, _ bool) { sent = append(sent, data...) }
	m.g.Run(time.Second)
	for i, other := range players {
		other.Peer().SetTeam(i % 3)
		other.Peer().SetViewpoint(mgl32.Vec3{float32(i % 2 * 1000), 0, 0})
	}
	m.observer = p.Peer()
	for range 24 {
		m.chests = append(m.chests, m.spawnChest())
	}

	netsync.OnEvent(p.Client, func(e ecs.Entity, impact game.Impact) { decoded = append(decoded, fmt.Sprint(e, impact)) })
	netsync.OnEvent(p.Client, func(e ecs.Entity, paid game.Paid) { decoded = append(decoded, fmt.Sprint(e, paid)) })
	shown := ecs.NewQuery[struct{ Entities []ecs.Entity }](p.World())
	for range 120 {
		m.changeAudiences()
		for i, e := range m.chests {
			m.dress(i, e)
		}
		m.g.Tick()
		m.g.Run(tick - 1)
		if !rated {
			check(t, netsync.Verify(m.observer, p.Client))
		}
		for _, e := range m.chests {
			if got, want := m.observer.Knows(e), m.knows(e); got != want {
				t.Fatalf("it knows %v of %s, and should know %v", got, m.w.Describe(e), want)
			}
		}
		for table := range shown.Tables() {
			for _, e := range table.Entities {
				decoded = append(decoded, p.World().Describe(e))
			}
		}
	}
	m.g.Settle()
	return sent, decoded
}

func TestWhatIsHiddenChangesNothingThatAClientDecodes(t *testing.T) {
	const one, other = 0x1a2b3c4d5e6f, 0x2f7e6d5c4b3a
	// Up to 64 clients have code tables of their own, and more share them.
	type setting struct {
		clients int
		rated   bool
		inCamp  bool // with subscribers, groups and children
	}
	settings := slices.Concat(
		sampled([]setting{{clients: 3}, {clients: 3}, {clients: 3}, {clients: 66}, {clients: 3}}),
		sampled([]setting{{clients: 66, rated: true}, {clients: 3, rated: true}, {clients: 3, rated: true}}),
		sampled([]setting{{clients: 66, inCamp: true}, {clients: 3, rated: true, inCamp: true}, {clients: 3, inCamp: true}}),
	)
	for seed, s := range settings {
		t.Run(fmt.Sprintf("%+v, seed %d", s, seed), func(t *testing.T) {
			play := playMasquerade
			if s.inCamp {
				play = playCampMasquerade
			}
			sent, decoded := play(t, uint64(seed), one, s.clients, s.rated)
			otherSent, otherDecoded := play(t, uint64(seed), other, s.clients, s.rated)
			if holdsBits(sent, one) || holdsBits(otherSent, other) {
				t.Error("its bytes hold a secret")
			}
			if len(decoded) < 500 || !slices.Equal(decoded, otherDecoded) {
				t.Errorf("it decodes %d and %d records, which differ", len(decoded), len(otherDecoded))
			}
			if s.clients <= 64 && !bytes.Equal(sent, otherSent) {
				t.Errorf("it is sent %d and %d bytes, which differ", len(sent), len(otherSent))
			}
		})
	}
}

func TestALateClientsTablesNameNothingFromBefore(t *testing.T) {
	const secret = 0x1a2b3c4d5e6f
	g, w := newGame(t, netsync.ServerConfig{})
	early := g.Join(watching, clean)
	for range 100 {
		e := spawn(t, w, game.KindChest, 0, ecs.With(game.Bag{Count: secret}))
		g.Tick()
		w.Despawn(e)
	}
	g.Settle()
	late := g.Connect(watching, clean)
	late.Link.ToClient.Watch = func(data []byte, _ bool) {
		if holdsBits(data, secret) {
			t.Error("it is sent a value of an entity that died before it came")
		}
	}
	g.Run(3 * time.Second)
	check(t, early.Err())
}

func TestAClientLearnsOfAComponentOnlyInItsAudience(t *testing.T) {
	log := new(logLines)
	g, w := newGame(t, netsync.ServerConfig{Log: log.logger()})
	chest := spawn(t, w, game.KindChest, 0, onTeam(1))
	stranger, teammate, owner := g.Join(watching, clean), g.Join(watching, clean), g.Join(watching, clean)
	teammate.Peer().SetTeam(1)
	g.Server.SetOwner(chest, owner.Peer())
	has := func(p *nettest.Player) [5]bool {
		m, e := p.World(), p.Mirrored(chest)
		return [5]bool{ecs.Has[game.Marker](m, e), ecs.Has[game.Badge](m, e), ecs.Has[game.Gun](m, e), ecs.Has[game.Traitor](m, e), ecs.Has[game.Cursed](m, e)}
	}
	for _, on := range []bool{true, false, true} {
		toggle[game.Marker](t, w, chest, on)
		toggle[game.Badge](t, w, chest, on)
		toggle[game.Gun](t, w, chest, on)
		toggle[game.Traitor](t, w, chest, on)
		toggle[game.Cursed](t, w, chest, on)
		g.Settle()
		if has(stranger) != [5]bool{on} || has(teammate) != [5]bool{on, on} || has(owner) != [5]bool{on, on, on} {
			t.Errorf("with all %v, a stranger has %v, a teammate %v and the owner %v", on, has(stranger), has(teammate), has(owner))
		}
	}
	if log.count("Traitor") != 1 || log.count("Cursed") != 0 {
		t.Errorf("the log has:\n%s", log)
	}

	player := spawn(t, w, game.KindPlayer, 0)
	check(t, ecs.Remove[game.Gun](w, player))
	g.Settle()
	if !ecs.Has[game.Gun](stranger.World(), stranger.Mirrored(player)) {
		t.Error("a stranger can tell that a player has lost its gun")
	}
}

func TestAKindHasTheRuleOfTheKindThatItExtends(t *testing.T) {
	for own, seen := range map[netsync.Interest]bool{0: false, netsync.Always: true} {
		rules := map[ecs.Kind]netsync.Rule{game.KindTower: {Interest: netsync.OwnerOnly}}
		if own != 0 {
			rules[game.KindBigTower] = netsync.Rule{Interest: own}
		}
		g, w := newGame(t, netsync.ServerConfig{Rules: rules})
		big, p := spawn(t, w, game.KindBigTower, 0), g.Join(watching, clean)
		g.Settle()
		if p.Peer().Sees(big) != seen {
			t.Errorf("with the interest %v of its own, seen should be %v", own, seen)
		}
	}
}

func TestRulesLastThroughASave(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	private, filtered, plain := spawn(t, w, game.KindCrate, 0), spawn(t, w, game.KindChest, 0), spawn(t, w, game.KindCrate, 0)
	always := netsync.Rule{Filter: func(*netsync.Peer, ecs.Entity) bool { return true }}
	g.Server.SetRule(private, netsync.Rule{Interest: netsync.OwnerOnly})
	g.Server.SetRule(filtered, always)
	data, err := save.Marshal(w, nil)
	check(t, err)
	saved, err := save.Parse(data)
	check(t, err)
	if err := saved.Load(w); err == nil || !strings.Contains(err.Error(), "a server") {
		t.Errorf("loading under the server gives %v", err)
	}

	loaded, log := ecs.NewWorld(game.Schema), new(logLines)
	check(t, saved.Load(loaded))
	g = nettest.NewGame(t, loaded, netsync.ServerConfig{Log: log.logger()})
	peer := g.Join(watching, clean).Peer()
	g.Settle()
	if peer.Sees(private) || peer.Sees(filtered) || !peer.Sees(plain) || log.count("lost its Filter") != 1 {
		t.Errorf("it sees %v, %v and %v, and the log has:\n%s", peer.Sees(private), peer.Sees(filtered), peer.Sees(plain), log)
	}
	g.Server.SetRule(filtered, always)
	g.Settle()
	if !peer.Sees(filtered) {
		t.Error("a new rule does not show it")
	}
}

func TestRulesLastAroundAChangeOfWorld(t *testing.T) {
	g, first := newGame(t, netsync.ServerConfig{})
	private, p := netsync.Rule{Interest: netsync.OwnerOnly}, g.Join(watching, clean)
	hiddenInFirst, shownInFirst := spawn(t, first, game.KindCrate, 0), spawn(t, first, game.KindCrate, 0)
	g.Server.SetRule(hiddenInFirst, private)

	next := ecs.NewWorld(game.Schema)
	shown, after, before, direct := spawn(t, next, game.KindCrate, 0), spawn(t, next, game.KindCrate, 0), spawn(t, next, game.KindCrate, 0), spawn(t, next, game.KindCrate, 0)
	netsync.SetRule(next, direct, private)
	g.Server.SetRule(before, private)
	check(t, g.Server.ChangeWorld(next))
	g.Server.SetRule(after, private)
	g.Run(time.Second)
	g.Settle()
	if p.Peer().Visible() != 1 || !p.Peer().Sees(shown) {
		t.Errorf("in the next world it sees %d entities", p.Peer().Visible())
	}
	check(t, g.Server.ChangeWorld(first))
	g.Run(time.Second)
	g.Settle()
	if p.Peer().Visible() != 1 || !p.Peer().Sees(shownInFirst) {
		t.Errorf("back in the first it sees %d entities", p.Peer().Visible())
	}
}

func TestARuleForAHandleThatBothWorldsHaveOpensNoSecret(t *testing.T) {
	private := netsync.Rule{Interest: netsync.OwnerOnly}
	for _, order := range []string{"before ChangeWorld", "after it"} {
		log := new(logLines)
		g, w := newGame(t, netsync.ServerConfig{Log: log.logger()})
		oldSecret, _ := spawn(t, w, game.KindRocket, 0), spawn(t, w, game.KindCrate, 0)
		g.Server.SetRule(oldSecret, private)
		p, shown := g.Join(immediate, clean), 0
		p.OnEnter(func(e ecs.Entity) {
			if p.World().KindOf(e) == game.KindRocket {
				shown++
			}
		})
		next := ecs.NewWorld(game.Schema)
		flag, newSecret := spawn(t, next, game.KindCrate, 0), spawn(t, next, game.KindRocket, 0)
		netsync.OnCommand(g.Server, func(*netsync.Peer, game.Say) {
			if order == "after it" {
				check(t, g.Server.ChangeWorld(next))
			}
			g.Server.SetRule(flag, netsync.Rule{Interest: netsync.Always})
			g.Server.SetRule(newSecret, private)
			if order == "before ChangeWorld" {
				check(t, g.Server.ChangeWorld(next))
			}
		})
		check(t, netsync.Send(p.Client, game.Say{}))
		g.Run(time.Second)
		if flag != oldSecret || shown != 0 || !p.Peer().Sees(flag) || log.count("cannot tell which world") != 1 {
			t.Errorf("with rules given %s, %d secrets show, and the log has:\n%s", order, shown, log)
		}
	}
}

func TestAnEventReachesThoseWhoAreNearAsItIsEmitted(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Radius: 10})
	here, there := spawn(t, w, game.KindCrate, 1), spawn(t, w, game.KindCrate, 500)
	p, avatar := g.Join(watching, clean), spawn(t, w, game.KindPlayer, 0)
	p.Peer().SetAvatar(avatar)
	g.Run(time.Second)
	heard := collect[game.Fired](p)
	body(w, avatar).Position[0] = 500
	game.EmitFired(w, here, game.Fired{Aim: 1})
	game.EmitFired(w, there, game.Fired{Aim: 2})
	w.Batch(func() {
		game.EmitFired(w, spawn(t, w, game.KindCrate, 900), game.Fired{Aim: 3})
		p.Peer().SetRadius(1000)
	})
	g.Run(time.Second)
	if !slices.Equal(*heard, []game.Fired{{Aim: 2}}) {
		t.Errorf("it hears %v", *heard)
	}
}

func TestAnEventsAudienceIsFixedWhenItIsEmitted(t *testing.T) {
	type scene struct {
		w           *ecs.World
		s           *netsync.Server
		e           ecs.Entity
		first, next *netsync.Peer
		shownTo     *netsync.Peer
	}
	for name, change := range map[string]func(*scene){
		"the subject's team": func(s *scene) {
			game.EmitWarning(s.w, s.e, game.Warning{})
			ecs.Get[game.Side](s.w, s.e).Team = 2
		},
		"the clients' teams": func(s *scene) {
			game.EmitWarning(s.w, s.e, game.Warning{})
			s.first.SetTeam(2)
			s.next.SetTeam(1)
		},
		"the owner": func(s *scene) {
			s.s.SetOwner(s.e, s.first)
			game.EmitPaid(s.w, s.e, game.Paid{})
			s.s.SetOwner(s.e, s.next)
		},
		"the place": func(s *scene) {
			game.EmitImpact(s.w, s.e, game.Impact{})
			body(s.w, s.e).Position[0] = 1000
		},
		"the filter": func(s *scene) {
			s.next.SetViewpoint(mgl32.Vec3{})
			s.s.SetRule(s.e, netsync.Rule{Filter: func(p *netsync.Peer, _ ecs.Entity) bool { return p == s.shownTo }})
			s.shownTo = s.first
			game.EmitImpact(s.w, s.e, game.Impact{})
			s.shownTo = s.next
		},
		"a new entity's owner": func(s *scene) {
			e := spawn(t, s.w, game.KindChest, 1000)
			game.EmitPaid(s.w, e, game.Paid{})
			s.s.SetOwner(e, s.first)
		},
	} {
		g, w := newGame(t, netsync.ServerConfig{Radius: 100})
		var heard [2]int
		var peers [2]*netsync.Peer
		for i := range peers {
			p := g.Join(watching, clean)
			peers[i] = p.Peer()
			peers[i].SetTeam(1 + i)
			peers[i].SetViewpoint(mgl32.Vec3{float32(1000 * i), 0, 0})
			netsync.OnEvent(p.Client, func(ecs.Entity, game.Warning) { heard[i]++ })
			netsync.OnEvent(p.Client, func(ecs.Entity, game.Paid) { heard[i]++ })
			netsync.OnEvent(p.Client, func(ecs.Entity, game.Impact) { heard[i]++ })
		}
		s := &scene{w: w, s: g.Server, e: spawn(t, w, game.KindChest, 0, onTeam(1)), first: peers[0], next: peers[1]}
		g.Settle()
		w.Batch(func() { change(s) })
		g.Run(time.Second)
		if heard != [2]int{1, 0} {
			t.Errorf("with a change to %s, the clients heard %v", name, heard)
		}
	}
}

func TestAFixedViewpointEndsWithItsWorld(t *testing.T) {
	g, _ := newGame(t, netsync.ServerConfig{Radius: 100})
	peer := g.Join(watching, clean).Peer()
	peer.SetViewpoint(mgl32.Vec3{})
	next := ecs.NewWorld(game.Schema)
	spawn(t, next, game.KindCrate, 0)
	check(t, g.Server.ChangeWorld(next))
	g.Run(time.Second)
	if peer.Visible() != 0 {
		t.Error("it still sees from there")
	}
}

func TestAReconnectionKeepsTheGreetingThatWasAdmitted(t *testing.T) {
	log := new(logLines)
	g, _ := newGame(t, netsync.ServerConfig{Log: log.logger()})
	first := g.Join(netsync.ClientConfig{Greeting: "guest"}, clean)
	link := g.Network.ConnectAs(first.Peer().Key(), clean)
	_, err := netsync.NewClient(game.Schema, link.ClientEnd, netsync.ClientConfig{Greeting: "admin"})
	check(t, err)
	g.Server.Accept(link.ServerEnd)
	wantCause(t, waitForEnd(g, first), netsync.Replaced, "")
	if first.Peer().Greeting() != "guest" || log.count("another greeting") != 1 {
		t.Errorf("the greeting is %q, and the log has:\n%s", first.Peer().Greeting(), log)
	}
}

func TestARefusalNamesNothingThatStaysOnTheServerAndComesAfterTheLogin(t *testing.T) {
	schema := loadSchema(t, "components: {Health: {state: {lost: {type: entity, replicate: all}}}, Traitor: {state: {target: vec3}}}")
	g := nettest.NewGame(t, ecs.NewWorld(schema), netsync.ServerConfig{Log: quiet, Login: func(_ context.Context, l netsync.Login) (netsync.Account, error) {
		return netsync.Account{ID: l.Token}, nil
	}})
	for _, token := range []string{"", "ann"} {
		text := waitForEnd(g, g.ConnectWith(game.Schema, netsync.ClientConfig{Token: token}, clean)).Error()
		if strings.Contains(text, "Traitor") || strings.Contains(text, "Health.lost") != (token != "") {
			t.Errorf("with the token %q, the client is told %q", token, text)
		}
	}
}
