package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

// terminal is where the server's console is typed: with editing, history and
// Tab on a real terminal, and as plain lines from anything else.
type terminal struct {
	streams
	editor *term.Terminal // or nil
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

func openTerminal(std streams) *terminal {
	t := &terminal{streams: std, close: func() {}}
	in, typed := terminalOf(std.in)
	out, shown := terminalOf(std.out)
	if typed && !inForeground(in) { // reading would suspend the program
		t.in = strings.NewReader("")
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
	}{std.in, std.out}, "] ")
	if width, height, err := term.GetSize(out); err == nil && width > 0 {
		_ = t.editor.SetSize(width, height) // it has drawn nothing yet
	}
	t.out = t.editor
	if _, shown := terminalOf(std.err); shown {
		t.err = t.editor
	}
	t.close = func() {
		_, _ = io.WriteString(std.out, "\r\x1b[K") // the prompt
		_ = term.Restore(in, before)               // it fails only if the terminal is gone
		undo()
	}
	return t
}

// read gives lines to the server. The end of a pipe leaves it running, and Ctrl-C or Ctrl-D stops it.
func (t *terminal) read(ctx context.Context, server *host.Server, stop func()) {
	queue := func(line string) {
		if err := server.Queue(line); err != nil {
			server.Loop().Post(func() { printf(t.out, "%v\n", err) })
		}
	}
	if t.editor == nil {
		readLines(t.in, queue)
		return
	}
	t.editor.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		typed := t.complete(ctx, server, line[:at])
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

func (t *terminal) complete(ctx context.Context, server *host.Server, line string) string {
	result := make(chan string, 1)
	server.Loop().Post(func() {
		typed, candidates := server.Complete(line)
		if len(candidates) > 1 && typed == line {
			printf(t.out, "  %s\n", strings.Join(candidates, "\n  "))
		}
		result <- typed
	})
	select {
	case typed := <-result:
		return typed
	case <-ctx.Done():
		return line
	}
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
