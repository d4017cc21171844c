package netsync_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/internal/cards"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const frame = time.Second / 60

// changes records each new value that a player's frames show.
func changes(p *nettest.Player, describe func() string) *[]string {
	seen := []string{describe()}
	p.OnFrame = func() {
		if now := describe(); now != seen[len(seen)-1] {
			seen = append(seen, now)
		}
	}
	return &seen
}

func (g *bagGame) bothBags(p *nettest.Player) func() string {
	return func() string { return slots(p.World(), p.Avatar()) + slots(p.World(), p.Mirrored(g.chest)) }
}

func (g *bagGame) stow(p *nettest.Player) {
	check(g.t, netsync.Send(p.Client, bags.MoveItem{From: p.Avatar(), To: p.Mirrored(g.chest)}))
}

func TestAMovedItemShowsAtOnceAndNeverFlickers(t *testing.T) {
	rated := map[ecs.Kind]netsync.Rule{bags.KindChest: {SendRate: 1, Priority: 0.01}}
	for _, c := range []struct {
		name            string
		config          netsync.ServerConfig
		link            nettest.Conditions
		crowd           int
		paused, noSteps bool
	}{
		{name: "a clean link", link: clean},
		{name: "an awful link", link: awful},
		{name: "frames of several datagrams", link: awful, crowd: 600},
		{name: "a tight budget", link: internet, crowd: 100, config: netsync.ServerConfig{Budget: 1500}},
		{name: "send rates", link: internet, config: netsync.ServerConfig{SendRate: 3, Rules: rated}},
		{name: "a pause", link: awful, paused: true},
		{name: "no steps", link: awful, noSteps: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := newBagGame(t, c.config)
			g.crowd(c.crowd)
			config := g.predicting()
			if c.noSteps {
				config.Steps = nil
			}
			p := g.enter(config, c.link)
			g.Loop.SetPaused(c.paused)
			clinks, seen := collect[bags.Clink](p), changes(p, g.bothBags(p))
			for i := range 7 {
				move := bags.MoveItem{From: p.Avatar(), To: p.Mirrored(g.chest)}
				if i%4 > 1 {
					move.From, move.To = move.To, move.From
				}
				check(t, netsync.Send(p.Client, move))
				g.Run(2 * frame)
				if len(*seen) != i+2 || len(*clinks) != i+1 {
					t.Fatalf("after %d moves it has shown %v, with %d effects", i+1, *seen, len(*clinks))
				}
				g.Run(time.Duration(i*i) * 20 * time.Millisecond)
			}
			g.Run(3 * time.Second)
			want := slots(g.world, p.Peer().Avatar()) + slots(g.world, g.chest)
			if len(*seen) != 8 || (*seen)[7] != want || len(*clinks) != 7 || p.Stats().Corrections != 0 {
				t.Errorf("it has shown %v, with %d effects and %d corrections, and the server has %s", *seen, len(*clinks), p.Stats().Corrections, want)
			}
			if c.crowd == 0 {
				g.Settle()
			}
		})
	}
}

func TestARefusedCommandIsUndoneBeforeTheGameHearsOfIt(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.enter(g.predicting(), internet)
	seen := changes(p, g.bothBags(p))
	var heard []string
	p.OnRefused(func(err *netsync.CommandError) { heard = append(heard, err.Text+g.bothBags(p)()) })
	g.locked = true
	g.stow(p)
	g.Run(2 * time.Second)
	if got := fmt.Sprint(*seen, heard, p.Stats().Corrections); got != "[[1 2 3][] [2 3][1] [1 2 3][]] [it is locked[1 2 3][]] 1" {
		t.Errorf("got %s", got)
	}
	g.Settle()
}

func TestACommandPastItsLimitIsUndone(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.enter(g.predicting(), clean)
	heard := refusals(p)
	seen := changes(p, func() string { return fmt.Sprint(ecs.Get[bags.Body](p.World(), p.Avatar()).Speed) })
	for speed := range 12 {
		check(t, netsync.Send(p.Client, bags.SetSpeed{Speed: float32(speed + 1)}))
	}
	g.Run(time.Second)
	if !slices.Equal(*seen, []string{"5", "12", "10"}) || len(*heard) != 2 || !errors.Is((*heard)[0], netsync.ErrLimited) {
		t.Errorf("it has shown %v, and heard %v", *seen, *heard)
	}
}

