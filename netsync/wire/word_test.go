package wire_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/netsync/wire"
)

func TestTextFitsItsWords(t *testing.T) {
	words := []uint64{9, 9, 9}
	for text, want := range map[string]string{"": "", "nine byte": "nine byte", "seventeen bytes..": "seventeen bytes."} {
		wire.PutText(words, text)
		if wire.Text(words) != want || words[0] != uint64(len(text)) {
			t.Errorf("%q came back as %q", text, wire.Text(words))
		}
	}
}

// Generated code packs a component with a position and a string of up to 8 bytes like this.
func Example() {
	words := make([]uint64, 5)
	wire.PutVec3(words, mgl32.Vec3{1, 2, 0.5})
	wire.PutText(words[3:], "crate")

	fmt.Printf("%x\n", words)
	fmt.Println(wire.Vec3(words), wire.Text(words[3:]))
	// Output:
	// [3f800000 40000000 3f000000 5 6574617263]
	// [1 2 0.5] crate
}

func TestTextThatDoesNotFitEndsBetweenCharacters(t *testing.T) {
	for text, want := range map[string]string{"日本語": "日本", "1234567é": "1234567", "12345😀": "12345", "1234😀!": "1234😀", "123456789": "12345678"} {
		words := make([]uint64, 2)
		wire.PutText(words, text)
		if wire.Text(words) != want {
			t.Errorf("%q is cut to %q, want %q", text, wire.Text(words), want)
		}
	}
}
