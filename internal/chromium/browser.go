// Package chromium drives a headless browser for tests, by the DevTools protocol over a pair of pipes.
package chromium

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of pages")

const patience = 2 * time.Minute

// Browser has a profile of its own, and can reach only loopback. It is for its test's goroutine.
type Browser struct {
	t       *testing.T
	in, out *os.File
	replies *bufio.Reader
	calls   int
	pages   map[string]*Page // by session
}

// Path skips the test if there is no browser for it.
func Path(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("chromium")
	switch {
	case testing.Short():
		t.Skip("the browser is left out under -short")
	case err != nil || runtime.GOOS == "windows":
		t.Skip("this needs chromium on the PATH of a Unix")
	}
	return path
}

// Start runs a browser until the test ends. It has WebGL 2, in software.
func Start(t *testing.T, flags ...string) *Browser {
	t.Helper()
	path := Path(t)
	b := &Browser{t: t, pages: map[string]*Page{}}
	theirIn, in, err := os.Pipe()
	b.must(err)
	out, theirOut, err := os.Pipe()
	b.must(err)
	// Its last processes may still write here as it exits, which would fail t.TempDir.
	home, err := os.MkdirTemp("", "chromium")
	b.must(err)
	flags = append(flags, "--headless", "--remote-debugging-pipe", "--user-data-dir="+home,
		"--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--no-proxy-server",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions", "--no-first-run",
		"--disable-dev-shm-usage", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "about:blank")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // it cannot start as root
	}
	process := exec.Command(path, flags...)
	process.ExtraFiles = []*os.File{theirIn, theirOut}
	process.Env = append(os.Environ(), "HOME="+home)
	b.must(process.Start())
	b.must(theirIn.Close())
	b.must(theirOut.Close())
	t.Cleanup(func() {
		_ = in.Close() // which ends it
		_ = out.Close()
		defer time.AfterFunc(20*time.Second, func() { _ = process.Process.Kill() }).Stop()
		_ = process.Wait()
		_ = os.RemoveAll(home)
	})
	b.in = in
	b.out = out
	b.replies = bufio.NewReader(out)
	return b
}

func (b *Browser) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

type reply struct {
	ID                    int
	SessionID, Method     string
	Params, Result, Error json.RawMessage
}

func (b *Browser) call(session string, result any, method, params string) {
	b.t.Helper()
	b.calls++
	_, err := fmt.Fprintf(b.in, `{"id": %d, "sessionId": %q, "method": %q, "params": %s}`+"\x00", b.calls, session, method, params)
	b.must(err)
	b.must(b.out.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := b.replies.ReadString(0)
		b.must(err)
		var r reply
		b.must(json.Unmarshal([]byte(strings.TrimSuffix(text, "\x00")), &r))
		switch {
		case r.Error != nil:
			b.t.Fatalf("%s: %s", method, r.Error)
		case r.ID == b.calls && result != nil:
			b.must(json.Unmarshal(r.Result, result))
			return
		case r.ID == b.calls:
			return
		case b.pages[r.SessionID] != nil:
			b.pages[r.SessionID].hear(r)
		}
	}
}
