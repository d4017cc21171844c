package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPlayPassesOverAPortThatIsTaken(t *testing.T) {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	port := socket.Addr().(*net.TCPAddr).Port
	if got := freeAddress(port); got == socket.Addr().String() || !strings.HasPrefix(got, "127.0.0.1:") {
		t.Errorf("it chose %s while %d is taken", got, port)
	}
	must(t, socket.Close())
}

func TestPlayNamesWhatStopsItAndLeavesNoFolder(t *testing.T) {
	offline(t)
	t.Chdir(t.TempDir())
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	fails := func(want string, args ...string) {
		t.Helper()
		status, _, stderr := chitin(append([]string{"play"}, args...)...)
		left, _ := os.ReadDir(temporary)
		if status != 1 || strings.Count(stderr, want) != 1 || len(left) > 0 {
			t.Errorf("want %q once; got status %d, files %v, %s", want, status, left, stderr)
		}
	}
	fails("there is no ./server here")

	server := mkdir(t, "server")
	write(t, "go.mod", "module example.com/broken\n")
	write(t, filepath.Join(server, "main.go"), "package main\n\nfunc main() { missing() }\n")
	write(t, filepath.Join(server, "schema.yaml"), "components: [\n")
	fails("schema.yaml:")

	must(t, os.Remove(filepath.Join(server, "schema.yaml")))
	fails("\n"+filepath.Join(server, "main.go")+":3:15: undefined: missing", "--client", "./server")
}
