// Package look reads the values that model and particle files share.
package look

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Largest bounds every length and rate, so that their products stay finite.
const Largest = 1e6

// Fields is a mapping's values by key.
type Fields = map[string]*yamldoc.Node

// Reader is a report with accessors that return a fallback for what is absent or wrong.
type Reader struct{ yamldoc.Report }

// Number reads a number from low to high.
func (r *Reader) Number(n *yamldoc.Node, low, high, fallback float32) float32 {
	value, ok := r.Float(n)
	if !ok {
		return fallback
	}
	if float32(value) < low || float32(value) > high {
		r.Errorf(n.Pos, "expected a number from %v to %v, found %s", low, high, n.Describe())
		return fallback
	}
	return float32(value)
}

// Signed reads a number of either sign, or gives zero.
func (r *Reader) Signed(n *yamldoc.Node) float32 { return r.Number(n, -Largest, Largest, 0) }

// Positive reads a number above zero.
func (r *Reader) Positive(n *yamldoc.Node, fallback float32) float32 {
	return r.Number(n, 1.0/Largest, Largest, fallback)
}

// Count reads a whole number from low to high.
func (r *Reader) Count(n *yamldoc.Node, low, high, fallback int) int {
	if value, ok := r.Int(n, int64(low), int64(high)); ok {
		return int(value)
	}
	return fallback
}

// Tuple fills out from a list of as many numbers, each at least low. Messages
// show form, such as "[radius, height]".
func (r *Reader) Tuple(n *yamldoc.Node, form string, low float32, out []float32) {
	if n == nil {
		return
	}
	if !n.Is(yamldoc.List) || len(n.Items) != len(out) {
		r.Expected(n, form)
		return
	}
	for i, item := range n.Items {
		out[i] = r.Number(item, low, Largest, out[i])
	}
}

// Each is like Tuple, but also takes one number for all.
func (r *Reader) Each(n *yamldoc.Node, form string, low float32, out []float32) {
	if !n.Is(yamldoc.Scalar) {
		r.Tuple(n, "a number or "+form, low, out)
		return
	}
	value := r.Number(n, low, Largest, out[0])
	for i := range out {
		out[i] = value
	}
}

// Vector reads [x, y, z], or gives zero.
func (r *Reader) Vector(n *yamldoc.Node) (v mgl32.Vec3) {
	r.Tuple(n, "[x, y, z]", -Largest, v[:])
	return v
}

// Seconds reads a time above zero, such as 250ms.
func (r *Reader) Seconds(n *yamldoc.Node, fallback float32) float32 {
	d, ok := r.Duration(n)
	if !ok {
		return fallback
	}
	if d <= 0 {
		r.Expected(n, "a time above 0")
		return fallback
	}
	return float32(d.Seconds())
}

// Color reads "#rrggbb", or red, green and blue from 0 to 1.
func (r *Reader) Color(n *yamldoc.Node, fallback mgl32.Vec3) (c mgl32.Vec3) {
	if n == nil {
		return fallback
	}
	if n.Is(yamldoc.List) && len(n.Items) == len(c) {
		for i, item := range n.Items {
			c[i] = r.Number(item, 0, 1, 0)
		}
		return c
	}
	return r.HexColor(n, fallback)
}

// OneOrMore returns a list's items, or a lone value as a list of one.
func OneOrMore(n *yamldoc.Node) []*yamldoc.Node {
	switch {
	case n == nil:
		return nil
	case n.Is(yamldoc.List):
		return n.Items
	}
	return []*yamldoc.Node{n}
}
