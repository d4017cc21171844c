package behave

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Args are the arguments written at one use of a leaf. Reading one declares it:
//
//	reach := args.Float("reach").Between(0, 2000).Or(500)
//	class := behave.OneOf(args, "class", classes, world.KindName).Required()
//
// Any that the leaf does not read is an error. The first that it reads may be
// written without its name, as in "healthBelow: 0.4".
//
// A wrong or missing argument fails the load, and meanwhile reads as a value
// within its bounds or choices, so the code that reads it need not check. Args
// are valid only until that code returns.
type Args struct {
	report       *yamldoc.Report
	leaf         string
	pos          yamldoc.Pos
	written      *yamldoc.Node
	names        []string // read so far
	errorsBefore int
}

// Arg is an argument that still needs [Arg.Or] or [Arg.Required].
type Arg[T any] struct {
	args  *Args
	name  string
	node  *yamldoc.Node // nil if left out
	value T
	sound bool
}

// Or returns the argument, or fallback where it is left out.
func (a Arg[T]) Or(fallback T) T {
	if a.node == nil {
		return fallback
	}
	return a.value
}

// Required returns the argument, and makes it an error to leave it out.
func (a Arg[T]) Required() T {
	if a.node == nil {
		a.args.report.Errorf(a.args.pos, "%s needs the argument %q", a.args.leaf, a.name)
	}
	return a.value
}

// Number is an [Arg] that can be bounded.
type Number[T cmp.Ordered] struct{ Arg[T] }

// Between makes a value below low or above high an error.
func (n Number[T]) Between(low, high T) Arg[T] {
	if n.sound && (n.value < low || n.value > high) {
		n.args.report.Errorf(n.node.Pos, "%v is out of range: %s must be from %v to %v", n.value, n.name, low, high)
	}
	n.value = min(max(n.value, low), high)
	return n.Arg
}

// Float reads a number.
func (a *Args) Float(name string) Number[float32] {
	return Number[float32]{read(a, name, func(n *yamldoc.Node) (float32, bool) {
		value, ok := a.report.Float(n)
		return float32(value), ok
	})}
}

// Int reads a whole number that fits 32 bits.
func (a *Args) Int(name string) Number[int] {
	return Number[int]{read(a, name, func(n *yamldoc.Node) (int, bool) {
		value, ok := a.report.Int(n, math.MinInt32, math.MaxInt32)
		return int(value), ok
	})}
}

// Duration reads a length of time, such as 1.5s, that is not negative.
func (a *Args) Duration(name string) Number[ecs.Duration] {
	return Number[ecs.Duration]{read(a, name, func(n *yamldoc.Node) (ecs.Duration, bool) {
		return readDuration(a.report, n)
	})}
}

// Bool reads true or false.
func (a *Args) Bool(name string) Arg[bool] { return read(a, name, a.report.Bool) }

// Text reads any text.
func (a *Args) Text(name string) Arg[string] { return read(a, name, a.report.String) }

// Choice reads one of some words.
func (a *Args) Choice(name string, words ...string) Arg[string] {
	return OneOf(a, name, words, func(word string) string { return word })
}

// OneOf reads the name of one of the game's own values, such as a kind or a
// value of an enum.
func OneOf[T any](a *Args, name string, values []T, nameOf func(T) string) Arg[T] {
	return read(a, name, chooser(a, name, values, nameOf))
}

// ListOf reads a list of what [OneOf] reads. A single name is a list of one.
func ListOf[T any](a *Args, name string, values []T, nameOf func(T) string) Arg[[]T] {
	choose := chooser(a, name, values, nameOf)
	return read(a, name, func(n *yamldoc.Node) (list []T, ok bool) {
		items := []*yamldoc.Node{n}
		if n.Is(yamldoc.List) {
			if len(n.Items) > 0 {
				items = n.Items
			} else {
				a.report.Errorf(n.Pos, "this list is empty; %s needs at least one name", name)
				items[0] = nil
			}
		}
		for _, item := range items {
			value, _ := choose(item)
			list = append(list, value)
		}
		return list, true
	})
}

func chooser[T any](a *Args, what string, values []T, nameOf func(T) string) func(*yamldoc.Node) (T, bool) {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = nameOf(value)
	}
	return func(n *yamldoc.Node) (value T, ok bool) {
		index, ok := a.report.OneOf(n, what, names...)
		if index < len(values) {
			value = values[index]
		}
		return value, ok
	}
}

// Errorf fails the load for a reason of the leaf's own, pointing at the named
// argument. It says nothing where an argument is already known to be wrong.
func (a *Args) Errorf(name, format string, values ...any) {
	if a.report.ErrorCount() > a.errorsBefore {
		return
	}
	pos := a.pos
	if n := a.find(name); n != nil {
		pos = n.Pos
	}
	a.report.Errorf(pos, "%s: %s", a.leaf, fmt.Sprintf(format, values...))
}

func read[T any](a *Args, name string, parse func(*yamldoc.Node) (T, bool)) Arg[T] {
	if !slices.Contains(a.names, name) {
		a.names = append(a.names, name)
	}
	arg := Arg[T]{args: a, name: name, node: a.find(name)}
	arg.value, arg.sound = parse(arg.node)
	return arg
}

func (a *Args) find(name string) *yamldoc.Node {
	if !a.written.IsNull() && !a.written.Is(yamldoc.Map) && slices.Index(a.names, name) == 0 {
		return a.written
	}
	return a.written.Get(name)
}

// reportUnread reports whatever was written and not read.
func (a *Args) reportUnread() {
	switch {
	case a.written.IsNull():
	case len(a.names) == 0 && (!a.written.Is(yamldoc.Map) || len(a.written.Pairs) > 0):
		a.report.Errorf(a.written.Pos, "%s takes no arguments", a.leaf)
	default:
		for _, pair := range a.written.Pairs {
			if !slices.Contains(a.names, pair.Key.Text) {
				a.report.Unknown(pair.Key.Pos, "argument of "+a.leaf, pair.Key.Text, a.names)
			}
		}
	}
}

func readDuration(report *yamldoc.Report, n *yamldoc.Node) (ecs.Duration, bool) {
	value, ok := report.Duration(n)
	if value < 0 {
		report.Errorf(n.Pos, "%s is negative; a duration here is 0 or more", n.Text)
		return 0, false
	}
	return ecs.Duration(value.Milliseconds()), ok
}
