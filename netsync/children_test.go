package netsync_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/internal/camp"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func heldBy(e ecs.Entity) ecs.Init { return ecs.With(camp.Held{By: e}) }

func TestAChildIsSeenByThoseWhoSeeItsParent(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{})
	near, afield := c.join(0, clean), c.join(far, clean)
	player, stash, beacon := c.spawn(camp.KindPlayer), c.spawn(camp.KindStash), c.spawn(camp.KindBeacon)
	gem := c.spawn(camp.KindGem, heldBy(player))
	ruled := func(e ecs.Entity, rule netsync.Rule) ecs.Entity {
		netsync.SetRule(c.w, e, rule)
		return e
	}
	owned := c.spawn(camp.KindGem, heldBy(stash))
	c.Server.SetOwner(owned, near.Peer())
	refuse := netsync.Rule{Filter: func(*netsync.Peer, ecs.Entity) bool { return false }}
	cases := []struct {
		name         string
		e            ecs.Entity
		near, afield bool
	}{
		{"with no position", gem, true, false},
		{"far from its parent", c.spawn(camp.KindTorch, heldBy(player), placedAt(far)), true, false},
		{"a grandchild", c.spawn(camp.KindGem, heldBy(gem)), true, false},
		{"by a field that is not sent", c.spawn(camp.KindCoin, ecs.With(camp.Stowed{In: gem})), true, false},
		{"of one that all see", c.spawn(camp.KindTorch, heldBy(beacon)), true, true},
		{"with a rule of its own", ruled(c.spawn(camp.KindTorch, heldBy(beacon)), netsync.Rule{Interest: netsync.Nearby}), true, false},
		{"for subscribers", c.spawn(camp.KindContents, heldBy(player)), false, false},
		{"with a filter", ruled(c.spawn(camp.KindGem, heldBy(player)), refuse), false, false},
		{"always, of one that is hidden", c.spawn(camp.KindBeacon, heldBy(stash)), false, false},
		{"owned, of one that is hidden", owned, false, false},
		{"of two", c.spawn(camp.KindBox, heldBy(beacon), ecs.With(camp.Tied{To: player})), true, false},
		{"of two, one hidden", c.spawn(camp.KindBox, heldBy(player), ecs.With(camp.Tied{To: stash})), false, false},
	}
	c.Settle()
	heardNear, heardAfield := collect[camp.Creaked](near), collect[camp.Creaked](afield)
	for i, want := range cases {
		camp.EmitCreaked(c.w, want.e, camp.Creaked{Note: int64(i)})
	}
	c.Run(time.Second)
	for i, want := range cases {
		event := camp.Creaked{Note: int64(i)}
		got := [...]bool{near.Peer().Sees(want.e), slices.Contains(*heardNear, event), afield.Peer().Sees(want.e), slices.Contains(*heardAfield, event)}
		if got != [...]bool{want.near, want.near, want.afield, want.afield} {
			t.Errorf("a child %s is seen and heard from near, and from far: %v", want.name, got)
		}
	}
}

func TestTheFirstAndLastEventsOfAHiddenParentsChildAreHidden(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{})
	stranger, owner := c.join(0, clean), c.join(0, clean)
	overheard, heard := collect[camp.Clanged](stranger), collect[camp.Clanged](owner)
	stash := c.spawn(camp.KindStash)
	c.Server.SetOwner(stash, owner.Peer())
	ecs.OnRemove(c.w, func(e ecs.Entity, _ *camp.Item) { camp.EmitClanged(c.w, e, camp.Clanged{}) })
	c.w.Batch(func() { camp.EmitClanged(c.w, c.spawn(camp.KindGem, heldBy(stash)), camp.Clanged{}) })
	brief := c.spawn(camp.KindGem, heldBy(stash))
	c.w.Despawn(brief)
	camp.EmitClanged(c.w, brief, camp.Clanged{})
	c.Settle()
	c.w.Despawn(stash)
	c.Run(time.Second)
	if len(*overheard) != 0 || len(*heard) != 4 {
		t.Errorf("a stranger hears %d events, and the parent's owner %d", len(*overheard), len(*heard))
	}
}

func TestAnAvatarsChildrenDoNotDelayItsEnd(t *testing.T) {
	steps := []netsync.StepFunc{func(*netsync.Step) {}}
	lifetime := func(holds bool) (frames int) {
		c := newCampsite(t, netsync.ServerConfig{Steps: steps})
		p := c.Join(netsync.ClientConfig{Steps: steps}, clean)
		avatar := c.spawn(camp.KindPlayer)
		p.Peer().SetAvatar(avatar)
		torch := c.spawn(camp.KindTorch)
		if holds {
			c.spawn(camp.KindGem, heldBy(c.spawn(camp.KindGem, heldBy(avatar))))
			ecs.Get[camp.Held](c.w, torch).By = avatar
		}
		c.Run(2 * time.Second)
		ecs.Get[camp.Held](c.w, torch).By = ecs.None
		c.w.Despawn(avatar)
		p.OnFrame = func() { frames++ }
		c.RunUntil(func() bool { return p.Avatar() == ecs.None })
		if left := count[camp.Item](p.World()); left != 1 {
			t.Errorf("%d items are left, and only the torch was dropped", left)
		}
		return frames
	}
	if alone, holding := lifetime(false), lifetime(true); holding != alone {
		t.Errorf("it leaves after %d frames, and with children after %d", alone, holding)
	}
}

