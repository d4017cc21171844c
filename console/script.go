package console

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// origin is where a script came from, which decides what it may do.
type origin uint8

const (
	fromUser origin = iota // its changes are saved
	fromCommandLine
	fromAutoexec
	fromSavedConfig
)

// script is a line being run, with the aliases and files that it has entered.
type script struct {
	frames []frame
	out    io.Writer
	origin origin
	// lane, if not empty, makes the script follow earlier ones of that lane.
	lane string
	// caller is the script whose command ran this one, until this one first pauses.
	caller   *script
	expanded int // toward maxExpansion
	faults   int // toward maxMistakes
	sleep    int // updates to go
	// skipped is the settings of the saved config that this program does not know.
	skipped      int
	firstSkipped error
	failed       bool
	done         func(ok bool) // or nil
	// mistakes, if set, gathers errors in place of printing them.
	mistakes *[]error
}

// frame is a line, an alias or a file, part run.
type frame struct {
	name       string // of the alias or file
	isFile     bool
	line       int         // lines read so far
	statements []statement // left of the last line read
	text       string      // not yet read
}

// errRunaway ends a script, and all those that it is inside.
var errRunaway = errors.New("stopped")

func (s *script) push(f frame) error {
	root, depth := s, len(s.frames)
	for root.caller != nil {
		root = root.caller
		depth += len(root.frames)
	}
	root.expanded += len(f.text) + expansionCost
	switch {
	case depth > MaxDepth:
		return fmt.Errorf("%w: aliases and files nest more than %d deep%s", errRunaway, MaxDepth, s.loopTo(f))
	case root.expanded > maxExpansion:
		return fmt.Errorf("%w: one line ran more than %d MiB of aliases and files", errRunaway, maxExpansion>>20)
	}
	s.frames = append(s.frames, f)
	return nil
}

// loopTo names the loop that entering f closes, if there is one.
func (s *script) loopTo(f frame) string {
	path := f.name
	for _, outer := range slices.Backward(s.frames) {
		if path = outer.name + " -> " + path; f.name != "" && outer.name == f.name {
			return " (" + path + ")"
		}
	}
	return ""
}

// advance runs s until it ends or waits, and reports whether it ended.
func (c *Console) advance(s *script) bool {
	outer := c.current
	c.current = s
	defer func() { c.current, s.caller = outer, nil }()
	for len(s.frames) > 0 && s.sleep == 0 {
		var err error
		switch top := &s.frames[len(s.frames)-1]; {
		case len(top.statements) > 0:
			words := top.statements[0].words
			top.statements = top.statements[1:]
			err = c.dispatch(s, words)
		case top.text != "":
			var line string
			line, _, top.text = cutLine(top.text)
			top.line++
			top.statements, err = parseLine(line)
		default:
			s.frames = s.frames[:len(s.frames)-1]
		}
		if err != nil {
			s.fail(err)
		}
	}
	return len(s.frames) == 0
}

// locate puts the line of the innermost file before an error.
func (s *script) locate(err error) error {
	for _, f := range slices.Backward(s.frames) {
		if f.isFile {
			return fmt.Errorf("%s:%d: %w", f.name, f.line, err)
		}
	}
	return err
}

// skip counts a setting against the script that loads the saved config.
func (s *script) skip(err error) {
	root := s
	for root.caller != nil {
		root = root.caller
	}
	root.skipped++
	if root.firstSkipped == nil {
		root.firstSkipped = s.locate(err)
	}
}

// fail reports an error, at the line of the innermost file.
func (s *script) fail(err error) {
	if _, notHere := errors.AsType[notHereError](err); notHere && s.origin == fromSavedConfig {
		s.skip(err)
		return
	}
	switch s.faults++; {
	case s.faults <= maxMistakes || errors.Is(err, errRunaway):
	case s.faults == maxMistakes+1:
		err = fmt.Errorf("more than %d mistakes; the rest are not shown", maxMistakes)
	default:
		return
	}
	err = s.locate(err)
	if s.failed = true; s.mistakes != nil {
		*s.mistakes = append(*s.mistakes, errors.New(printable(err.Error())))
	} else {
		printLine(s.out, "%v", err)
	}
	if errors.Is(err, errRunaway) {
		for stopped := s; stopped != nil; stopped = stopped.caller {
			stopped.frames, stopped.failed = nil, true
		}
	}
}