func TestOnlyPredictedFieldsShowAhead(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.enter(g.predicting(), clean)
	seen := changes(p, func() string { return fmt.Sprint(*ecs.Get[bags.Bag](p.World(), p.Mirrored(g.chest))) })
	g.stow(p)
	g.Run(time.Second)
	if got := fmt.Sprint(*seen); got != "[{[] 0} {[1] 0} {[1] 1}]" {
		t.Errorf("got %s", got)
	}
}

func TestAnEntityThatACommandEditsIsStillInterpolated(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	g.world.AddSystem("roll", func(t ecs.Tick) { ecs.Get[bags.Body](g.world, g.chest).Position[0] += 6 * t.Seconds() })
	p := g.enter(g.predicting(), clean)
	x := func() float32 { return ecs.Get[bags.Body](p.World(), p.Mirrored(g.chest)).Position[0] }
	g.stow(p)
	last := x() - 0.1
	p.OnFrame = func() {
		if moved := x() - last; moved < 0.09 || moved > 0.11 {
			t.Fatalf("it moved %v in a frame", moved)
		}
		last = x()
	}
	g.Run(time.Second)
}

func TestACommandRunsBetweenTheSameStepsOnBothSides(t *testing.T) {
	for _, rate := range []int{10, 30, 64} {
		g := newBagGame(t, netsync.ServerConfig{}, ecs.Rate(rate))
		var order []float32
		netsync.OnCommand(g.Server, func(_ *netsync.Peer, c bags.SetSpeed) { order = append(order, c.Speed) })
		netsync.OnCommand(g.Server, func(_ *netsync.Peer, c bags.Say) { order = append(order, float32(c.Number)) })
		p := g.enter(g.predicting(), clean)
		netsync.SetInput(p, bags.Input{Move: 1})
		g.replays = 0
		for i := range int32(10) {
			check(t, errors.Join(netsync.Send(p.Client, bags.SetSpeed{Speed: float32(2 * i)}), netsync.Send(p.Client, bags.Say{Number: 2*i + 1})))
			g.Run(time.Duration(100+7*i) * time.Millisecond)
		}
		g.Run(time.Second)
		if p.Stats().Corrections != 0 || g.replays != 0 || len(order) != 20 || !slices.IsSorted(order) {
			t.Errorf("at %d Hz: %d corrections, %d replays, and the order %v", rate, p.Stats().Corrections, g.replays, order)
		}
	}
}

func TestACorrectionReplaysACommandInItsPlace(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.enter(g.predicting(), nettest.Conditions{RoundTrip: 400 * time.Millisecond})
	apple := place(t, g.world, bags.KindApple)
	netsync.SetInput(p, bags.Input{Move: 1})
	g.Run(time.Second)
	seen := changes(p, func() string { return fmt.Sprint(g.bothBags(p)(), ecs.Get[bags.Body](p.World(), p.Avatar()).Speed) })
	ecs.Get[bags.Body](g.world, p.Peer().Avatar()).Position[1] = 3
	g.Run(tick)
	g.stow(p)
	check(t, netsync.Send(p.Client, bags.SetSpeed{Speed: 15}))
	eaten := call(t, p, bags.Eat{Apple: p.Mirrored(apple)})
	eaten.await(t, g.Game, nil)
	if got := fmt.Sprint(*seen, p.Stats().Corrections, eaten.reply); got != "[[1 2 3][]5 [2 3][1]16] 1 {16}" || g.replays == 0 {
		t.Errorf("got %s, after %d replays", got, g.replays)
	}
}

// heldMessages is a connection whose messages can be held up while its datagrams go on.
type heldMessages struct {
	netsync.Conn
	holding bool
}

func (c *heldMessages) ReceiveMessage() ([]byte, bool) {
	if c.holding {
		return nil, false
	}
	return c.Conn.ReceiveMessage()
}

