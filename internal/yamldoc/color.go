package yamldoc

import (
	"encoding/hex"
	"strings"
)

// HexColor reads "#rrggbb" as red, green and blue from 0 to 1. Its message also
// offers the list form, which callers try first.
func (r *Report) HexColor(n *Node, fallback [3]float32) (c [3]float32) {
	digits, marked := strings.CutPrefix(n.Text, "#")
	rgb, err := hex.DecodeString(digits)
	if !marked || err != nil || len(rgb) != len(c) {
		r.Expected(n, `a colour such as [1, 0.5, 0] or "#ff8000", with the quotes`)
		return fallback
	}
	for i, value := range rgb {
		c[i] = float32(value) / 255
	}
	return c
}
