package yamldoc

import (
	"slices"
	"time"
)

// Expected reports that n is not what it should be, as in "expected a list, found ...".
func (r *Report) Expected(n *Node, what string) {
	if n != nil {
		r.Errorf(n.Pos, "expected %s, found %s", what, n.Describe())
	}
}

// Map returns a mapping's entries. Null counts as an empty mapping.
func (r *Report) Map(n *Node) []Pair {
	if n.Is(Map) {
		return n.Pairs
	}
	if !n.IsNull() {
		r.Expected(n, "a mapping (name: value)")
	}
	return nil
}

// List returns a list's items. Null counts as an empty list.
func (r *Report) List(n *Node) []*Node {
	if n.Is(List) {
		return n.Items
	}
	if !n.IsNull() {
		r.Expected(n, "a list")
	}
	return nil
}

// Fields returns the values of a mapping with a fixed set of keys, and reports
// any other key. An absent key has a nil value.
func (r *Report) Fields(n *Node, keys ...string) map[string]*Node {
	fields := map[string]*Node{}
	for _, pair := range r.Map(n) {
		if slices.Contains(keys, pair.Key.Text) {
			fields[pair.Key.Text] = pair.Value
		} else {
			r.Unknown(pair.Key.Pos, "key", pair.Key.Text, keys)
		}
	}
	return fields
}

// Require reports each of keys that the mapping n lacks, and whether it has them all.
func (r *Report) Require(n *Node, keys ...string) bool {
	if !n.Is(Map) && !n.Is(Null) {
		return false
	}
	complete := true
	for _, key := range keys {
		if n.Get(key) == nil {
			r.Errorf(n.Pos, "the key %q is missing", key)
			complete = false
		}
	}
	return complete
}

// String returns a scalar's text. Like the other scalar accessors it returns
// false if n is nil or wrong, and reports the latter.
func (r *Report) String(n *Node) (string, bool) {
	if n.Is(Scalar) {
		return n.Text, true
	}
	r.Expected(n, "text")
	return "", false
}

// OneOf returns the index of a scalar among choices. Messages call it what.
func (r *Report) OneOf(n *Node, what string, choices ...string) (int, bool) {
	if !n.Is(Scalar) {
		r.Expected(n, Alternatives(choices))
		return 0, false
	}
	index := slices.Index(choices, n.Text)
	if index < 0 {
		r.Unknown(n.Pos, what, n.Text, choices)
		return 0, false
	}
	return index, true
}

// Bool returns a scalar as [Node.Bool] reads it.
func (r *Report) Bool(n *Node) (bool, bool) {
	value, err := n.Bool()
	return value, r.accept(n, err)
}

// Int returns a whole number from low to high.
func (r *Report) Int(n *Node, low, high int64) (int64, bool) {
	value, err := n.Int(low, high)
	return value, r.accept(n, err)
}

// Float returns a finite number that a float32 can hold.
func (r *Report) Float(n *Node) (float64, bool) {
	value, err := n.Float()
	return value, r.accept(n, err)
}

// Duration returns a length of time as [Node.Duration] reads it.
func (r *Report) Duration(n *Node) (time.Duration, bool) {
	value, err := n.Duration()
	return value, r.accept(n, err)
}

// Floats fills out from a list of exactly len(out) numbers, such as a vector.
func (r *Report) Floats(n *Node, out []float32) bool {
	if n == nil {
		return false
	}
	if n.Kind != List || len(n.Items) != len(out) {
		r.Errorf(n.Pos, "expected a list of %d numbers", len(out))
		return false
	}
	sound := true
	for i, item := range n.Items {
		value, ok := r.Float(item)
		out[i] = float32(value)
		sound = sound && ok
	}
	return sound
}

func (r *Report) accept(n *Node, err error) bool {
	if n != nil && err != nil {
		r.Errorf(n.Pos, "%v", err)
	}
	return err == nil
}
