//go:build unix

// Package hosted_test runs the three programs as docs/host.md says to.
package hosted_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/host/join"
)

type process struct {
	*exec.Cmd
	t     *testing.T
	lines *bufio.Scanner
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start gives a program its own folder for a home.
func start(t *testing.T, program string, args ...string) *process {
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	p := &process{Cmd: exec.CommandContext(ctx, program, args...), t: t}
	p.Env = append(os.Environ(), "HOME="+filepath.Dir(program), "XDG_CONFIG_HOME=")
	p.Cancel = func() error { return p.Process.Signal(syscall.SIGTERM) }
	output, err := p.StdoutPipe()
	must(t, err)
	p.Stderr = p.Stdout
	p.lines = bufio.NewScanner(output)
	must(t, p.Start())
	t.Cleanup(func() {
		stop()
		_ = p.Wait() // it has been told to end, if it had not
	})
	return p
}

// expect returns the pattern's last group.
func (p *process) expect(pattern string) string {
	p.t.Helper()
	var seen []string
	for wanted := regexp.MustCompile(pattern); p.lines.Scan(); seen = append(seen, p.lines.Text()) {
		if found := wanted.FindStringSubmatch(p.lines.Text()); found != nil {
			return found[len(found)-1]
		}
	}
	p.t.Fatalf("%s ended without %q:\n%s", p.Path, pattern, strings.Join(seen, "\n"))
	return ""
}

func build(t *testing.T, names ...string) (dir string) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	t.Parallel()
	dir = t.TempDir() + "/"
	if output, err := exec.Command("go", append([]string{"build", "-o", dir}, names...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

func TestAPlayerComesBackAfterSIGTERMWithHerOre(t *testing.T) {
	bin := build(t, "./server", "./client")
	server := start(t, bin+"server", "--listen", "127.0.0.1:0", "--motd", "first run")
	address := server.expect(`listening address=(\S+)`)
	client := start(t, bin+"client", "--server", address)
	client.expect("with [2-9] ore")
	must(t, server.Process.Signal(syscall.SIGTERM))
	server.expect("shutting down")
	must(t, server.Wait())

	start(t, bin+"server", "--listen", address, "--motd", "second run")
	client.expect("second run")
	if ore := client.expect(`with (\d+) ore`); ore == "0" || ore == "1" {
		t.Errorf("she has %s ore", ore)
	}
}

func TestAPlayerCrossesTheFleet(t *testing.T) {
	bin := build(t, "./zones", "./client")
	fleet := start(t, bin+"zones", "fleet", "--listen", "127.0.0.1:0")
	directory := fleet.expect(`directory url=(\S+)`)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		listed, _ := join.Directory(directory).Servers(t.Context())
		if len(listed) == 2 {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("the directory has %v", listed)
		}
	}
	client := start(t, bin+"client", "--server", directory)
	client.expect("in the room cave with [1-9]")
	client.expect("in the room town with [1-9]")
}
