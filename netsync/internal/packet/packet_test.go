package packet

import (
	"reflect"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

func reread(w *bitio.Writer) *bitio.Reader {
	r := bitio.NewReader(w.Append(nil))
	return &r
}

func TestAHeaderReadsAsItWasWritten(t *testing.T) {
	const near = 1 << 20
	for name, c := range map[string]struct {
		header   Header
		hasInput bool
	}{
		"with no input": {Header{Last: true, Settles: true, Datagrams: 1, Lag: 1, InputState: InputState{Step: near}}, false},
		"with input":    {Header{Partial: true, Datagrams: 9, Lag: 3, Ticks: 2, InputState: InputState{Step: near - 5, Slack: -2, Copies: LeastCopies}}, true},
		"far overrun":   {Header{OddTables: true, Datagrams: 2, Lag: 70, InputState: InputState{Step: 3 * near, Overrun: true, Copies: MostCopies}}, true},
	} {
		var w bitio.Writer
		c.header.Write(&w, c.hasInput)
		r := reread(&w)
		if got := ReadHeader(r, c.hasInput, near); got != c.header || Malformed(r, name) != nil {
			t.Errorf("%s: read %+v, want %+v", name, got, c.header)
		}
	}
}

func TestAHeaderWithImpossibleCountsIsRefused(t *testing.T) {
	for _, h := range []Header{{Lag: 1}, {Datagrams: 1}, {Datagrams: 1, Lag: 1, Ticks: -1}, {Datagrams: 1, Lag: MaxFrame + 1}} {
		var w bitio.Writer
		h.Write(&w, false)
		r := reread(&w)
		ReadHeader(r, false, 0)
		if !r.Failed() {
			t.Errorf("%+v was accepted", h)
		}
	}
}

func TestWidenFindsTheNearestNumberAcrossAWrap(t *testing.T) {
	for _, near := range []int64{0, 1<<16 - 1, 1 << 16, 1 << 40} {
		for _, offset := range []int64{-1 << 15, -1, 0, 1, 1<<15 - 1} {
			want := near + offset
			if got := Widen(uint64(uint16(want)), 16, near); got != want {
				t.Errorf("near %d: got %d, want %d", near, got, want)
			}
		}
	}
}

func TestAReferenceHoldsTheLargestSlotAndFrame(t *testing.T) {
	if slot, frame := SplitReference(Reference(MaxSlots-1, MaxFrame)); slot != MaxSlots-1 || frame != MaxFrame {
		t.Errorf("got slot %d in frame %d", slot, frame)
	}
	if slot, _ := SplitReference(0); slot != -1 {
		t.Errorf("no entity has slot %d", slot)
	}
}

func someWorld() *World {
	return &World{FrameID: FrameID{Number: 4, Frame: 500, Tick: 400}, Rate: 30, Depth: 32, Epoch: 2, Step: 77, Values: []uint64{0, 1 << 63}}
}

func readWorld(data []byte) (*World, error) {
	r, _ := Open(data)
	m := ReadWorld(&r, 2)
	return m, Malformed(&r, "message")
}

func TestAWorldMessageReadsAsItWasWritten(t *testing.T) {
	if got, err := readWorld(someWorld().Append(nil)); err != nil || !reflect.DeepEqual(got, someWorld()) {
		t.Errorf("read %+v, %v", got, err)
	}
}

func TestABadWorldMessageIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*World){
		"no rate":         func(m *World) { m.Rate = 0 },
		"too high a rate": func(m *World) { m.Rate = ecs.MaxRate + 1 },
		"a negative tick": func(m *World) { m.Tick = -1 },
		"too late a step": func(m *World) { m.Step = MaxFrame + 1 },
		"too few values":  func(m *World) { m.Values = m.Values[:1] },
		"too many values": func(m *World) { m.Values = append(m.Values, 5) },
	} {
		m := someWorld()
		spoil(m)
		if _, err := readWorld(m.Append(nil)); err == nil {
			t.Errorf("a message with %s was accepted", name)
		}
	}
	data := someWorld().Append(nil)
	for size := range data {
		if _, err := readWorld(data[:size]); err == nil {
			t.Errorf("the first %d bytes of %d were accepted", size, len(data))
		}
	}
}

func TestATuningReadsAsItWasWritten(t *testing.T) {
	want := Tuning{Tick: 9, Step: 15, Values: []uint64{3, 4}}
	r, kind := Open(want.Append(nil))
	if got := ReadTuning(&r, 2); kind != TuningMessage || !reflect.DeepEqual(got, want) || Malformed(&r, "message") != nil {
		t.Errorf("read %+v from a message of type %d", got, kind)
	}
}

func TestATuningReplacesOneForTheSameTick(t *testing.T) {
	got := AddTuning([]Tuning{{Tick: 1}, {Tick: 2}}, Tuning{Tick: 2, Step: 7})
	if !reflect.DeepEqual(got, []Tuning{{Tick: 1}, {Tick: 2, Step: 7}}) {
		t.Errorf("got %+v", got)
	}
}

func TestNoMessageStartsWithAZeroByte(t *testing.T) {
	for kind := range lastMessage + 1 {
		if w := Start(new(bitio.Writer), kind); w.Append(nil)[0] == 0 {
			t.Errorf("type %d does, which Conn leaves to other layers", kind)
		}
	}
}
