package behave

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Tree is one named tree, with every tree that it uses.
type Tree[Agent any] struct {
	// nodes is in preorder, so the index of the running action alone tells
	// every step above it where to resume.
	nodes []node[Agent]
	// stamp marks this tree's memories. It follows names and shape but not
	// values, so that tuning a number leaves agents where they were.
	stamp int64
}

// node is one use of a step. Its first child follows it.
type node[Agent any] struct {
	*step[Agent]
	end  int // the index after its last descendant
	slot int // of its timer in a Memory
}

type layout[Agent any] struct {
	nodes      []node[Agent]
	delaySlots map[*step[Agent]]int // of cooldowns and retries, which all uses of a step share
	mostLimits int                  // time limits inside each other
}

func layOut[Agent any](report *yamldoc.Report, root *step[Agent]) *Tree[Agent] {
	l := layout[Agent]{delaySlots: map[*step[Agent]]int{}}
	if !l.add(root, 0) {
		report.Errorf(root.pos, "with the trees that it uses, %q has more than the limit of %d steps", root.name, MaxSteps)
	} else if timers := len(l.delaySlots) + l.mostLimits; timers > MaxTimers {
		report.Errorf(root.pos, "with the trees that it uses, %q has %d cooldowns, retries and nested time limits; the limit is %d",
			root.name, timers, MaxTimers)
	}
	hash := fnv.New64a()
	var record []byte
	for _, n := range l.nodes {
		record = binary.AppendUvarint(append(record[:0], byte(n.op)), uint64(n.end))
		_, _ = hash.Write(append(record, n.name...)) // a hash never fails
	}
	return &Tree[Agent]{nodes: l.nodes, stamp: int64(hash.Sum64()) &^ runningMask}
}

// add appends s, which is inside that many time limits, and reports whether it fitted.
func (l *layout[Agent]) add(s *step[Agent], limits int) bool {
	index := len(l.nodes)
	if index == MaxSteps {
		return false
	}
	n := node[Agent]{step: s}
	switch s.op {
	case opTimeLimit:
		n.slot = firstTimer + limits
		limits++
		l.mostLimits = max(l.mostLimits, limits)
	case opCooldown, opRetry:
		if _, seen := l.delaySlots[s]; !seen {
			l.delaySlots[s] = MemoryLen - 1 - len(l.delaySlots)
		}
		n.slot = l.delaySlots[s]
	}
	l.nodes = append(l.nodes, n)
	for _, child := range s.children {
		if !l.add(child, limits) {
			return false
		}
	}
	l.nodes[index].end = len(l.nodes)
	return true
}
