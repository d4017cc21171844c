package inspect_test

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the page")

// browser drives headless Chromium by the DevTools protocol, over a pair of pipes.
type browser struct {
	t       *testing.T
	in, out *os.File
	replies *bufio.Reader
	calls   int
	session string
}

const browserPatience = 2 * time.Minute

func newBrowser(t *testing.T) *browser {
	path, err := exec.LookPath("chromium")
	switch {
	case testing.Short():
		t.Skip("the browser is left out under -short")
	case err != nil || runtime.GOOS == "windows":
		t.Skip("this needs chromium on the PATH of a Unix")
	}
	theirIn, in, err := os.Pipe()
	must(t, err)
	out, theirOut, err := os.Pipe()
	must(t, err)
	// Its last processes may still write here as it exits, which would fail t.TempDir.
	home, err := os.MkdirTemp("", "chromium")
	must(t, err)
	// The sandbox cannot start as root or in most containers, and only our own page is opened.
	chromium := exec.Command(path, "--headless", "--no-sandbox", "--remote-debugging-pipe", "--user-data-dir="+home,
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-background-networking",
		"--disable-component-update", "--disable-extensions", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run", "about:blank")
	chromium.ExtraFiles, chromium.Env = []*os.File{theirIn, theirOut}, append(os.Environ(), "HOME="+home)
	must(t, chromium.Start())
	must(t, theirIn.Close())
	must(t, theirOut.Close())
	t.Cleanup(func() {
		_, _ = in.Close(), out.Close() // which ends it
		defer time.AfterFunc(20*time.Second, func() { _ = chromium.Process.Kill() }).Stop()
		_, _ = chromium.Wait(), os.RemoveAll(home)
	})

	b := &browser{t: t, in: in, out: out, replies: bufio.NewReader(out)}
	var target struct{ TargetID, SessionID string }
	b.call(&target, "Target.createTarget", `{"url": "about:blank"}`)
	b.call(&target, "Target.attachToTarget", `{"targetId": %q, "flatten": true}`, target.TargetID)
	b.session = target.SessionID
	b.call(nil, "Runtime.enable", `{}`)
	b.call(nil, "Log.enable", `{}`)
	b.call(nil, "Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
	b.call(nil, "Emulation.setDeviceMetricsOverride", `{"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": false}`)
	return b
}

// call also fails the test for each exception, and each breach of the content policy, that it hears of.
func (b *browser) call(result any, method, format string, args ...any) {
	b.t.Helper()
	b.calls++
	_, err := fmt.Fprintf(b.in, `{"id": %d, "sessionId": %q, "method": %q, "params": %s}`+"\x00", b.calls, b.session, method, fmt.Sprintf(format, args...))
	must(b.t, err)
	must(b.t, b.out.SetReadDeadline(time.Now().Add(browserPatience)))
	for {
		text, err := b.replies.ReadString(0)
		must(b.t, err)
		var reply struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
		}
		must(b.t, json.Unmarshal([]byte(strings.TrimSuffix(text, "\x00")), &reply))
		switch {
		case reply.Error != nil:
			b.t.Fatalf("%s: %s", method, reply.Error)
		case reply.Method == "Runtime.exceptionThrown" || reply.Method == "Log.entryAdded" && strings.Contains(text, `"source":"security"`):
			b.t.Errorf("the page has a fault: %s", text)
		case reply.ID == b.calls && result != nil:
			must(b.t, json.Unmarshal(reply.Result, result))
			return
		case reply.ID == b.calls:
			return
		}
	}
}

// eval returns an expression's value, or its exception, as text. It may use $, and text for a selector's text.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	var reply struct{ Result struct{ Value string } }
	b.call(&reply, "Runtime.evaluate", `{"awaitPromise": true, "expression": %q}`,
		`(async ($, text) => `+expression+`)(s => document.querySelector(s), s => document.querySelector(s).innerText).then(String, String)`)
	return reply.Result.Value
}

// await waits for an expression's value to contain want.
func (b *browser) await(expression, want string) {
	b.t.Helper()
	got := ""
	b.until(func() bool { got = b.eval(expression); return strings.Contains(got, want) }, func() string {
		return fmt.Sprintf("%s is %q, and has no %q", expression, got, want)
	})
}

func (b *browser) until(done func() bool, otherwise func() string) {
	b.t.Helper()
	for deadline := time.Now().Add(browserPatience / 4); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.screenshot("failure")
			b.t.Fatal(otherwise())
		}
	}
}

func (b *browser) sees(selector, want string) {
	b.t.Helper()
	b.await(fmt.Sprintf("text(%q)", selector), want)
}

const shift = 8

// clickAt clicks at the pixel that an expression gives as [x, y].
func (b *browser) clickAt(expression string, modifiers int) {
	b.t.Helper()
	var x, y float64
	got := ""
	b.until(func() bool {
		got = b.eval(expression)
		_, err := fmt.Sscanf(got, "%g,%g", &x, &y)
		return err == nil && x > 0
	}, func() string { return expression + " is " + got })
	for _, event := range []string{"mouseMoved", "mousePressed", "mouseReleased"} {
		b.call(nil, "Input.dispatchMouseEvent", `{"type": %q, "x": %g, "y": %g, "button": "left", "clickCount": 1, "modifiers": %d}`, event, x, y, modifiers)
	}
}

// click clicks the first element that a selector finds with a text in it.
func (b *browser) click(selector, text string) {
	b.t.Helper()
	b.clickAt(fmt.Sprintf(`{
		const found = [...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q));
		found.scrollIntoView({block: 'nearest'});
		const box = found.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, selector, text), 0)
}

func (b *browser) press(key string) {
	b.t.Helper()
	b.call(nil, "Input.dispatchKeyEvent", `{"type": "keyDown", "key": %q}`, key)
	b.call(nil, "Input.dispatchKeyEvent", `{"type": "keyUp", "key": %q}`, key)
}

// fill types over what is in a box.
func (b *browser) fill(selector, text string) {
	b.t.Helper()
	b.click(selector, "")
	b.eval(`document.activeElement.select()`)
	b.call(nil, "Input.insertText", `{"text": %q}`, text)
}

func (b *browser) choose(selector, value string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`{ const menu = $(%q); menu.value = %q; return menu.selectedIndex >= 0 && menu.dispatchEvent(new Event('change')) }`, selector, value), "true")
}

func (b *browser) screenshot(name string) {
	b.t.Helper()
	if *screenshots != "" {
		var picture struct{ Data []byte }
		b.call(&picture, "Page.captureScreenshot", `{}`)
		write(b.t, filepath.Join(*screenshots, name+".png"), string(picture.Data))
	}
}