func TestALateCommandNeitherStallsStepsNorFlickers(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.Connect(g.predicting(), clean)
	p.Link.Cut(time.Hour)
	p.Link = g.Network.Connect(clean)
	p.Client.Reconnect(p.Link.ClientEnd)
	conn := &heldMessages{Conn: p.Link.ServerEnd}
	g.Server.Accept(conn)
	netsync.SetInput(p, bags.Input{Move: 1})
	g.Run(3 * time.Second)
	seen := changes(p, g.bothBags(p))
	conn.holding = true
	g.stow(p)
	before := ecs.Get[bags.Body](g.world, p.Peer().Avatar()).Position[0]
	g.Run(time.Second)
	moved := ecs.Get[bags.Body](g.world, p.Peer().Avatar()).Position[0] - before
	conn.holding = false
	g.Run(time.Second)
	if got := fmt.Sprintf("%v %s %.1f %d", *seen, slots(g.world, g.chest), moved, p.Stats().Corrections); got != "[[1 2 3][] [2 3][1]] [1] 5.0 0" {
		t.Errorf("got %s", got)
	}
}

func TestACommandSentFromAHookIsPredicted(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.enter(g.predicting(), clean)
	clinks := collect[bags.Clink](p)
	sent := false
	check(t, netsync.Call(p.Client, bags.Craft{}, func(bags.CraftReply, error) {
		g.stow(p)
		sent = true
	}))
	g.RunUntil(func() bool { return sent })
	g.Run(frame)
	if got := fmt.Sprint(g.bothBags(p)(), *clinks); got != "[2 3][1][{1}]" {
		t.Errorf("got %s", got)
	}
}

func TestTwoPlayersTakeOneItem(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	ecs.Get[bags.Bag](g.world, g.chest).Slots.Append(9)
	near, far := g.enter(g.predicting(), clean), g.enter(g.predicting(), nettest.Conditions{RoundTrip: 600 * time.Millisecond})
	won, lost := changes(near, g.bothBags(near)), changes(far, g.bothBags(far))
	for _, p := range []*nettest.Player{near, far} {
		check(t, netsync.Send(p.Client, bags.MoveItem{From: p.Mirrored(g.chest), To: p.Avatar()}))
	}
	g.Run(2 * time.Second)
	if got := fmt.Sprint(*won, *lost); got != "[[1 2 3][9] [1 2 3 9][]] [[1 2 3][9] [1 2 3 9][] [1 2 3][]]" {
		t.Errorf("got %s", got)
	}
}

func TestACommandSpawnsAndDespawnsAhead(t *testing.T) {
	for _, locked := range []bool{false, true} {
		g := newBagGame(t, netsync.ServerConfig{})
		apple := place(t, g.world, bags.KindApple)
		p := g.enter(g.predicting(), internet)
		g.locked = locked
		var entered []ecs.Entity
		p.OnEnter(func(e ecs.Entity) { entered = append(entered, e) })
		seen := changes(p, func() string { return fmt.Sprint(count[bags.Sign](p.World())) })
		want, wantSeen := error(nil), "[1 2 1]"
		if locked {
			want, wantSeen = netsync.ErrRefused, "[1 2 1 0 1]"
		}
		dropped := call(t, p, bags.Drop{})
		g.Run(2 * frame)
		if len(entered) != 1 {
			t.Fatalf("%d entities entered at once", len(entered))
		}
		dropped.await(t, g.Game, want)
		check(t, netsync.Call(p.Client, bags.Eat{Apple: p.Mirrored(apple)}, func(bags.EatReply, error) {
			if p.World().Alive(p.Mirrored(apple)) != locked {
				t.Errorf("locked is %v, and the answer came before the apple was as the server has it", locked)
			}
		}))
		g.Run(2 * time.Second)
		if fmt.Sprint(*seen) != wantSeen || !locked && dropped.reply.Apple != entered[0] {
			t.Errorf("locked is %v: it has shown %v; %v entered, and the reply has %v", locked, *seen, entered, dropped.reply.Apple)
		}
		g.Settle()
	}
}

func TestACommandGivesAChildAnotherParent(t *testing.T) {
	for locked, want := range map[bool]string{false: "[1 0 0 1]", true: "[1 0 0 1 1 0]"} {
		g := newBagGame(t, netsync.ServerConfig{})
		p := g.enter(g.predicting(), internet)
		torch := place(t, g.world, bags.KindTorch)
		ecs.Get[bags.Held](g.world, torch).By = p.Peer().Avatar()
		g.Settle()
		children := func(e ecs.Entity) int { return len(slices.Collect(p.World().Children(e))) }
		seen := changes(p, func() string { return fmt.Sprint(children(p.Avatar()), children(p.Mirrored(g.chest))) })
		g.locked = locked
		check(t, netsync.Send(p.Client, bags.Give{Item: p.Mirrored(torch), To: p.Mirrored(g.chest)}))
		g.Run(2 * frame)
		atOnce := len(*seen)
		g.Run(2 * time.Second)
		if got := fmt.Sprint(*seen); got != want || atOnce != 2 {
			t.Errorf("locked is %v: it has shown %s, and %d of those at once", locked, got, atOnce)
		}
	}
}

