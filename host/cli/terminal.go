package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/term"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/host"
)

// terminal is where the server's console is typed: with editing, history and
// Tab on a real terminal, and as plain lines from anything else.
type terminal struct {
	Streams
	server atomic.Pointer[host.Server] // the latest
	editor *term.Terminal              // or nil
	close  func()
}

// terminalOf returns the descriptor of a stream that is a terminal.
func terminalOf[S any](stream S) (fd int, is bool) {
	file, isFile := any(stream).(*os.File)
	if !isFile {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func openTerminal(std Streams) *terminal {
	t := &terminal{Streams: std, close: func() {}}
	in, typed := terminalOf(std.In)
	out, shown := terminalOf(std.Out)
	if typed && !inForeground(in) { // reading would suspend the program
		t.In = strings.NewReader("")
		return t
	}
	if !typed || !shown {
		return t
	}
	undo, err := obeyEscapes(out)
	if err != nil {
		return t
	}
	before, err := term.MakeRaw(in)
	if err != nil {
		undo()
		return t
	}
	t.editor = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{std.In, std.Out}, "] ")
	if width, height, err := term.GetSize(out); err == nil && width > 0 {
		_ = t.editor.SetSize(width, height) // it has drawn nothing yet
	}
	t.Out = t.editor
	if _, shown := terminalOf(std.Err); shown {
		t.Err = t.editor
	}
	t.close = func() {
		_, _ = io.WriteString(std.Out, "\r\x1b[K") // the prompt
		_ = term.Restore(in, before)               // it fails only if the terminal is gone
		undo()
	}
	return t
}

// read gives lines to the server. Ctrl-C or Ctrl-D stops it, and so does the end of a pipe with untilEOF.
func (t *terminal) read(untilEOF bool, stop func()) {
	queue := func(line string) {
		server := t.server.Load()
		if err := server.Queue(line); err != nil {
			server.Log().Error("a line was not run", "err", err)
		}
	}
	if t.editor == nil {
		readLines(t.In, queue)
		if untilEOF {
			stop()
		}
		return
	}
	t.editor.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		typed := t.complete(line[:at])
		return typed + line[at:], len(typed), true
	}
	for {
		line, err := t.editor.ReadLine()
		if err != nil {
			break
		}
		queue(line)
	}
	stop()
}

func (t *terminal) complete(line string) string {
	typed, candidates := t.server.Load().Complete(line)
	if len(candidates) > 1 && typed == line {
		Printf(t.Out, "  %s\n", strings.Join(candidates, "\n  "))
	}
	return typed
}

// readLines gives only the start of a line that is too long, which the console then refuses.
func readLines(from io.Reader, use func(string)) {
	reader := bufio.NewReaderSize(from, 2*console.MaxLineBytes)
	for skipping := false; ; {
		line, unfinished, err := reader.ReadLine()
		if err != nil {
			return
		}
		if !skipping {
			use(string(bytes.TrimPrefix(line, []byte("\ufeff"))))
		}
		skipping = unfinished
	}
}
