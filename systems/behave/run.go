package behave

import (
	"math/rand/v2"

	"github.com/chitin-ecs/chitin/ecs"
)

// Run runs one tick for an agent: from the root until an action is left running
// or the root has a result. After a result, the next tick starts over.
//
// What happens depends only on the arguments and on the leaves. random may be
// nil if neither a chance nor an action uses it.
func (t *Tree[Agent]) Run(agent Agent, memory *Memory, now ecs.Time, random *rand.Rand) Status {
	if !t.owns(memory) {
		*memory = Memory{}
	}
	r := run[Agent]{
		nodes: t.nodes, agent: agent, memory: memory, now: now, random: random,
		was: t.runningIn(memory), running: noAction,
	}
	status := r.visit(0)
	memory[headSlot] = t.stamp | int64(r.running+1)
	return status
}

// run is one tick of one agent.
type run[Agent any] struct {
	nodes        []node[Agent]
	agent        Agent
	memory       *Memory
	now          ecs.Time
	random       *rand.Rand
	was, running int // the action left running by the last tick, and by this one
}

func (r *run[Agent]) visit(index int) Status {
	n, child := &r.nodes[index], index+1
	resumed := index <= r.was && r.was < n.end
	switch n.op {
	case opCondition:
		return statusOf(n.condition(r.agent))
	case opAction:
		return r.act(index, resumed)
	case opSequence:
		return r.each(index, resumed, Success)
	case opSelector:
		return r.each(index, resumed, Failure)
	case opPriorities:
		return r.each(index, false, Failure)
	case opNot:
		return statusOf(r.visit(child) == Failure)
	case opResult:
		if r.visit(child) == Running {
			return Running
		}
		return n.result
	case opIf, opWhile:
		if (n.op == opWhile || !resumed) && r.visit(child) == Failure {
			return Failure
		}
		return r.visit(r.nodes[child].end)
	case opChance:
		if !resumed && r.random.Float64() >= n.chance {
			return Failure
		}
	case opCooldown, opRetry:
		return r.delay(index, resumed)
	case opTimeLimit:
		return r.limit(index, resumed)
	}
	return r.visit(child)
}

func statusOf(holds bool) Status {
	if holds {
		return Success
	}
	return Failure
}

// each visits a group's children for as long as they give the status goOn.
func (r *run[Agent]) each(index int, resumed bool, goOn Status) Status {
	for child := index + 1; child < r.nodes[index].end; child = r.nodes[child].end {
		if resumed && r.nodes[child].end <= r.was {
			continue
		}
		if status := r.visit(child); status != goOn {
			return status
		}
	}
	return goOn
}

func (r *run[Agent]) act(index int, resumed bool) Status {
	start := r.start(sinceSlot, resumed)
	status := r.nodes[index].action(r.agent, Tick{Now: r.now, Rand: r.random, First: !resumed, Elapsed: ecs.Duration(r.now - start)})
	if status != Running {
		return statusOf(status == Success)
	}
	r.running, r.memory[sinceSlot] = index, int64(start)
	return Running
}

func (r *run[Agent]) limit(index int, resumed bool) Status {
	n := &r.nodes[index]
	start := r.start(n.slot, resumed)
	if resumed && ecs.Duration(r.now-start) >= n.duration {
		return Failure
	}
	status := r.visit(index + 1)
	if status == Running {
		r.memory[n.slot] = int64(start)
	}
	return status
}

// start returns when a step began. Steps in different branches share a slot, so
// only the one that is left running may write it.
func (r *run[Agent]) start(slot int, resumed bool) ecs.Time {
	if start := ecs.Time(r.memory[slot]); resumed && start <= r.now && r.now-start >= 0 {
		return start
	}
	return r.now
}

// delay runs a cooldown or a retry, whose slot holds when it ends, or 0.
func (r *run[Agent]) delay(index int, resumed bool) Status {
	n := &r.nodes[index]
	until := r.memory[n.slot]
	// More than the whole delay is left only if the clock was set back or the delay shortened.
	left := ecs.Duration(until - int64(r.now))
	if !resumed && until != 0 && left > 0 && left <= n.duration {
		return Failure
	}
	status := r.visit(index + 1)
	if (status == Failure) == (n.op == opRetry) {
		r.memory[n.slot] = int64(r.now) + int64(n.duration)
	}
	return status
}
