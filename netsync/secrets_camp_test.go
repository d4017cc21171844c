package netsync_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/camp"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// campMasquerade is a masquerade with subscribers, groups and children. What other clients subscribe to is a secret too.
type campMasquerade struct {
	*campsite
	public, hidden *rand.Rand
	secret         int64
	rated          bool
	observer       *netsync.Peer
	boxes          []ecs.Entity

	// These are the test's own record of the rules, and of how the observer subscribes.
	interests      map[ecs.Entity]netsync.Interest
	alone, asParty map[ecs.Entity]bool
	inParty        bool
}

// access is which of an entity's audiences the observer is in.
type access struct{ sees, team, subscribers, owner bool }

func (m *campMasquerade) accessTo(e ecs.Entity) access {
	team := int(ecs.Get[camp.Side](m.w, e).Team)
	a := access{owner: m.Server.Owner(e) == m.observer}
	a.team = a.owner || team != 0 && team == m.observer.Team()
	a.subscribers = a.owner || m.alone[e] || m.inParty && m.asParty[e]
	interest, parentsSeen := m.interests[e], true
	for parent := range m.w.Parents(e) {
		parentsSeen = parentsSeen && m.accessTo(parent).sees
		if interest == 0 {
			interest = netsync.Always
		}
	}
	near := ecs.Get[camp.Body](m.w, e).Position[0] == 0
	shown := interest&netsync.Always != 0 || near && (interest == 0 || interest&netsync.Nearby != 0)
	a.sees = parentsSeen && (shown || a.owner || a.team && interest&netsync.Teammates != 0 || a.subscribers && interest&netsync.Subscribers != 0)
	return a
}

func (m *campMasquerade) changeAudiences() {
	r, party := m.public, m.Server.Group("party")
	e, other, on := m.boxes[r.IntN(len(m.boxes))], m.boxes[r.IntN(len(m.boxes))], r.IntN(3) > 0
	if !on || m.w.DescendsFrom(other, e) {
		other = ecs.None
	}
	switch r.IntN(11) {
	case 0:
		m.interests[e] = []netsync.Interest{0, netsync.Nearby, netsync.Always, netsync.OwnerOnly, netsync.Subscribers, netsync.Subscribers | netsync.Teammates}[r.IntN(6)]
		netsync.SetRule(m.w, e, netsync.Rule{Interest: m.interests[e]})
	case 1:
		m.Server.SetOwner(e, []*netsync.Peer{nil, nil, m.observer, m.Server.Peers()[1]}[r.IntN(4)])
	case 2:
		ecs.Get[camp.Side](m.w, e).Team = uint8(r.IntN(3))
	case 3:
		ecs.Get[camp.Body](m.w, e).Position[0] = float32(far * r.IntN(2))
	case 4, 5:
		m.alone[e] = on
		subscribe(m.observer, e, on)
	case 6:
		m.asParty[e] = on
		subscribe(party, e, on)
	case 7:
		m.inParty = on
		join(party, m.observer, on)
	case 8:
		ecs.Get[camp.Held](m.w, e).By = other
	case 9:
		if m.rated { // which does not verify each tick, as such a child may wait for an acknowledgement
			ecs.Get[camp.Stowed](m.w, e).In = other
		} else {
			ecs.Get[camp.Tied](m.w, e).To = other
		}
	case 10:
		m.observer.SetTeam(r.IntN(3))
	}
}

// subscriber is a client or a group.
type subscriber interface {
	Subscribe(ecs.Entity)
	Unsubscribe(ecs.Entity)
}

func subscribe(who subscriber, e ecs.Entity, on bool) {
	if on {
		who.Subscribe(e)
	} else {
		who.Unsubscribe(e)
	}
}

func join(g netsync.Group, p *netsync.Peer, on bool) {
	if on {
		g.Add(p)
	} else {
		g.Remove(p)
	}
}

func (m *campMasquerade) coin() bool { return m.hidden.IntN(2) == 0 }

// dress gives a box public values where the observer may look, and secret ones elsewhere.
func (m *campMasquerade) dress(i int, e ecs.Entity) {
	a, open := m.accessTo(e), 1<<50+m.w.Tick()/int64(1+i)
	number := func(known bool) int64 {
		if known && a.sees {
			return open
		}
		return m.secret * int64(m.hidden.IntN(2))
	}
	box := func(known bool) ecs.Entity {
		if i%2 == 0 { // clients share only the bits of a box that names none
			return ecs.None
		}
		if known && a.sees {
			return m.boxes[(i+1)%len(m.boxes)]
		}
		return m.boxes[m.hidden.IntN(len(m.boxes))]
	}
	*ecs.Get[camp.Chest](m.w, e) = camp.Chest{
		Label: number(true), Code: number(a.owner),
		Mark: number(a.team), Drift: float32(number(a.team) % 7), Guard: box(a.team),
		Gold: number(a.subscribers), Level: float32(number(a.subscribers) % 11), Best: box(a.subscribers),
	}
	toggle[camp.Banner](m.t, m.w, e, number(a.team)%2 == 1)
	toggle[camp.Trapped](m.t, m.w, e, number(a.subscribers)%2 == 1)
	if banner := ecs.Get[camp.Banner](m.w, e); banner != nil {
		banner.Motto = number(a.team)
		banner.Arms = [4]int64{1: number(a.team)}
	}
	*ecs.Get[camp.Ledger](m.w, e) = camp.Ledger{Plan: [8]int64{2: number(a.team)}, Hoard: [8]int64{5: number(a.subscribers)}}

	switch {
	case a.subscribers && i%4 == 0:
		camp.EmitLooted(m.w, e, camp.Looted{Gold: open})
	case !a.subscribers && m.coin():
		camp.EmitLooted(m.w, e, camp.Looted{Gold: m.secret})
	}
	if a.sees && i%4 == 1 || !a.sees && !m.observer.Sees(e) && m.coin() {
		camp.EmitCreaked(m.w, e, camp.Creaked{Note: number(true)})
		netsync.EmitTo(m.observer, e, camp.Clanged{By: m.boxes[0]})
	}
}

