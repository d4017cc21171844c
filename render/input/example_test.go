package input_test

import (
	"fmt"

	"github.com/chitin-ecs/chitin/render/input"
)

// A test can make up the frames that a window would give.
func Example() {
	frame := input.Frame{
		Held:   []string{"s"},
		Events: []input.Event{{Kind: input.Press, Key: "mouse1"}, {Kind: input.Release, Key: "mouse1"}},
	}
	fmt.Println(frame.Axis("s", "w"), frame.Down("mouse1"), frame.Down("space"))
	// Output: -1 true false
}
