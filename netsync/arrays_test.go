package netsync_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/tiles"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

var tileLink = nettest.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.2, Duplication: 0.05, Reordering: 0.05}

func spawnTiles(t testing.TB, w *ecs.World, kind ecs.Kind) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func fillRandomly(random *rand.Rand, data []byte) {
	for i := range data {
		data[i] = byte(random.Uint32())
	}
}

// countDatagrams counts the bytes that a player is sent in them, and the datagrams.
func countDatagrams(p *nettest.Player) (size, count *int) {
	size, count = new(int), new(int)
	p.Link.ToClient.Watch = func(data []byte, reliable bool) {
		if !reliable {
			*size += len(data)
			*count++
		}
	}
	return size, count
}

func TestOneTileCostsAFewBytesInAnArrayOfAnyLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	cases := map[ecs.Kind]func(w *ecs.World, e ecs.Entity){
		tiles.KindPlot: func(w *ecs.World, e ecs.Entity) { ecs.Get[tiles.Chunk](w, e).Tiles[random.IntN(4096)] += 77 },
		tiles.KindProvince: func(w *ecs.World, e ecs.Entity) {
			ecs.Get[tiles.Region](w, e).Tiles[random.IntN(256)][random.IntN(256)] += 77
		},
		tiles.KindMeadow: func(w *ecs.World, e ecs.Entity) { ecs.Get[tiles.Terrain](w, e).Tiles[random.IntN(4096)] ^= 2 },
		tiles.KindCavern: func(w *ecs.World, e ecs.Entity) { ecs.Get[tiles.Cave](w, e).Cells[random.IntN(4096)].Light++ },
	}
	for _, kind := range []ecs.Kind{tiles.KindPlot, tiles.KindProvince, tiles.KindMeadow, tiles.KindCavern} {
		for _, link := range []nettest.Conditions{{}, tileLink} {
			w := ecs.NewWorld(tiles.Schema)
			e := spawnTiles(t, w, kind)
			for range 3000 {
				cases[kind](w, e)
			}
			g := nettest.NewGame(t, w, netsync.ServerConfig{})
			p := g.Join(netsync.ClientConfig{}, link)
			g.Settle()
			g.Run(2 * time.Second)
			size, count := countDatagrams(p)
			g.Run(time.Second)
			idle := float64(*size) / float64(*count)

			const changes = 10
			*size, *count = 0, 0
			for range changes {
				cases[kind](w, e)
				g.Run(time.Second)
			}
			g.Settle()
			each := (float64(*size) - idle*float64(*count)) / changes
			t.Logf("%s, loss %v: %.1f bytes", w.KindName(kind), link.Loss, each)
			if most := 9 + 100*link.Loss; each > most { // a change is sent twice if its acknowledgement takes longer than a tick
				t.Errorf("a tile of a %s takes %.1f bytes with a loss of %v", w.KindName(kind), each, link.Loss)
			}
		}
	}
}

func TestTheFirstSendingOfAnArrayIsCompact(t *testing.T) {
	for name, c := range map[string]struct {
		fill func(tiles []byte)
		most int
	}{
		"empty": {func([]byte) {}, 30},
		"layers": {func(tiles []byte) {
			copy(tiles, append(bytes.Repeat([]byte{3}, 1000), bytes.Repeat([]byte{200}, 2000)...))
		}, 40},
		"four sorts": {func(tiles []byte) {
			fillRandomly(rand.New(rand.NewPCG(1, 1)), tiles)
			for i := range tiles {
				tiles[i] %= 4
			}
		}, 1100},
		"noise": {func(tiles []byte) { fillRandomly(rand.New(rand.NewPCG(1, 1)), tiles) }, 4250},
	} {
		w := ecs.NewWorld(tiles.Schema)
		g := nettest.NewGame(t, w, netsync.ServerConfig{})
		p := g.Join(netsync.ClientConfig{Immediate: true}, nettest.Conditions{})
		g.Run(time.Second)
		size, _ := countDatagrams(p)
		c.fill(ecs.Get[tiles.Chunk](w, spawnTiles(t, w, tiles.KindPlot)).Tiles[:])
		g.Tick()
		g.Settle()
		t.Logf("%s: %d bytes", name, *size)
		if *size > c.most {
			t.Errorf("%s: a chunk takes %d bytes, and should take at most %d", name, *size, c.most)
		}
	}
}

