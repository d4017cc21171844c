//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// reader does what a tutorial tells its reader to.
type reader struct {
	*testing.T
	dir     string
	command *exec.Cmd
	lines   chan string // of the command's output, until it ends
	endless bool
	seen    strings.Builder
	// temporary is the commands' folder for temporary files.
	temporary string
}

// patience is for a first build of SDL2 on a slow machine. No step waits for it to pass.
const patience = 8 * time.Minute

var playLink = regexp.MustCompile(`To play, open (\S+)`)

func TestTutorial(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	t.Setenv("DISPLAY", "")
	r := follow(t, "tutorial.md")
	if !strings.Contains(r.seen.String(), "shutting down") {
		t.Errorf("Ctrl-C did not close the server in\n%s", &r.seen)
	}
	if left, err := os.ReadDir(r.temporary); len(left) > 0 || err != nil {
		t.Errorf("temporary files are left: %v, %v", left, err)
	}
}

func follow(t *testing.T, page string) *reader {
	offline(t)
	t.Setenv("CHITIN", repoRoot)
	r := &reader{T: t, dir: t.TempDir(), temporary: t.TempDir()}
	t.Cleanup(func() {
		if r.command != nil {
			_ = syscall.Kill(-r.command.Process.Pid, syscall.SIGKILL) // it may have ended
		}
	})
	for _, b := range blocksOf(t, page) {
		switch b.language {
		case "sh":
			for line := range strings.Lines(b.text) {
				r.run(strings.TrimSpace(line), b.argument == "keep-running")
			}
		case "text":
			r.expect(b.text)
			if playLink.MatchString(b.text) {
				link := playLink.FindStringSubmatch(r.seen.String())[1]
				t.Run("two pages see each other", func(t *testing.T) { playInTwoPages(t, link) })
			}
		case "diff":
			r.edit(filepath.Join(r.dir, b.argument), b.text)
		default:
			r.finish()
			path := filepath.Join(r.dir, b.argument)
			must(t, os.MkdirAll(filepath.Dir(path), 0o777))
			write(t, path, b.text)
		}
	}
	r.finish()
	return r
}

func (r *reader) run(line string, endless bool) {
	r.finish()
	if dir, ok := strings.CutPrefix(line, "cd "); ok {
		r.dir = filepath.Join(r.dir, dir)
		return
	}
	if line == "go mod tidy" {
		line += " -e" // offline, it misses modules that only the tests of dependencies use
	}
	if line == "go tool chitin play" {
		line += " -- --listen 127.0.0.1:0 --web 127.0.0.1:0 --dir ../server"
	}
	output, input, err := os.Pipe()
	must(r, err)
	command, lines := exec.Command("sh", "-c", "exec "+line), make(chan string, 1000)
	command.Dir, command.Stdout, command.Stderr, command.SysProcAttr = r.dir, input, input, &syscall.SysProcAttr{Setpgid: true}
	command.Env = append(command.Environ(), "TMPDIR="+r.temporary)
	must(r, command.Start())
	must(r, input.Close())
	go func() {
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			lines <- scanner.Text()
		}
		_ = output.Close()
		close(lines)
	}()
	r.command, r.lines, r.endless = command, lines, endless
	r.seen.WriteString("$ " + line + "\n")
}

// readUntil reports whether a line matched before the output ended.
func (r *reader) readUntil(matches func(line string) bool) bool {
	for deadline := time.After(patience); ; {
		select {
		case line, more := <-r.lines:
			if r.seen.WriteString(line + "\n"); !more || matches(line) {
				return more
			}
		case <-deadline:
			r.Fatalf("gave up waiting after\n%s", &r.seen)
		}
	}
}

// expect wants these lines in this order, among others.
func (r *reader) expect(text string) {
	for _, want := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$")
		if !r.readUntil(pattern.MatchString) {
			r.Fatalf("there is no line\n%s\nin\n%s", want, &r.seen)
		}
	}
}

// finish waits for the command, after pressing Ctrl-C if it would not end by itself.
func (r *reader) finish() {
	if r.command == nil {
		return
	}
	if r.endless {
		must(r, syscall.Kill(-r.command.Process.Pid, syscall.SIGINT))
	}
	r.readUntil(func(string) bool { return false })
	err := r.command.Wait()
	r.command = nil
	if err != nil {
		r.Fatalf("%v after\n%s", err, &r.seen)
	}
}

func (r *reader) edit(path, diff string) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	text := read(r, path)
	if strings.Count(text, before) != 1 {
		r.Fatalf("%s does not have, once:\n%s", path, before)
	}
	write(r, path, strings.Replace(text, before, after, 1))
}
