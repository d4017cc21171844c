package behave

import (
	"maps"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Parse loads a file of trees, and returns them by name. It is an error if any
// of the needed trees is not among them. The error lists every problem in the
// file, each as "name:LINE:COL: message".
func (l *Library[Agent]) Parse(name string, data []byte, needed ...string) (map[string]*Tree[Agent], error) {
	r := reader[Agent]{library: l}
	return r.read(r.Parse(name, data), needed)
}

// ReadFile loads the file at path, as [Library.Parse] does.
func (l *Library[Agent]) ReadFile(path string, needed ...string) (map[string]*Tree[Agent], error) {
	r := reader[Agent]{library: l}
	return r.read(r.ReadFile(path), needed)
}

// reader turns a YAML document into steps, and reports what it cannot use.
type reader[Agent any] struct {
	yamldoc.Report
	library *Library[Agent]
	written map[string]yamldoc.Pair // the file's trees
	done    map[string]*step[Agent]
	path    []string // the trees being read, outermost first
	known   []string // every word that a step may use
}

func (r *reader[Agent]) read(root *yamldoc.Node, needed []string) (map[string]*Tree[Agent], error) {
	names, ok := r.declare(root)
	if !ok {
		return nil, r.Err()
	}
	for _, name := range needed {
		if !slices.Contains(names, name) {
			r.Errorf(root.Pos, "the game needs a tree named %q, and the file has none", name)
		}
	}
	trees := make(map[string]*Tree[Agent], len(names))
	for _, pair := range root.Pairs {
		if name := pair.Key.Text; slices.Contains(names, name) {
			trees[name] = layOut(&r.Report, r.tree(name, pair.Key.Pos))
		} else {
			r.step(pair.Value) // for the mistakes in it
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return trees, nil
}

// declare returns the names of the file's trees, and whether it is worth reading them.
func (r *reader[Agent]) declare(root *yamldoc.Node) (names []string, ok bool) {
	switch {
	case root == nil:
		return nil, false
	case len(root.Pairs) == 0:
		r.Expected(root, `trees by name, as in "guard: {sequence: [...]}"`)
		return nil, false
	case len(root.Pairs) > MaxTrees:
		r.Errorf(root.Pairs[MaxTrees].Key.Pos, "the file has %d trees; the limit is %d", len(root.Pairs), MaxTrees)
		return nil, false
	}
	r.written, r.done = map[string]yamldoc.Pair{}, map[string]*step[Agent]{}
	for _, pair := range root.Pairs {
		if problem := r.library.nameProblem(pair.Key.Text); problem != "" {
			r.Errorf(pair.Key.Pos, "a tree cannot be named %s: %s", yamldoc.Quote(pair.Key.Text), problem)
			continue
		}
		r.written[pair.Key.Text] = pair
		names = append(names, pair.Key.Text)
	}
	r.known = slices.Concat(slices.Sorted(maps.Keys(r.library.leaves)), names, bodies)
	for _, modifier := range modifiers {
		r.known = append(r.known, modifier.name)
	}
	return names, true
}

// tree returns the steps of a named tree, reading it on first use.
func (r *reader[Agent]) tree(name string, usedAt yamldoc.Pos) *step[Agent] {
	if start := slices.Index(r.path, name); start >= 0 {
		r.Errorf(usedAt, "trees use each other: %s -> %s", strings.Join(r.path[start:], " -> "), name)
		return r.placeholder()
	}
	if r.done[name] == nil {
		r.path = append(r.path, name)
		r.done[name] = newStep(opTree, name, r.written[name].Key.Pos, r.step(r.written[name].Value))
		r.path = r.path[:len(r.path)-1]
	}
	return r.done[name]
}

// placeholder stands for a step that was reported, and causes no further errors.
func (r *reader[Agent]) placeholder() *step[Agent] { return &step[Agent]{op: opCondition} }

func (r *reader[Agent]) step(n *yamldoc.Node) *step[Agent] { return r.stepOrCondition(n, false) }

// stepOrCondition reads a step, which must be free of effects if it is asked as a condition.
func (r *reader[Agent]) stepOrCondition(n *yamldoc.Node, asked bool) *step[Agent] {
	var s *step[Agent]
	switch {
	case n.Is(yamldoc.List):
		return r.group(opSequence, "sequence", n.Pos, n, asked)
	case n.Is(yamldoc.Scalar):
		s = r.body(n, nil)
	case len(n.Pairs) > 0:
		s = r.mapping(n)
	case asked:
		r.Errorf(n.Pos, "expected a condition, found nothing")
		return r.placeholder()
	default:
		r.Errorf(n.Pos, "expected a step, found nothing")
		return r.placeholder()
	}
	if !asked || s.effect == nil {
		return s
	}
	switch {
	case s.effect != s:
		r.Errorf(n.Pos, "expected a condition, but this holds %q (line %d), which is not one", s.effect.name, s.effect.pos.Line)
	case s.op == opAction:
		r.Errorf(s.pos, "expected a condition, but %q is an action", s.name)
	default:
		r.Errorf(s.pos, "a condition cannot have %q; put that on the step", s.name)
	}
	return r.placeholder()
}

// mapping reads one key that says what to do, and any modifiers beside it.
func (r *reader[Agent]) mapping(n *yamldoc.Node) *step[Agent] {
	s := r.placeholder()
	var bodyKey *yamldoc.Node
	misspelt := false
	for _, pair := range n.Pairs {
		if isModifier(pair.Key.Text) {
			continue
		}
		switch body := r.body(pair.Key, pair.Value); {
		case !r.knows(pair.Key.Text):
			misspelt = true
		case bodyKey != nil:
			r.Errorf(pair.Key.Pos, "a step does one thing, and this one has %q already; make %q another item of a list",
				bodyKey.Text, pair.Key.Text)
		default:
			s, bodyKey = body, pair.Key
		}
	}
	if bodyKey == nil && !misspelt {
		r.Errorf(n.Pos, `%q needs a step to apply to; add "do" beside it`, n.Pairs[0].Key.Text)
	}
	for _, modifier := range modifiers {
		if value := n.Get(modifier.name); value != nil {
			s = r.modify(s, modifier, value)
		}
	}
	return s
}

func (r *reader[Agent]) knows(name string) bool {
	_, isLeaf := r.library.leaves[name]
	_, isTree := r.written[name]
	return isLeaf || isTree || isKeyword(name)
}

// body reads what a step does. value is nil where the word stands alone.
func (r *reader[Agent]) body(word, value *yamldoc.Node) *step[Agent] {
	name := word.Text
	args := &Args{report: &r.Report, leaf: name, pos: word.Pos, written: value, errorsBefore: r.ErrorCount()}
	groupOp, isGroup := groups[name]
	registered, isLeaf := r.library.leaves[name]
	switch {
	case !r.knows(name):
		r.Unknown(word.Pos, "action, condition, tree or keyword", name, r.known)
		return r.placeholder()
	case isLeaf:
		return registered.build(args)
	case name == "wait":
		return leaf[Agent]{action: buildWait[Agent]}.build(args)
	case !isKeyword(name):
		args.reportUnread()
		return r.tree(name, word.Pos)
	case value == nil:
		r.Errorf(word.Pos, "%q needs a colon and a value", name)
		return r.placeholder()
	case isGroup:
		return r.group(groupOp, name, word.Pos, value, name == "all" || name == "any")
	case name == "not":
		return newStep(opNot, name, word.Pos, r.stepOrCondition(value, true))
	}
	return r.step(value)
}

func (l leaf[Agent]) build(args *Args) *step[Agent] {
	defer args.reportUnread()
	if l.condition != nil {
		s := newStep[Agent](opCondition, args.leaf, args.pos)
		s.condition = l.condition(args)
		return s
	}
	s := newStep[Agent](opAction, args.leaf, args.pos)
	s.action = l.action(args)
	return s
}

func (r *reader[Agent]) group(op op, name string, pos yamldoc.Pos, list *yamldoc.Node, asked bool) *step[Agent] {
	switch {
	case list.Is(yamldoc.Scalar) || list.Is(yamldoc.Map):
		r.Expected(list, `a list, with "- " before each item`)
	case len(list.Items) == 0:
		r.Errorf(pos, "this %s is empty", name)
	}
	children := make([]*step[Agent], len(list.Items))
	for i, item := range list.Items {
		children[i] = r.stepOrCondition(item, asked)
	}
	return newStep(op, name, pos, children...)
}

func (r *reader[Agent]) modify(body *step[Agent], modifier keyword, value *yamldoc.Node) *step[Agent] {
	if modifier.op == opIf || modifier.op == opWhile {
		return newStep(modifier.op, modifier.name, value.Pos, r.stepOrCondition(value, true), body)
	}
	s := newStep(modifier.op, modifier.name, value.Pos, body)
	switch modifier.op {
	case opResult:
		index, _ := r.OneOf(value, "result", Failure.String(), Success.String())
		s.result = Status(index)
	case opChance:
		if s.chance, _ = r.Float(value); s.chance < 0 || s.chance > 1 {
			r.Errorf(value.Pos, "%s is out of range: a chance is from 0 to 1", value.Text)
		}
	default:
		s.duration, _ = readDuration(&r.Report, value)
	}
	return s
}