func TestJoiningCostsLittleHoweverLongTheDefaultsAre(t *testing.T) {
	w := ecs.NewWorld(tiles.Schema)
	meadow := spawnTiles(t, w, tiles.KindMeadow)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	g.Settle()
	if got := ecs.Get[tiles.Terrain](p.World(), p.Mirrored(meadow)).Tiles[4095]; got != tiles.GroundDirt || p.Stats().Received > 300 {
		t.Errorf("after %d bytes, the last tile is %v", p.Stats().Received, got)
	}
}

func TestATunedArrayReachesClients(t *testing.T) {
	const fourTiles = 0x0001_0001_0001_0001
	w := ecs.NewWorld(tiles.Schema)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	p := g.Join(netsync.ClientConfig{}, tileLink)
	values := w.Raw().Values()
	for i, word := range values {
		if word == fourTiles*uint64(tiles.GroundDirt) {
			values[i] = fourTiles * uint64(tiles.GroundStone)
		}
	}
	if err := g.Server.Tune(values); err != nil {
		t.Fatal(err)
	}
	g.RunUntil(func() bool { return slices.Equal(w.Raw().Values(), values) })
	meadow := spawnTiles(t, w, tiles.KindMeadow)
	g.Run(2 * time.Second)
	if got := ecs.Get[tiles.Terrain](p.World(), p.Mirrored(meadow)).Tiles[9]; got != tiles.GroundStone || !slices.Equal(p.World().Raw().Values(), values) {
		t.Errorf("the client has %v, or other values", got)
	}
}

func TestALargeEntityArrivesWholeWhileItChanges(t *testing.T) {
	for _, rewritten := range []bool{false, true} {
		random := rand.New(rand.NewPCG(2, 2))
		w := ecs.NewWorld(tiles.Schema)
		province := spawnTiles(t, w, tiles.KindProvince)
		clock := spawnTiles(t, w, tiles.KindClock)
		rows := &ecs.Get[tiles.Region](w, province).Tiles
		for i := range rows {
			fillRandomly(random, rows[i][:])
		}
		// Each state has a number, and changes some of the tiles that are summed, so a mixture of two shows.
		checksums := map[byte]uint64{}
		checksum := func(r *[256][256]byte) (sum uint64) {
			for i := range r {
				sum = sum*31 + uint64(r[i][i]) + uint64(r[i][255-i])<<8
			}
			return sum
		}
		changing := true
		w.AddSystem("change", func(ecs.Tick) {
			if !changing {
				return
			}
			ecs.Get[tiles.Counter](w, clock).Count++
			for range 3 {
				i := random.IntN(256)
				rows[i][i]++
			}
			for i := 0; rewritten && i < 8; i++ {
				fillRandomly(random, rows[1+random.IntN(254)][:])
			}
			rows[0][1]++
			checksums[rows[0][1]] = checksum(rows)
		})
		g := nettest.NewGame(t, w, netsync.ServerConfig{Budget: 12_000})
		p := g.Join(netsync.ClientConfig{}, tileLink)
		p.FrameRate = 10
		states := 0
		netsync.OnChange(p.Client, func(_ ecs.Entity, _, now *tiles.Region) {
			states++
			if checksum(&now.Tiles) != checksums[now.Tiles[0][1]] {
				t.Fatal("the client shows a state that the server never had")
			}
		})
		ticks := 0
		netsync.OnChange(p.Client, func(ecs.Entity, *tiles.Counter, *tiles.Counter) { ticks++ })
		g.Run(24 * time.Second)
		t.Logf("%d states of the province and %d of the clock", states, ticks)
		if least := map[bool]int{false: 60, true: 2}[rewritten]; states < least || ticks < 130 {
			t.Errorf("the client showed %d states of the province and %d of the clock", states, ticks)
		}
		changing = false
		g.Settle()
	}
}