func TestACommandEditsWhatTheClientHasOnlySubscribedTo(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{Budget: 1500, Rules: map[ecs.Kind]netsync.Rule{bags.KindSafe: {Priority: 0.01}}})
	g.crowd(100)
	safe := place(t, g.world, bags.KindSafe)
	ecs.Get[bags.Purse](g.world, safe).Coins = 10
	netsync.OnCommand(g.Server, func(from *netsync.Peer, _ bags.Write) { from.Subscribe(safe) })
	p := g.enter(g.predicting(), internet)
	opened := call(t, p, bags.Write{})
	g.RunUntil(func() bool { return opened.count > 0 })
	seen := changes(p, func() string { return fmt.Sprint(ecs.Get[bags.Purse](p.World(), p.Mirrored(safe))) })
	for range 3 {
		check(t, netsync.Send(p.Client, bags.Pay{}))
		g.Run(150 * time.Millisecond)
	}
	g.Run(3 * time.Second)
	if got := fmt.Sprint(*seen, p.Stats().Corrections); got != "[&{10} &{11} &{12} &{13}] 0" {
		t.Errorf("got %s", got)
	}
}

func TestACommandDigsInAnArrayLargerThanADatagram(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	field, random := place(t, g.world, bags.KindField), rand.New(rand.NewPCG(1, 1))
	for i := range 4096 {
		ecs.Get[bags.Ground](g.world, field).Tiles[i] = uint8(1 + random.IntN(255))
	}
	p := g.enter(g.predicting(), internet)
	g.Settle()
	seen := changes(p, func() string {
		return fmt.Sprint(bytes.Count(ecs.Get[bags.Ground](p.World(), p.Mirrored(field)).Tiles[:], []byte{0}))
	})
	dig := func(tile int32) {
		check(t, netsync.Send(p.Client, bags.Dig{Field: p.Mirrored(field), Tile: tile}))
		g.Run(3 * frame)
	}
	dig(7)
	dig(8)
	dig(4000)
	g.Run(time.Second)
	g.locked = true
	dig(9)
	g.Run(time.Second)
	if got := fmt.Sprint(*seen, p.Stats().Corrections); got != "[0 1 2 3 4 3] 1" {
		t.Errorf("got %s", got)
	}
	g.Settle()
}

func playCard(s *netsync.Step, c cards.Play) error {
	hand := ecs.Get[cards.Hand](s.World, c.Seat)
	if hand == nil || !slices.Contains(hand.Cards.Items(), c.Card) {
		return errors.New("you do not hold that card")
	}
	hand.Cards.Delete(slices.Index(hand.Cards.Items(), c.Card))
	ecs.Resource[cards.Table](s.World).Pile.Append(c.Card)
	netsync.Effect(s, ecs.None, cards.Played{Card: c.Card})
	return nil
}

func TestAGameWithNoInputOrAvatarPredictsCommands(t *testing.T) {
	commands := []netsync.CommandFunc{netsync.Predict(playCard)}
	w := ecs.NewWorld(cards.Schema)
	seat := place(t, w, cards.KindSeat)
	ecs.Get[cards.Hand](w, seat).Cards.Set([]int32{1, 2, 3, 4})
	g := nettest.NewGame(t, w, netsync.ServerConfig{Commands: commands, Log: quiet})
	p := g.Join(netsync.ClientConfig{Commands: commands}, awful)
	g.Server.SetOwner(seat, p.Peer())
	g.Settle()
	played, heard := collect[cards.Played](p), refusals(p)
	seen := changes(p, func() string {
		return fmt.Sprint(ecs.Get[cards.Hand](p.World(), p.Mirrored(seat)).Cards, ecs.Resource[cards.Table](p.World()).Pile)
	})
	for _, card := range []int32{2, 4, 1, 3} {
		check(t, netsync.Send(p.Client, cards.Play{Seat: p.Mirrored(seat), Card: card}))
		g.Run(3 * frame)
	}
	g.Run(3 * time.Second)
	const want = "[[1 2 3 4] [] [1 3 4] [2] [1 3] [2 4] [3] [2 4 1] [] [2 4 1 3] [3] [2 4 1]] [{2} {4} {1} {3}] [cards.Play: sent too often]"
	if got := fmt.Sprint(*seen, *played, *heard); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	g.Settle()
}

