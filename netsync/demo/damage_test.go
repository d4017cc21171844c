package demo_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/stored"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

const headerBytes = 12

// short is a demo of a few ticks, with the picture and the size of the file after each.
func short(t testing.TB) (data []byte, pictures []string, ends []int) {
	var events []string
	f := film(t, busyWorld(t, &events))
	for range 8 {
		f.Step()
		pictures, ends = append(pictures, picture(f.World())), append(ends, f.file.Len())
	}
	return f.end(t), pictures, ends
}

func abs(n int) int { return max(n, -n) }

func TestPlaysUpToACutOrDamage(t *testing.T) {
	data, pictures, ends := short(t)
	for size := headerBytes; size < len(data); size++ {
		// Every byte around the ends of the first ticks, and a sample of the rest.
		if nearEnd := abs(size-ends[0]) < 14 || abs(size-ends[1]) < 14; size%331 != 0 && (!nearEnd || testing.Short()) && size != len(data)-1 {
			continue
		}
		flipped := bytes.Clone(data)
		flipped[size] ^= 4
		for want, file := range map[error][]byte{demo.ErrTruncated: data[:size], demo.ErrCorrupt: flipped} {
			whole, _ := slices.BinarySearch(ends, size+1)
			p, err := demo.NewPlayer(bytes.NewReader(file), game.Schema)
			if whole > 0 {
				must(t, err)
				v := &viewer{Player: p}
				v.playToEnd(tick)
				equal(t, "the last tick", picture(p.Client().World()), pictures[whole-1])
				err = p.Err()
			}
			if !errors.Is(err, want) {
				t.Fatalf("at byte %d: got %v, want %v", size, err, want)
			}
		}
	}
}

func TestRefusesOtherFiles(t *testing.T) {
	for file, want := range map[string]error{
		"": demo.ErrTruncated, "\x89CHSAVE\n\x01\x00\x00\x00": demo.ErrForeign, "\x89CHDEMO\n\x03\x00\x00\x00": demo.ErrNewer,
	} {
		if _, err := demo.NewPlayer(strings.NewReader(file), game.Schema); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", file, err, want)
		}
	}
}

func TestAFileThatShrinksWhileItPlays(t *testing.T) {
	data, stills, _ := busyDemo(t, 200)
	file := bytes.NewReader(data)
	p, err := demo.NewPlayer(file, game.Schema)
	must(t, err)
	file.Reset(data[:len(data)/2])
	(&viewer{Player: p}).playToEnd(tick)
	if !errors.Is(p.Err(), demo.ErrTruncated) || p.Length() >= stills[len(stills)-1].position {
		t.Errorf("it ends at %v with %v", p.Length(), p.Err())
	}
}

var errFull = errors.New("the disk is full")

// disk takes so many bytes.
type disk struct {
	bytes.Buffer
	room int
}

func (d *disk) Write(data []byte) (int, error) {
	n, _ := d.Buffer.Write(data[:min(len(data), d.room-d.Len())])
	if n < len(data) {
		return n, errFull
	}
	return n, nil
}

func TestAFullDiskStopsOnlyTheRecording(t *testing.T) {
	var events []string
	_, pictures, ends := short(t)
	f, file := film(t, busyWorld(t, &events)), &disk{room: ends[4] + 5}
	recorder, err := demo.Record(file, f.Server, []byte("note"))
	must(t, err)
	f.steps(8)
	if !errors.Is(recorder.Err(), errFull) || !errors.Is(recorder.Close(), errFull) {
		t.Errorf("got %v", recorder.Err())
	}
	for want, data := range map[string][]byte{pictures[4]: file.Bytes(), pictures[7]: f.end(t)} {
		v := view(t, data, game.Schema)
		v.playToEnd(tick)
		equal(t, "the last tick", picture(v.world), want)
	}

	if _, err := demo.Record(&disk{}, f.Server, nil); !errors.Is(err, errFull) {
		t.Errorf("with no room at all: got %v", err)
	}
	if _, err := demo.Record(io.Discard, f.Server, make([]byte, demo.MaxNoteBytes+1)); err == nil {
		t.Error("a note past the limit was taken")
	}
}

func TestCloseEndsTheRecording(t *testing.T) {
	f := film(t, ecs.NewWorld(game.Schema))
	size := len(f.steps(3).end(t))
	equal(t, "size", len(f.steps(3).end(t)), size)
}

func sectionsOf(t testing.TB, data []byte) (sections [][]byte) {
	for data = data[headerBytes:]; len(data) > 0; {
		section, rest, err := stored.CutSection(data)
		must(t, err)
		sections, data = append(sections, section), rest
	}
	return sections
}

// playAltered plays a demo with one section replaced, whose checksums are right.
func playAltered(t *testing.T, data []byte, index int, content []byte) {
	file, sections := bytes.Clone(data[:headerBytes]), sectionsOf(t, data)
	sections[index%len(sections)] = content
	for _, section := range sections {
		file = stored.AppendSection(file, section)
	}
	p, err := demo.NewPlayer(bytes.NewReader(file), game.Schema)
	if err != nil {
		return
	}
	v := &viewer{Player: p, world: p.Client().World()}
	netsync.OnEvent(p.Client(), func(subject ecs.Entity, e game.Impact) { impact(v.world, subject, e) })
	netsync.OnEvent(p.Client(), func(ecs.Entity, game.Chat) {})
	netsync.OnChange(p.Client(), func(ecs.Entity, *game.Bag, *game.Bag) {})
	for _, position := range []time.Duration{0, p.Length() / 2, p.Length(), 0} {
		for v.show(position); v.Position() < min(position+time.Second, v.Length()); v.wait(130 * time.Millisecond) {
			picture(v.world)
		}
	}
}

func TestAlteredSectionsNeverPanic(t *testing.T) {
	data, _, _ := short(t)
	sections, random := sectionsOf(t, data), rand.New(rand.NewPCG(5, 6))
	for range scaled(200) {
		index := 1 + random.IntN(len(sections)-1)
		content := bytes.Clone(sections[index])
		content[random.IntN(len(content))] ^= 1 << random.IntN(8)
		playAltered(t, data, index, content)
	}
}

func FuzzPlay(f *testing.F) {
	data, _, _ := short(f)
	for i, section := range sectionsOf(f, data) {
		f.Add(uint8(i), section)
	}
	f.Fuzz(func(t *testing.T, index uint8, content []byte) { playAltered(t, data, int(index), content) })
}

// idle has a world that nothing replicates.
type idle struct{}

func (idle) World() *ecs.World { return ecs.NewWorld(game.Schema) }

func TestOnlyAServerOrClientIsRecorded(t *testing.T) {
	var file bytes.Buffer
	if _, err := demo.Record(&file, idle{}, nil); err == nil || !strings.Contains(err.Error(), "no server or client") || file.Len() > 0 {
		t.Errorf("got %v, and %d bytes", err, file.Len())
	}
}