func TestAChangeOfWorldEndsWhatIsOnItsWay(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	newWorld := func() *ecs.World {
		w := ecs.NewWorld(tiles.Schema)
		for range 3 {
			fillRandomly(random, ecs.Get[tiles.Chunk](w, spawnTiles(t, w, tiles.KindPlot)).Tiles[:])
		}
		return w
	}
	g := nettest.NewGame(t, newWorld(), netsync.ServerConfig{Budget: 4000})
	p := g.Join(netsync.ClientConfig{}, tileLink)
	g.Run(time.Second)
	if netsync.Verify(p.Peer(), p.Client) == nil {
		t.Fatal("nothing is on its way")
	}
	if err := g.Server.ChangeWorld(newWorld()); err != nil {
		t.Fatal(err)
	}
	g.Tick()
	g.Settle()
}

func TestManyChunksArriveOnceEachAndTheImportantFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	w := ecs.NewWorld(tiles.Schema)
	var last ecs.Entity
	for range 40 {
		last = spawnTiles(t, w, tiles.KindPlot)
		fillRandomly(random, ecs.Get[tiles.Chunk](w, last).Tiles[:])
	}
	netsync.SetRule(w, last, netsync.Rule{Priority: 10})
	g := nettest.NewGame(t, w, netsync.ServerConfig{Budget: 30_000})
	p := g.Connect(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: 300 * time.Millisecond})
	size, _ := countDatagrams(p)
	var entered []ecs.Entity
	p.OnEnter(func(e ecs.Entity) { entered = append(entered, e) })
	g.RunUntil(func() bool { return len(entered) == 40 })
	g.Settle()
	if *size > 40*4096*105/100 || entered[0] != p.Mirrored(last) {
		t.Errorf("they took %d bytes, and %v came before %v", *size, entered[0], p.Mirrored(last))
	}
}

// tileChaos changes a world of each sort of array at random.
type tileChaos struct {
	*rand.Rand
	t        *testing.T
	g        *nettest.Game
	players  []*nettest.Player
	entities []ecs.Entity
}

func (c *tileChaos) act() {
	w := c.g.Server.World()
	i := c.IntN(len(c.entities))
	e := c.entities[i]
	peer := c.players[c.IntN(len(c.players))].Peer()
	switch c.IntN(16) {
	case 0:
		w.Despawn(e)
		c.entities[i] = spawnTiles(c.t, w, []ecs.Kind{tiles.KindPlot, tiles.KindMeadow, tiles.KindPark, tiles.KindPark}[c.IntN(4)])
	case 1:
		_ = ecs.Add[tiles.Chunk](w, e)
	case 2:
		_ = ecs.Remove[tiles.Chunk](w, e)
	case 3:
		_ = ecs.Add[tiles.Garden](w, e)
	case 4:
		peer.Subscribe(e)
	case 5:
		netsync.SetRule(w, e, netsync.Rule{Interest: []netsync.Interest{netsync.Always, netsync.OwnerOnly}[c.IntN(2)], SendRate: 3 * c.IntN(2)})
	case 6:
		c.g.Server.SetOwner(e, peer)
	case 7:
		tiles.EmitQuake(w, e, tiles.Quake{})
	default:
		c.write(w, e)
	}
}

func (c *tileChaos) write(w *ecs.World, e ecs.Entity) {
	if chunk := ecs.Get[tiles.Chunk](w, e); chunk != nil {
		start := c.IntN(4096)
		fillRandomly(c.Rand, chunk.Tiles[start:min(start+1<<c.IntN(13), 4096)])
	}
	if terrain := ecs.Get[tiles.Terrain](w, e); terrain != nil {
		terrain.Tiles[c.IntN(8)] = tiles.Ground(c.IntN(4))
	}
	if garden := ecs.Get[tiles.Garden](w, e); garden != nil {
		garden.Plants[c.IntN(3)] = tiles.Plant{At: mgl32.Vec2{c.Float32(), -9 * c.Float32()}, Age: int8(c.Int()), Sort: w.KindOf(e), Sides: tiles.Sides(c.Uint64())}
		garden.Heights[c.IntN(5)] += c.Float32() - 0.5
		garden.Keepers[c.IntN(2)] = c.entities[c.IntN(len(c.entities))]
		garden.Secret[0]++
		fillRandomly(c.Rand, garden.Notes.Resize(1<<c.IntN(12)))
		garden.Signs.Resize(c.IntN(3))
		garden.Signs.Append([3]int16{-1, int16(c.Int())})
	}
	if counter := ecs.Get[tiles.Counter](w, e); counter != nil {
		counter.Team = int32(c.IntN(3))
	}
}

