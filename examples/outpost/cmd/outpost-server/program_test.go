//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// program is the server in a process of its own, on loopback.
type program struct {
	*exec.Cmd
	t            *testing.T
	stdin        io.WriteCloser
	lines        *bufio.Scanner
	address, key string
}

func launch(t *testing.T, args ...string) *program {
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(stop)
	p := &program{Cmd: exec.CommandContext(ctx, os.Args[0], append([]string{"--listen", "127.0.0.1:0", "--map", yard, "--bots", "2"}, args...)...), t: t}
	p.Env = append(os.Environ(), asProgram+"=1")
	output, err := p.StdoutPipe()
	must(t, err)
	p.Stderr, p.lines = p.Stdout, bufio.NewScanner(output)
	p.stdin, err = p.StdinPipe()
	must(t, err)
	must(t, p.Start())
	listening := p.expect(`msg=listening address=(\S+) key=(\S+)`)
	p.address, p.key = listening[1], listening[2]
	return p
}

func (p *program) expect(pattern string) []string {
	p.t.Helper()
	var seen []string
	for wanted := regexp.MustCompile(pattern); p.lines.Scan(); seen = append(seen, p.lines.Text()) {
		if found := wanted.FindStringSubmatch(p.lines.Text()); found != nil {
			return found
		}
	}
	p.t.Fatalf("the server ended without %q:\n%s", pattern, strings.Join(seen, "\n"))
	return nil
}

func TestSignalsTellClientsAndExitCleanly(t *testing.T) {
	dir, keys := t.TempDir(), map[string]bool{}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		journals := t.TempDir()
		p := launch(t, "--dir", dir, "--journals", journals)
		keys[p.key] = true
		must(t, p.stdin.Close()) // as under a service manager
		key, err := quicnet.ParseKey(p.key)
		must(t, err)
		conn, err := quicnet.Dial(t.Context(), p.address, quicnet.DialConfig{Identity: quicnet.NewIdentity(), Trust: quicnet.TrustKey(key)})
		must(t, err)
		defer quicnet.HangUp(conn)
		client, err := netsync.NewClient(game.Schema, conn, netsync.ClientConfig{Greeting: "guest", Timeout: time.Minute})
		must(t, err)
		p.expect("name=guest")

		must(t, p.Process.Signal(signal))
		p.expect("shutting down")
		must(t, p.Wait())
		for ; client.Err() == nil; time.Sleep(time.Millisecond) {
			client.Update(time.Now())
		}
		wantText(t, client.Err().Error(), "the server shut down")
		files, err := filepath.Glob(filepath.Join(journals, "*"))
		must(t, err)
		wantText(t, succeed(t, "replay", files[0]), "guest")
	}
	if len(keys) != 1 {
		t.Error("the server's key changed between runs")
	}
}

func TestAdminOverQUIC(t *testing.T) {
	p, dir := launch(t, "--dir", t.TempDir()), t.TempDir()
	key := strings.TrimSpace(succeed(t, "admin", "--dir", dir))
	if status, _, errors := invoke(t.Context(), "admin", "--dir", dir, p.address, "quit"); status != 1 || !strings.Contains(errors, key) {
		t.Errorf("a key that is not listed gives %d and %q", status, errors)
	}
	_, err := io.WriteString(p.stdin, "grant "+key+"\n")
	must(t, err)
	p.expect("is an administrator")
	wantText(t, succeed(t, "admin", "--dir", dir, p.address, "status; echo end"), "map yard", "2 bots", "\nend\n")
	wantText(t, succeed(t, "admin", "--dir", dir, p.address, "echo", "a; quit"), "a; quit")
	if status, out, _ := invoke(t.Context(), "admin", "--dir", dir, p.address, "rotation", "station,typo"); status != 1 || !strings.Contains(out, "typo") {
		t.Errorf("a line that fails gives %d and %q", status, out)
	}
	status := result(t, "status", "--json", p.address)
	players := status["players"].([]any)
	if status["name"] != "outpost" || status["map"] != "yard" || status["version"] == "" || len(players) != 2 || players[0].(map[string]any)["bot"] != true {
		t.Errorf("the status is %v", status)
	}
	succeed(t, "admin", "--dir", dir, p.address, "quit")
	p.expect("shutting down")
	must(t, p.Wait())
}
