package console

import (
	"cmp"
	"fmt"
	"io"
	"slices"
)

// bufferLane is the lane of queued lines. Those of keys start with "key ".
const bufferLane = "buffer"

var (
	errFull     = fmt.Errorf("the console already has the limit of %d unfinished lines", MaxQueued)
	errLongLine = fmt.Errorf("the line is longer than the limit of %d KiB", MaxLineBytes>>10)
)

// Queue adds a line to the command buffer, for [Console.Update] to run after
// those before it. Any goroutine may call it. It fails only past a limit.
func (c *Console) Queue(line string) error { return c.QueueTo(nil, line) }

// QueueTo is like [Console.Queue], but what the line prints goes to out, such
// as a remote administrator. It is written on the owner's goroutine.
func (c *Console) QueueTo(out io.Writer, line string) error { return c.QueueThen(out, line, nil) }

// QueueThen is like [Console.QueueTo], and calls done on the owner's goroutine once the line has ended, with whether it had no mistake.
func (c *Console) QueueThen(out io.Writer, line string, done func(ok bool)) error {
	if len(line) > MaxLineBytes {
		return errLongLine
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.unfinished >= MaxQueued {
		return errFull
	}
	c.unfinished++
	c.queued = append(c.queued, &script{frames: []frame{{text: line}}, out: cmp.Or(out, c.config.Out), lane: bufferLane, done: done})
	return nil
}

// Update runs the lines queued so far, and those whose wait is over. Call it
// once a frame or tick. With nothing to run it allocates nothing.
func (c *Console) Update() {
	if c.current != nil {
		return
	}
	c.mutex.Lock()
	c.waiting, c.queued = append(c.waiting, c.queued...), nil
	c.mutex.Unlock()

	var busy []string // lanes
	// Commands may add to c.waiting meanwhile; those are for the next update.
	for _, s := range c.waiting {
		if slices.Contains(busy, s.lane) {
			continue
		}
		s.sleep = max(s.sleep-1, 0)
		if c.advance(s) {
			c.count(-1)
			if s.done != nil {
				s.done(!s.failed)
			}
		} else if s.lane != "" {
			busy = append(busy, s.lane)
		}
	}
	c.waiting = slices.DeleteFunc(c.waiting, func(s *script) bool { return len(s.frames) == 0 })
}

// count changes and returns the number of unfinished lines.
func (c *Console) count(change int) int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.unfinished += change
	return c.unfinished
}

// Exec runs a line at once, ahead of the buffer, and reports whether it had no
// mistake. Mistakes are printed. What follows a wait runs in later updates.
//
// Called by a command, the line counts as part of that command's own.
func (c *Console) Exec(line string) bool {
	s := c.newScript("")
	if len(line) > MaxLineBytes {
		s.fail(errLongLine)
	} else {
		c.start(s, frame{text: line})
	}
	return !s.failed
}

func (c *Console) newScript(lane string) *script {
	s := &script{out: c.config.Out, lane: lane, caller: c.current}
	if c.current != nil {
		s.out, s.origin = c.current.out, c.current.origin
	}
	return s
}

// start runs a new script as far as it can go now, and leaves the rest to Update.
func (c *Console) start(s *script, first frame) {
	if s.caller != nil && len(s.caller.frames) == 0 { // it was stopped as a runaway
		s.failed = true
		return
	}
	if err := s.push(first); err != nil {
		s.fail(err)
		return
	}
	follows := s.lane != "" && slices.ContainsFunc(c.waiting, func(earlier *script) bool {
		return earlier.lane == s.lane && len(earlier.frames) > 0
	})
	if !follows && c.advance(s) {
		return
	}
	if s.caller = nil; c.count(0) >= MaxQueued {
		s.fail(errFull)
		return
	}
	c.count(1)
	c.waiting = append(c.waiting, s)
}