// gossip has the other clients subscribe, join groups and be told secrets.
func (m *campMasquerade) gossip() {
	others := slices.DeleteFunc(m.Server.Peers(), func(p *netsync.Peer) bool { return p == m.observer })
	e, club, party := m.boxes[m.hidden.IntN(len(m.boxes))], m.Server.Group("club"), m.Server.Group("party")
	other := others[m.hidden.IntN(len(others))]
	subscribe(other, e, m.coin())
	subscribe(club, e, m.coin())
	join(club, other, m.coin())
	join(party, other, m.coin())
	netsync.EmitTo(other, e, camp.Pinged{Note: m.secret})
	netsync.EmitTo(club, e, camp.Said{Text: m.secret, About: e})
	if m.inParty {
		netsync.EmitTo(party, ecs.None, camp.Said{Text: 1, About: m.boxes[m.public.IntN(len(m.boxes))]})
	} else {
		netsync.EmitTo(party, e, camp.Said{Text: m.secret})
	}
}

func note[E any](p *nettest.Player, decoded *[]string) {
	netsync.OnEvent(p.Client, func(e ecs.Entity, event E) { *decoded = append(*decoded, fmt.Sprint(e, event)) })
}

// playCampMasquerade is as playMasquerade.
func playCampMasquerade(t *testing.T, seed, secret uint64, clients int, rated bool) (sent []byte, decoded []string) {
	m := &campMasquerade{
		secret: int64(secret), rated: rated, public: rand.New(rand.NewPCG(seed, 0)), hidden: rand.New(rand.NewPCG(seed, secret)),
		interests: map[ecs.Entity]netsync.Interest{}, alone: map[ecs.Entity]bool{}, asParty: map[ecs.Entity]bool{},
	}
	config := netsync.ServerConfig{MaxClients: clients, Log: quiet}
	if rated {
		config.SendRate = 4
	}
	m.campsite = newCampsite(t, config)
	var players []*nettest.Player
	for range clients {
		players = append(players, m.Connect(immediate, perfect))
		players[len(players)-1].FrameRate = 10
	}
	p := players[clients-1] // who is served last, with the bits that were made for others
	p.Link.ToClient.Watch = func(data []byte, _ bool) { sent = append(sent, data...) }
	m.Run(time.Second)
	for i, other := range players {
		other.Peer().SetTeam(i % 3)
		other.Peer().SetViewpoint(mgl32.Vec3{float32((clients - 1 - i) % 2 * far)})
	}
	m.observer = p.Peer()
	for range 16 {
		m.boxes = append(m.boxes, m.spawn(camp.KindBox, ecs.With(camp.Ledger{}), ecs.With(camp.Side{Team: uint8(m.public.IntN(3))})))
	}

	note[camp.Looted](p, &decoded)
	note[camp.Creaked](p, &decoded)
	note[camp.Clanged](p, &decoded)
	note[camp.Said](p, &decoded)
	note[camp.Pinged](p, &decoded)
	shown := ecs.NewQuery[struct{ Entities []ecs.Entity }](p.World())
	for range 80 {
		for range 4 {
			m.changeAudiences()
		}
		m.gossip()
		for i, e := range m.boxes {
			m.dress(i, e)
		}
		m.Tick()
		m.Run(tick - 1)
		if !rated {
			check(t, netsync.Verify(m.observer, p.Client))
		}
		m.checkAccess()
		for table := range shown.Tables() {
			for _, e := range table.Entities {
				decoded = append(decoded, p.World().Describe(e))
			}
		}
	}
	m.Settle()
	return sent, decoded
}

func (m *campMasquerade) checkAccess() {
	for _, e := range m.boxes {
		want := m.accessTo(e)
		if !want.sees {
			want = access{}
		}
		gets := func(audience ecs.Audience) bool { return m.observer.Gets(e, audience) }
		if got := (access{gets(ecs.Everyone), gets(ecs.Teammates), gets(ecs.Subscribers), gets(ecs.Owner)}); got != want {
			m.t.Fatalf("it has %+v of %s, and should have %+v", got, m.w.Describe(e), want)
		}
	}
}
