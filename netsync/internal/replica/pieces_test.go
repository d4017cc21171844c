package replica_test

import (
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/predict"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
	"github.com/chitin-ecs/chitin/netsync/internal/tiles"
)

// gardenRecord returns the record of a new entity with arrays of each sort.
func gardenRecord(p *layout.Protocol, random *rand.Rand) []byte {
	var w bitio.Writer
	kind := p.KindIndex(tiles.KindPark)
	shape := p.ShapeOf(kind, p.Toggle(kind, nil))
	tables := coding.NewTables(p.Contexts)
	(&packet.RecordHead{Form: packet.FreshFormOf(layout.Owner)}).Write(&w)
	tables.WriteNumber(&w, layout.ShapeContext, int64(kind<<1))
	tables.WriteEntity(&w, &coding.Delta{Shape: shape, Level: layout.Owner, Base: shape.Defaults, Fresh: true}, shape.Defaults)
	for _, a := range shape.Arrays {
		p.WriteArrayChanges(&w, a.Array, []layout.WordChange{{Word: random.IntN(a.Words), New: random.Uint64()}})
	}
	return w.Append(nil)
}

func TestDamagedPiecesAreRefusedOrShown(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	w := ecs.NewWorld(tiles.Schema, ecs.Mirror())
	r := replica.New(w, layout.New(w), new(session.Channel[session.QueuedCommand]), replica.Config{Immediate: true})
	predict.New(r, nil)
	r.Connect()
	r.EnterWorld(&packet.World{Rate: 10, Depth: 32, Values: w.Raw().Values()})
	refused := 0
	for number := range int64(2000) {
		record := gardenRecord(r.Protocol, random)
		var out bitio.Writer
		out.Bits(uint64(number), 8*packet.PrefixBytes)
		(&packet.Header{Last: true, Datagrams: number + 1, Lag: number + 1}).Write(&out, true)
		new(packet.Progress).Write(&out, r.Protocol, true)
		out.Bool(false)
		coding.NewTables(r.Protocol.Contexts).WriteNumber(&out, layout.HeadContext, int64(packet.PiecesGap*packet.Forms+packet.CopiedForm))
		start := out.Len()
		(&packet.Pieces{Bytes: len(record), Count: packet.CountPieces(len(record))}).Write(&out)
		for _, b := range record {
			out.Bits(uint64(b), 8)
		}
		data := out.Append(nil)
		damaged := number%10 != 0
		if at := start + random.IntN(out.Len()-start); damaged {
			data[at/8] ^= 1 << (at % 8)
		}
		if err := r.ReadDatagram(0, data); err != nil && !damaged {
			t.Fatal(err)
		} else if err != nil {
			refused++
		}
		r.Advance()
		r.Show(true)
		r.RunHooks()
	}
	if refused < 200 || r.Len() == 0 {
		t.Errorf("it refused %d, and shows %d entities", refused, r.Len())
	}
}
