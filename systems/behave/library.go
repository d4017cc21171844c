package behave

import (
	"fmt"
	"math/rand/v2"
	"regexp"

	"github.com/chitin-ecs/chitin/ecs"
)

// Status is how a step stands after a tick.
type Status uint8

// The results of a step.
const (
	Failure Status = iota
	Success
	Running
)

func (s Status) String() string {
	switch s {
	case Success:
		return "success"
	case Running:
		return "running"
	}
	return "failure"
}

// Tick is what an action is told each time it runs.
type Tick struct {
	Now  ecs.Time
	Rand *rand.Rand
	// First is false only if the previous tick left this very step running. An
	// interrupted action is not told so: it is First when it next runs.
	First bool
	// Elapsed is the time since the action was First.
	Elapsed ecs.Duration
}

// Condition asks about an agent, and changes nothing.
type Condition[Agent any] = func(Agent) bool

// Action does one tick of work. Whatever it must remember belongs in the agent:
// every agent shares the function.
type Action[Agent any] = func(Agent, Tick) Status

// Library holds the conditions and actions that trees may name. The zero value
// is ready to use. Registering panics on a name that is taken, is a keyword of
// the YAML, or is not a letter followed by letters, digits, _ and -.
type Library[Agent any] struct {
	leaves map[string]leaf[Agent]
}

// leaf has exactly one of its functions.
type leaf[Agent any] struct {
	condition func(*Args) Condition[Agent]
	action    func(*Args) Action[Agent]
}

// Condition registers a condition that takes no arguments.
func (l *Library[Agent]) Condition(name string, condition Condition[Agent]) {
	l.ConditionWith(name, func(*Args) Condition[Agent] { return condition })
}

// Action registers an action that takes no arguments.
func (l *Library[Agent]) Action(name string, action Action[Agent]) {
	l.ActionWith(name, func(*Args) Action[Agent] { return action })
}

// ConditionWith registers a condition that takes arguments. Loading calls build
// for each place that names it, to read them and return the condition.
func (l *Library[Agent]) ConditionWith(name string, build func(*Args) Condition[Agent]) {
	l.add(name, leaf[Agent]{condition: build})
}

// ActionWith is like [Library.ConditionWith], for an action.
func (l *Library[Agent]) ActionWith(name string, build func(*Args) Action[Agent]) {
	l.add(name, leaf[Agent]{action: build})
}

func (l *Library[Agent]) add(name string, added leaf[Agent]) {
	if problem := l.nameProblem(name); problem != "" {
		panic(fmt.Sprintf("behave: cannot register %q: %s", name, problem))
	}
	if l.leaves == nil {
		l.leaves = map[string]leaf[Agent]{}
	}
	l.leaves[name] = added
}

var namePattern = regexp.MustCompile(`^\pL[\pL\d_-]{0,63}$`)

// nameProblem says why a new leaf or tree cannot have a name, or returns "".
func (l *Library[Agent]) nameProblem(name string) string {
	switch taken := l.leaves[name]; {
	case isKeyword(name):
		return "it is a keyword"
	case taken.condition != nil:
		return "a condition has that name"
	case taken.action != nil:
		return "an action has that name"
	case !namePattern.MatchString(name):
		return "a name is a letter, then up to 63 letters, digits, _ and -"
	}
	return ""
}
