package yamldoc

import "fmt"

// Pos is a place in a file. Line and Col count from 1, Col in characters.
type Pos struct {
	File      string
	Line, Col int
}

// String returns FILE:LINE:COL, or FILE alone where there is no line.
func (p Pos) String() string {
	if p.Line == 0 {
		return Printable(p.File)
	}
	return fmt.Sprintf("%s:%d:%d", Printable(p.File), p.Line, p.Col)
}

// Kind is the shape of a [Node].
type Kind uint8

// The shapes of a node.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is one YAML value. Aliases share their anchor's node, so treat it as read-only.
type Node struct {
	Kind   Kind
	Pos    Pos
	Text   string  // of a Scalar, or the spelling of a Null
	Quoted bool    // the Scalar was written in quotes or as a block
	Items  []*Node // of a List
	Pairs  []Pair  // of a Map, in file order, with distinct keys
	// Bracketed says that a List or Map was written in [] or {}.
	Bracketed bool
}

// Pair is one entry of a mapping. Key is always a Scalar.
type Pair struct {
	Key, Value *Node
}

// IsNull reports whether n is absent, empty or an explicit null.
func (n *Node) IsNull() bool { return n == nil || n.Kind == Null }

// Is reports whether n is present and has the given shape.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns the value of a mapping's key, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	for _, pair := range n.Pairs {
		if pair.Key.Text == key {
			return pair.Value
		}
	}
	return nil
}

// Describe names n for a message such as "expected a number, found ...".
func (n *Node) Describe() string {
	switch {
	case n.IsNull():
		return "nothing"
	case n.Kind == List:
		return "a list"
	case n.Kind == Map:
		return "a mapping"
	}
	return Quote(n.Text)
}
