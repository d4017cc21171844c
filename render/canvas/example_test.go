package canvas_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/canvas"
)

// A button in the bottom right corner, which is as large a share of any window.
func Example() {
	c := canvas.New()

	// Each frame, with the window's size and the pointer's place in pixels:
	c.Begin(3840, 2160)
	pointer := c.FromPixels(mgl32.Vec2{3600, 2050})
	button := canvas.Rect{X: c.Size().X() - 220, Y: canvas.Height - 60, W: 200, H: 40}
	c.Fill(button, canvas.Fade(canvas.RGB(0x000000), 0.6))
	c.Text(button.X+button.W/2, button.Y+8, "Ready", canvas.Style{Font: canvas.Bold, Align: canvas.Center})

	fmt.Println(c.Size(), button.Contains(pointer))
	// Output: [1280 720] true
}
