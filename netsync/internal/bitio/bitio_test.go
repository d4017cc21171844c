package bitio_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

func TestWhatIsWrittenIsReadAtEveryAlignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		lead, n := random.IntN(65), random.Uint64()>>random.IntN(65)
		small, text := int(n%(1<<31)), "größe"[:random.IntN(8)]
		var w, copied bitio.Writer
		w.Bits(math.MaxUint64>>(64-lead), lead)
		w.Uint(n)
		if got := w.Len() - lead; got != bitio.UintLen(n) {
			t.Fatalf("%d took %d bits, and UintLen says %d", n, got, bitio.UintLen(n))
		}
		w.Int(int64(n))
		w.Small(small)
		w.Bits(n, 64)
		w.Text(text)
		split := lead + random.IntN(w.Len()-lead+1)
		copied.Bits(math.MaxUint64, 64)
		copied.Bits(math.MaxUint64, 64)
		copied.Reset()
		copied.Copy(&w, lead, split)
		copied.Copy(&w, split, w.Len())

		r := bitio.NewReader(copied.Append(nil))
		if r.Uint() != n || r.Int() != int64(n) || r.Small(small) != small || r.Bits(64) != n || r.Text() != text || r.Left() != 0 || r.Failed() {
			t.Fatalf("%d after %d bits came back otherwise", n, lead)
		}
		if r.Bool() || !r.Failed() {
			t.Fatal("it read past the end")
		}
	}
}

func TestAWriterOfAnyLengthCanBeCopied(t *testing.T) {
	for _, width := range []int{1, 7, 63, 64} {
		var w bitio.Writer
		for range 1000 / width {
			w.Bits(1<<(width-1), width)
			var copied bitio.Writer
			copied.Copy(&w, 0, w.Len())
			if got, want := copied.Append(nil), w.Append(nil); !bytes.Equal(got, want) {
				t.Fatalf("%x was copied as %x", want, got)
			}
		}
	}
}

func TestTheBytesAreAsDocumented(t *testing.T) {
	var w bitio.Writer
	w.Small(0) // 1
	w.Small(4) // 001 10
	w.Int(-3)  // 5 has three bits: 001 00, then 10
	if got := w.Append(nil); !bytes.Equal(got, []byte{0b00011001, 0b00101001}) {
		t.Errorf("got %08b", got)
	}
}

func FuzzReader(f *testing.F) {
	f.Add([]byte{0x99, 0x28, 0xff, 0x13, 0x77})
	f.Add(make([]byte, 20))
	f.Fuzz(func(t *testing.T, data []byte) {
		// Each value has one spelling, so whatever reads well writes back the same.
		r := bitio.NewReader(data)
		var w bitio.Writer
		for r.Left() > 0 {
			w.Uint(r.Uint())
			w.Text(r.Text())
			w.Small(r.Small(1000))
		}
		if again := w.Append(nil); !r.Failed() && !bytes.Equal(again, data) {
			t.Errorf("%x reads as %x", data, again)
		}
	})
}

func Example() {
	var w bitio.Writer
	w.Bool(true)
	w.Int(-200)
	w.Text("hi")
	data := w.Append(nil)

	r := bitio.NewReader(data)
	fmt.Println(len(data), r.Bool(), r.Int(), r.Text(), r.Failed())
	// Output: 5 true -200 hi false
}
