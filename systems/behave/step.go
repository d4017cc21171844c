package behave

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// op is what a step does. Its number is part of a tree's stamp, so renumbering
// makes saved agents start afresh.
type op uint8

const (
	opCondition op = iota
	opAction
	opTree
	opSequence
	opSelector
	opPriorities
	opNot
	opResult
	opIf // its children are the condition and the body, as are opWhile's
	opWhile
	opCooldown
	opRetry
	opChance
	opTimeLimit
)

// step is a part of a tree as written. All uses of a named tree share its steps.
type step[Agent any] struct {
	op       op
	name     string // the keyword, leaf or tree
	pos      yamldoc.Pos
	children []*step[Agent]
	// effect is the first step in this one that a condition may not hold.
	effect *step[Agent]

	condition Condition[Agent]
	action    Action[Agent]
	duration  ecs.Duration
	chance    float64
	result    Status
}

type keyword struct {
	name string
	op   op
}

// groups take a list of steps.
var groups = map[string]op{
	"sequence": opSequence, "selector": opSelector, "priorities": opPriorities,
	"all": opSequence, "any": opSelector,
}

// modifiers stand beside what a step does. They wrap it in this order,
// innermost first, however they are written.
var modifiers = []keyword{
	{"timeLimit", opTimeLimit}, {"chance", opChance}, {"retry", opRetry}, {"cooldown", opCooldown},
	{"while", opWhile}, {"if", opIf}, {"result", opResult},
}

// bodies are the keywords that say what a step does.
var bodies = []string{"do", "not", "wait", "sequence", "selector", "priorities", "all", "any"}

func isModifier(name string) bool {
	return slices.ContainsFunc(modifiers, func(k keyword) bool { return k.name == name })
}

func isKeyword(name string) bool { return isModifier(name) || slices.Contains(bodies, name) }

func newStep[Agent any](op op, name string, pos yamldoc.Pos, children ...*step[Agent]) *step[Agent] {
	s := &step[Agent]{op: op, name: name, pos: pos, children: children}
	switch op {
	case opAction, opCooldown, opRetry, opChance, opTimeLimit:
		s.effect = s
	default:
		if i := slices.IndexFunc(children, func(child *step[Agent]) bool { return child.effect != nil }); i >= 0 {
			s.effect = children[i].effect
		}
	}
	return s
}

func buildWait[Agent any](args *Args) Action[Agent] {
	length := args.Duration("for").Required()
	return func(_ Agent, tick Tick) Status {
		if tick.Elapsed < length {
			return Running
		}
		return Success
	}
}