func TestArraysConvergeWhateverHappens(t *testing.T) {
	for seed := range uint64(4) {
		w := ecs.NewWorld(tiles.Schema)
		g := nettest.NewGame(t, w, netsync.ServerConfig{
			Budget: []int{8000, 100_000}[seed%2], SendRate: []int{0, 0, 4}[seed%3],
			Team: netsync.From(func(c *tiles.Counter) int { return int(c.Team) }),
		})
		g.Network = nettest.NewNetwork(seed)
		c := &tileChaos{Rand: rand.New(rand.NewPCG(seed, 4)), t: t, g: g}
		for team, link := range []nettest.Conditions{{}, tileLink} {
			c.players = append(c.players, g.Join(netsync.ClientConfig{Immediate: seed == 1}, link))
			c.players[team].Peer().SetTeam(1 + team)
			c.players[team].FrameRate = 20
		}
		for range 6 {
			c.entities = append(c.entities, spawnTiles(t, w, tiles.KindPark))
		}
		for round := range 4 {
			g.Loop.SetPaused(round == 3)
			for range 30 {
				for range c.IntN(6) {
					c.act()
				}
				g.Tick()
			}
			switch round {
			case 1:
				c.players[1].Reconnect()
			case 2:
				c.players[1].Link.Cut(5 * time.Second)
			}
			g.Settle()
		}
	}
}

func TestARevertedTileIsMendedThoughItsChangeWasNeverAcknowledged(t *testing.T) {
	w := ecs.NewWorld(tiles.Schema)
	plot := spawnTiles(t, w, tiles.KindPlot)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	p := g.Join(netsync.ClientConfig{Immediate: true}, nettest.Conditions{})
	g.Run(time.Second)
	p.Link.ToServer.Cut(time.Second)
	for _, tile := range []byte{9, 0} {
		ecs.Get[tiles.Chunk](w, plot).Tiles[100] = tile
		g.Run(300 * time.Millisecond)
		if got := ecs.Get[tiles.Chunk](p.World(), p.Mirrored(plot)).Tiles[100]; got != tile {
			t.Errorf("the client has %d, and should have %d", got, tile)
		}
	}
}

func TestAnEventCarriesAnArrayAsItWasLastSeen(t *testing.T) {
	for _, dies := range []bool{false, true} {
		w := ecs.NewWorld(tiles.Schema)
		g := nettest.NewGame(t, w, netsync.ServerConfig{})
		p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
		seen := -1
		netsync.OnEvent(p.Client, func(subject ecs.Entity, _ tiles.Quake) { seen = int(ecs.Get[tiles.Chunk](p.World(), subject).Tiles[5]) })
		g.Run(time.Second)
		p.Link.ToClient.DropNext(3)
		plot, other := spawnTiles(t, w, tiles.KindPlot), spawnTiles(t, w, tiles.KindPlot)
		ecs.Get[tiles.Chunk](w, plot).Tiles[5] = 1
		ecs.Get[tiles.Chunk](w, other).Tiles[5] = 3
		g.Tick()
		ecs.Get[tiles.Chunk](w, plot).Tiles[5] = 2
		tiles.EmitQuake(w, plot, tiles.Quake{})
		want := 2
		if dies {
			w.Despawn(plot) // so the other takes its row
			want = 1
		}
		g.Run(time.Second)
		if seen != want {
			t.Errorf("the event's subject has the tile %d, and should have %d", seen, want)
		}
	}
}

