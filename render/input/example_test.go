package input_test

import (
	"fmt"

	"github.com/chitin-ecs/chitin/render/input"
)

// A test can make up the frames that a window would give.
func Example() {
	frame := input.Frame{Events: []input.Event{{Kind: input.Press, Key: "w"}, {Kind: input.Press, Key: "mouse1"}, {Kind: input.Release, Key: "w"}}}
	held := map[string]bool{}
	for _, e := range frame.Events {
		if e.Kind == input.Press || e.Kind == input.Release {
			held[e.Key] = e.Kind == input.Press
		}
	}
	fmt.Println(held)
	// Output: map[mouse1:true w:false]
}