func TestAChildThatChangesHandsDoesNotWaitForItsSendRate(t *testing.T) {
	c := newCampsite(t, netsync.ServerConfig{Rules: map[ecs.Kind]netsync.Rule{camp.KindTorch: {SendRate: 1}}})
	p := c.join(0, perfect)
	holders := []ecs.Entity{c.spawn(camp.KindPlayer), c.spawn(camp.KindPlayer)}
	torch := c.spawn(camp.KindTorch)
	c.Settle()
	for i := range 4 {
		ecs.Get[camp.Held](c.w, torch).By = holders[i%2]
		c.Run(3 * tick)
		if ecs.Get[camp.Held](p.World(), p.Mirrored(torch)).By != p.Mirrored(holders[i%2]) {
			t.Errorf("change %d has not arrived", i)
		}
	}
}

func TestAHiddenAvatarIsLogged(t *testing.T) {
	log := new(logLines)
	c := newCampsite(t, netsync.ServerConfig{Log: log.logger()})
	p := c.join(0, clean)
	p.Peer().SetAvatar(c.spawn(camp.KindTorch, heldBy(c.spawn(camp.KindStash))))
	c.Settle()
	if p.Avatar() != ecs.None || log.count("does not see its own avatar") != 1 {
		t.Errorf("its avatar is %v, and the log has:\n%s", p.Avatar(), log)
	}
}

// juggler moves boxes about, and into one another. A box's label is its own, and its worth is that of its Held parent.
type juggler struct {
	*campsite
	random *rand.Rand
	boxes  []ecs.Entity
	labels int64
	// stowedIn is by label, and never changes.
	stowedIn map[int64]int64
}

func labelOf(w *ecs.World, e ecs.Entity) int64 {
	if chest := ecs.Get[camp.Chest](w, e); chest != nil {
		return chest.Label
	}
	return 0
}

func (j *juggler) pick() ecs.Entity {
	if e := j.boxes[j.random.IntN(len(j.boxes))]; j.w.Alive(e) {
		return e
	}
	return ecs.None
}

func (j *juggler) hold(e, parent ecs.Entity) {
	if !j.w.DescendsFrom(parent, e) && j.stowedIn[labelOf(j.w, parent)] == 0 { // see docs/audiences.md for a stowed box that holds another
		ecs.Get[camp.Held](j.w, e).By = parent
		ecs.Get[camp.Item](j.w, e).Worth = labelOf(j.w, parent)
	}
}

func (j *juggler) spawnBox() ecs.Entity {
	j.labels++
	e := j.spawn(camp.KindBox, placedAt(float32(far*j.random.IntN(4)/3)), ecs.With(camp.Chest{Label: j.labels}), ecs.With(camp.Item{}))
	if j.labels%16 == 0 { // its record comes in pieces
		var cargo camp.Cargo
		for i := range cargo.Load {
			cargo.Load[i] = uint8(j.random.Uint32())
		}
		check(j.t, ecs.Add[camp.Cargo](j.w, e, ecs.With(cargo)))
	}
	switch parent := j.pick(); j.random.IntN(5) {
	case 0:
		ecs.Get[camp.Stowed](j.w, e).In = parent
		j.stowedIn[j.labels] = labelOf(j.w, parent)
	case 1, 2:
		j.hold(e, parent)
	}
	return e
}

func (j *juggler) change() {
	i := j.random.IntN(len(j.boxes))
	switch e, n := j.boxes[i], j.random.IntN(12); {
	case !j.w.Alive(e):
		j.boxes[i] = j.spawnBox()
	case n == 0:
		j.w.Despawn(e)
	case n < 3:
		j.hold(e, ecs.None)
	case n < 6:
		j.hold(e, j.pick())
	case n == 6:
		parent := ecs.Get[camp.Held](j.w, e).By
		j.hold(e, ecs.None)
		if j.w.Alive(parent) {
			j.hold(parent, e)
		}
	case n == 7:
		j.Server.SetOwner(e, append(j.Server.Peers(), nil)[j.random.IntN(2)])
	default:
		ecs.Get[camp.Body](j.w, e).Position = mgl32.Vec3{float32(far * (j.random.IntN(4) / 3)), j.random.Float32()}
	}
}