func TestCommandsRepliesAndEventsCarryArraysAndBytes(t *testing.T) {
	w := ecs.NewWorld(tiles.Schema)
	clock := spawnTiles(t, w, tiles.KindClock)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	quake := tiles.Quake{Depths: [300]int16{0: -5, 299: 30000}, Seed: []byte{0xff, 0, 0xc3}}
	var got tiles.Stamp
	netsync.OnCall(g.Server, func(_ *netsync.Peer, stamp tiles.Stamp) (tiles.StampReply, error) {
		got = stamp
		tiles.EmitQuake(w, clock, quake)
		return tiles.StampReply{Receipt: stamp.Key[:2]}, nil
	})
	p := g.Join(netsync.ClientConfig{}, tileLink)
	g.Settle()
	var heard tiles.Quake
	netsync.OnEvent(p.Client, func(_ ecs.Entity, q tiles.Quake) { heard = q })

	stamp := tiles.Stamp{Key: []byte("\xff\xfe\x00 is not text"), Weights: ecs.Some([2]float32{1.4, -7})}
	stamp.Cells[99] = tiles.Cell{Ground: tiles.GroundWater, Light: 15, Wet: true}
	var receipt []byte
	if err := netsync.Call(p.Client, stamp, func(reply tiles.StampReply, _ error) { receipt = reply.Receipt }); err != nil {
		t.Fatal(err)
	}
	g.RunUntil(func() bool { return receipt != nil })
	if got.Cells != stamp.Cells || !bytes.Equal(got.Key, stamp.Key) || got.Weights != ecs.Some([2]float32{1.5, -7}) || string(receipt) != "\xff\xfe" {
		t.Errorf("the server got %v, and the client %x", got, receipt)
	}
	if heard.Depths != quake.Depths || !bytes.Equal(heard.Seed, quake.Seed) {
		t.Errorf("the client heard %v", heard)
	}

	for want, wrong := range map[string]tiles.Stamp{
		"16 is not between 0 and 15": {Cells: [100]tiles.Cell{50: {Light: 16}}},
		"4 is not between 0 and 3":   {Cells: [100]tiles.Cell{99: {Ground: 4}}},
		"21 bytes are more":          {Key: make([]byte, 21)},
	} {
		if err := netsync.Send(p.Client, wrong); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func pickSlot(s *netsync.Step) {
	if belt, pick := ecs.Get[tiles.Belt](s.World, s.Entity), netsync.Input[tiles.Input](s).Pick; pick > 0 {
		belt.Slots[pick]++
		belt.Charge[1] += 0.13
		belt.Place[0] += 0.1
	}
}

func TestStepsPredictArrays(t *testing.T) {
	w := ecs.NewWorld(tiles.Schema)
	miner := spawnTiles(t, w, tiles.KindMiner)
	random := rand.New(rand.NewPCG(5, 5))
	fillRandomly(random, ecs.Get[tiles.Belt](w, miner).Explored[:])
	steps := []netsync.StepFunc{pickSlot}
	g := nettest.NewGame(t, w, netsync.ServerConfig{Steps: steps, OnEnter: func(p *netsync.Peer) { p.SetAvatar(miner) }})
	p := g.Join(netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: 200 * time.Millisecond})
	g.Run(2 * time.Second)
	shown := func() *tiles.Belt { return ecs.Get[tiles.Belt](p.World(), p.Avatar()) }
	netsync.SetInput(p.Client, tiles.Input{Pick: 9})
	g.Run(60 * time.Millisecond)
	if shown().Slots[9] == 0 || ecs.Get[tiles.Belt](w, miner).Slots[9] != 0 {
		t.Errorf("the client is not ahead: it has %v", shown().Slots)
	}
	for range 3 { // each takes a transfer, in which the rest of the avatar's state is old
		fillRandomly(random, ecs.Get[tiles.Belt](w, miner).Explored[:])
		g.Run(time.Second)
	}
	if corrections := p.Stats().Corrections; corrections != 0 {
		t.Errorf("there were %d corrections", corrections)
	}
	ecs.Get[tiles.Belt](w, miner).Slots[0] = 7
	netsync.SetInput(p.Client, tiles.Input{})
	g.Run(time.Second)
	if *shown() != *ecs.Get[tiles.Belt](w, miner) || p.Stats().Corrections != 1 {
		t.Errorf("after %d corrections the client has %v", p.Stats().Corrections, shown().Slots)
	}
}

func TestACommandDigsAtOnceAndIsUndoneIfRefused(t *testing.T) {
	w := ecs.NewWorld(tiles.Schema)
	plot := spawnTiles(t, w, tiles.KindPlot)
	commands := []netsync.CommandFunc{netsync.Predict(func(s *netsync.Step, dig tiles.Dig) error {
		if s.World == w && dig.At == 1 {
			return netsync.ErrRefused
		}
		ecs.Get[tiles.Chunk](s.World, dig.Chunk).Tiles[dig.At] = 1
		return nil
	})}
	g := nettest.NewGame(t, w, netsync.ServerConfig{Commands: commands})
	p := g.Join(netsync.ClientConfig{Commands: commands}, nettest.Conditions{RoundTrip: 200 * time.Millisecond})
	p.OnRefused(func(*netsync.CommandError) {})
	g.Settle()
	shown := func() [4]byte { return [4]byte(ecs.Get[tiles.Chunk](p.World(), p.Mirrored(plot)).Tiles[:]) }
	for at := range uint16(3) {
		if err := netsync.Send(p.Client, tiles.Dig{Chunk: p.Mirrored(plot), At: at}); err != nil {
			t.Fatal(err)
		}
	}
	ecs.Get[tiles.Chunk](w, plot).Tiles[3] = 5
	g.Run(40 * time.Millisecond)
	if shown() != [4]byte{1, 1, 1, 0} {
		t.Errorf("at once, the client has %v", shown())
	}
	g.Run(time.Second)
	if shown() != [4]byte{1, 0, 1, 5} {
		t.Errorf("in the end, the client has %v", shown())
	}
}

func TestRewindAndInterpolationShowTheSameTiles(t *testing.T) {
	w := ecs.NewWorld(tiles.Schema)
	plot := spawnTiles(t, w, tiles.KindPlot)
	miner := spawnTiles(t, w, tiles.KindMiner)
	w.AddSystem("dig", func(ecs.Tick) { ecs.Get[tiles.Chunk](w, plot).Tiles[w.Tick()*61%4096] = 1 })
	var rewound [4096]byte
	look := func(s *netsync.Step) {
		if chunk, ok := netsync.Rewind[tiles.Chunk](s.View, plot); ok && netsync.Input[tiles.Input](s).Pick == 1 && rewound == [4096]byte{} {
			rewound = chunk.Tiles
		}
	}
	g := nettest.NewGame(t, w, netsync.ServerConfig{Steps: []netsync.StepFunc{look}, OnEnter: func(p *netsync.Peer) { p.SetAvatar(miner) }})
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: 300 * time.Millisecond})
	g.Run(3 * time.Second)
	shown := func() [4096]byte { return ecs.Get[tiles.Chunk](p.World(), p.Mirrored(plot)).Tiles }
	before := shown()
	g.RunUntil(func() bool { return shown() != before })
	g.Run(30 * time.Millisecond) // so that the step is well within a tick
	drawn := shown()
	netsync.SetInput(p.Client, tiles.Input{Pick: 1})
	g.Run(time.Second)
	if rewound != drawn {
		t.Errorf("the client drew %d tiles dug, and Rewind gives %d", bytes.Count(drawn[:], []byte{1}), bytes.Count(rewound[:], []byte{1}))
	}
}

func TestEventsThatBringLargeEntitiesKeepToTheBudget(t *testing.T) {
	const budget, provinces = 1_000_000, 70 // which is more than a connection queues
	random := rand.New(rand.NewPCG(6, 6))
	w := ecs.NewWorld(tiles.Schema)
	g := nettest.NewGame(t, w, netsync.ServerConfig{Budget: budget})
	p := g.Join(netsync.ClientConfig{}, clean)
	p.FrameRate = 10
	heard := 0
	netsync.OnEvent(p.Client, func(subject ecs.Entity, _ tiles.Quake) {
		if ecs.Get[tiles.Region](p.World(), subject) != nil {
			heard++
		}
	})
	for range provinces {
		e := spawnTiles(t, w, tiles.KindProvince)
		rows := &ecs.Get[tiles.Region](w, e).Tiles
		for i := range rows {
			fillRandomly(random, rows[i][:])
		}
		tiles.EmitQuake(w, e, tiles.Quake{})
	}
	g.Run(time.Second)
	if sent := p.Stats().Received; sent > budget*5/4 {
		t.Errorf("a second took %d bytes", sent)
	}
	check(t, p.Err())
	p.Reconnect()
	g.RunUntil(func() bool { return heard == provinces })
}
