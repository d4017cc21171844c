package behave

import (
	"fmt"
	"strings"
)

// MemoryLen is the length of a [Memory].
const MemoryLen = 32

// Memory is all that a tree remembers of one agent between ticks. The zero
// value starts afresh, and so does a memory left by a tree of another name or
// shape. No content is unsafe to run.
//
// To save it with the world, give a component the state
// {type: list, of: int64, capacity: 32}, and use that in place:
//
//	memory := (*behave.Memory)(bot.Mind.Resize(behave.MemoryLen))
type Memory [MemoryLen]int64

// The layout of a Memory. Time limits count up from firstTimer by their
// nesting; cooldowns and retries count down from the end.
const (
	headSlot  = iota // the tree's stamp, plus 1 + the index of the running action
	sinceSlot        // when that action started
	firstTimer

	runningMask = 1<<16 - 1 // the part of the head that is not the stamp
	noAction    = -1
)

// runningIn returns the index of the action that memory has running, or noAction.
func (t *Tree[Agent]) runningIn(memory *Memory) int {
	index := int(memory[headSlot]&runningMask) - 1
	if t.owns(memory) && index >= 0 && index < len(t.nodes) && t.nodes[index].op == opAction {
		return index
	}
	return noAction
}

func (t *Tree[Agent]) owns(memory *Memory) bool { return memory[headSlot]&^runningMask == t.stamp }

// Activity describes a running action.
type Activity struct {
	Action string
	Trees  []string // the named trees that lead to it, outermost first
	Source string   // where it is written, as FILE:LINE:COL
}

// String returns text such as "human > shop > buy (bots.yaml:12:7)", or "idle".
func (a Activity) String() string {
	if a.Action == "" {
		return "idle"
	}
	return fmt.Sprintf("%s > %s (%s)", strings.Join(a.Trees, " > "), a.Action, a.Source)
}

// Running returns the action that the last tick left running, or the zero
// Activity. It is for debugging, and allocates.
func (t *Tree[Agent]) Running(memory *Memory) Activity {
	index := t.runningIn(memory)
	if index == noAction {
		return Activity{}
	}
	activity := Activity{Action: t.nodes[index].name, Source: t.nodes[index].pos.String()}
	for _, n := range t.nodes[:index] {
		if n.op == opTree && index < n.end {
			activity.Trees = append(activity.Trees, n.name)
		}
	}
	return activity
}