// Items are only ever moved, so every frame must show each once, but just after a reconnection, which leaves some unpredicted.
func TestRandomCommandsOverBadLinks(t *testing.T) {
	for _, seed := range sampled([]uint64{1, 2, 3, 4, 5, 6}) {
		random := rand.New(rand.NewPCG(seed, 0))
		config := netsync.ServerConfig{Budget: []int{0, 2500}[seed%2], SendRate: []int{0, 0, 4}[seed%3]}
		g := newBagGame(t, config, ecs.Rate([]int{10, 20, 30}[seed%3]))
		g.Network = nettest.NewNetwork(seed)
		g.crowd(30)
		spare := place(t, g.world, bags.KindChest)
		var order []int32
		netsync.OnCommand(g.Server, func(_ *netsync.Peer, c bags.Say) { order = append(order, c.Number) })
		p := g.enter(g.predicting(), []nettest.Conditions{internet, awful}[seed/2%2])
		g.RunUntil(func() bool { return p.Mirrored(spare) != ecs.None })
		holders := []ecs.Entity{p.Peer().Avatar(), g.chest, spare}
		var excusedUntil time.Time
		p.OnFrame = func() {
			if g.Network.Now().Before(excusedUntil) {
				return
			}
			var items []int32
			for _, e := range holders {
				items = append(items, ecs.Get[bags.Bag](p.World(), p.Mirrored(e)).Slots.Items()...)
			}
			if slices.Sort(items); !slices.Equal(items, []int32{1, 2, 3}) {
				t.Fatalf("seed %d: a frame shows the items %v", seed, items)
			}
		}

		var calls []*answers[bags.CraftReply]
		var says int32
		for i := range 300 {
			switch random.IntN(12) {
			case 0:
				netsync.SetInput(p, bags.Input{Move: random.Float32()*2 - 1})
			case 1:
				check(t, netsync.Send(p.Client, bags.SetSpeed{Speed: float32(random.IntN(20))}))
			case 2:
				calls = append(calls, call(t, p, bags.Craft{}))
			case 3:
				says++
				check(t, netsync.Send(p.Client, bags.Say{Number: says}))
			case 4:
				ecs.Get[bags.Body](g.world, holders[0]).Position[1]++
			case 5:
				g.Loop.SetPaused(random.IntN(4) == 0)
			case 6:
				g.locked = i > 150 && random.IntN(3) == 0
				if i > 200 && random.IntN(4) == 0 {
					p.Reconnect()
					excusedUntil = g.Network.Now().Add(2 * time.Second)
				}
			default:
				move := bags.MoveItem{From: p.Mirrored(holders[random.IntN(3)]), To: p.Mirrored(holders[random.IntN(3)])}
				if bag := ecs.Get[bags.Bag](p.World(), move.From); i > 150 || bag.Slots.Len() > 0 {
					check(t, netsync.Send(p.Client, move))
				}
			}
			g.Run(frame + time.Duration(random.IntN(80))*time.Millisecond)
		}
		netsync.SetInput(p, bags.Input{})
		g.RunUntil(func() bool {
			return !slices.ContainsFunc(calls, func(a *answers[bags.CraftReply]) bool { return a.count == 0 })
		})
		g.Loop.SetPaused(true)
		g.Run(3 * time.Second)
		g.Settle()
		for _, e := range holders {
			if got, want := slots(p.World(), p.Mirrored(e)), slots(g.world, e); got != want {
				t.Errorf("seed %d: the client ends with %s, and the server with %s", seed, got, want)
			}
		}
		if slices.ContainsFunc(calls, func(a *answers[bags.CraftReply]) bool {
			return a.count != 1 || a.err != nil || a.reply.Made == ecs.None
		}) {
			t.Errorf("seed %d: a call did not get one reply with its entity", seed)
		}
		if len(order) != int(says) || !slices.IsSorted(order) {
			t.Errorf("seed %d: of %d plain commands, these ran: %v", seed, says, order)
		}
	}
}