// watchOrder fails the test if a mirror ever has a child without its parent. It returns how often each label has entered.
func (j *juggler) watchOrder(client *netsync.Client, stowed bool) (entered map[int64]int, checkAll func()) {
	w := client.World()
	entered = map[int64]int{}
	shown := map[ecs.Entity]bool{}
	copies := map[int64]int{}
	checkOne := func(e ecs.Entity) {
		label, parent := labelOf(w, e), ecs.Get[camp.Held](w, e).By
		if want := ecs.Get[camp.Item](w, e).Worth; labelOf(w, parent) != want || want != 0 && !shown[parent] {
			j.t.Fatalf("box %d is held by %d, which is shown: %v; want %d", label, labelOf(w, parent), shown[parent], want)
		}
		if in := j.stowedIn[label]; stowed && in != 0 && copies[in] == 0 {
			j.t.Fatalf("box %d is there without %d, which it is stowed in", label, in)
		}
	}
	checkAll = func() {
		for e := range shown {
			checkOne(e)
			if w.DescendsFrom(ecs.Get[camp.Held](w, e).By, e) {
				j.t.Fatalf("box %d is its own ancestor", labelOf(w, e))
			}
		}
	}
	client.OnEnter(func(e ecs.Entity) {
		checkOne(e)
		shown[e] = true
		copies[labelOf(w, e)]++
		entered[labelOf(w, e)]++
	})
	client.OnLeave(func(e ecs.Entity, _ bool) {
		if ecs.Get[camp.Item](w, e).Worth != 0 && !shown[ecs.Get[camp.Held](w, e).By] {
			j.t.Fatalf("box %d leaves after its parent", labelOf(w, e))
		}
		delete(shown, e)
		copies[labelOf(w, e)]--
	})
	return entered, checkAll
}

func TestAChildNeverArrivesFirstNorOutlastsItsParent(t *testing.T) {
	steps := []netsync.StepFunc{func(*netsync.Step) {}}
	rated := map[ecs.Kind]netsync.Rule{camp.KindBox: {SendRate: 2}}
	type setting struct {
		name       string
		server     netsync.ServerConfig
		client     netsync.ClientConfig
		conditions nettest.Conditions
	}
	for seed, s := range sampled([]setting{
		{name: "a clean link", conditions: clean},
		{name: "loss", conditions: awful},
		{name: "loss, shown at once", client: immediate, conditions: awful},
		{name: "a client's send rate", server: netsync.ServerConfig{SendRate: 3}, conditions: awful},
		{name: "a rule's send rate", server: netsync.ServerConfig{Rules: rated}, conditions: internet},
		{name: "prediction", server: netsync.ServerConfig{Steps: steps, Budget: 1500}, client: netsync.ClientConfig{Steps: steps}, conditions: awful},
		{name: "a tight budget", server: netsync.ServerConfig{Budget: 1000}, conditions: awful},
	}) {
		t.Run(s.name, func(t *testing.T) {
			s.server.Log = quiet
			j := &juggler{campsite: newCampsite(t, s.server), random: rand.New(rand.NewPCG(uint64(seed), 14)), boxes: make([]ecs.Entity, 40), stowedIn: map[int64]int64{}}
			j.play(j.Join(s.client, s.conditions), s.client.Steps != nil)
		})
	}
}

func (j *juggler) play(p *nettest.Player, predicts bool) {
	peer := p.Peer()
	peer.SetViewpoint(mgl32.Vec3{})
	entered, checkAll := j.watchOrder(p.Client, !predicts)
	p.OnFrame = checkAll
	var file bytes.Buffer
	recorder, err := demo.Record(&file, p.Client, nil)
	check(j.t, err)
	named := map[int64]bool{}
	netsync.OnEvent(p.Client, func(subject ecs.Entity, said camp.Said) { named[said.Text] = subject != ecs.None })

	stays, seen, seenWhenSaid := map[int64]int{}, map[ecs.Entity]bool{}, []int64{}
	for said := range int64(300) {
		for range 6 {
			j.change()
		}
		if e := j.pick(); e != ecs.None && said%8 == 0 {
			peer.Control(e)
		}
		subject := j.pick()
		camp.EmitSaid(j.w, subject, camp.Said{Text: said})
		j.Tick()
		if peer.Sees(subject) {
			seenWhenSaid = append(seenWhenSaid, said)
		}
		for _, e := range j.boxes {
			if peer.Sees(e) && !seen[e] {
				stays[labelOf(j.w, e)]++
			}
			seen[e] = peer.Sees(e)
		}
	}
	peer.SetBudget(100_000) // since a tight one is by now far behind with the states that events bring
	j.Settle()
	j.Run(5 * time.Second)
	for label, count := range entered {
		if count > stays[label] {
			j.t.Errorf("box %d has entered the mirror %d times, and the view %d", label, count, stays[label])
		}
	}
	if unnamed := slices.DeleteFunc(seenWhenSaid, func(said int64) bool { return named[said] }); len(unnamed) > 0 || len(entered) < 50 {
		j.t.Errorf("the reliable events %v had no subject, and %d boxes entered", unnamed, len(entered))
	}
	p.Reconnect()
	j.Run(2 * time.Second)
	j.Settle()
	check(j.t, recorder.Close())
	j.replay(file.Bytes())
}

func (j *juggler) replay(file []byte) {
	player, err := demo.NewPlayer(bytes.NewReader(file), camp.Schema)
	check(j.t, err)
	entered, checkAll := j.watchOrder(player.Client(), false)
	for now := (time.Time{}); player.Position() < player.Length(); now = now.Add(tick) {
		player.Update(now)
		checkAll()
	}
	if len(entered) < 50 {
		j.t.Errorf("the demo shows %d boxes", len(entered))
	}
}
