package chromium

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Page is a tab. Each exception in it, and each breach of its content policy, fails the test.
type Page struct {
	browser         *Browser
	target, session string
	console         strings.Builder
	navigations     int
}

// NewPage opens a blank one, of a size in pixels, in a window of its own.
func (b *Browser) NewPage(width, height int) *Page {
	b.t.Helper()
	var opened struct{ TargetID, SessionID string }
	b.call("", &opened, "Target.createTarget", `{"url": "about:blank", "newWindow": true}`)
	b.call("", &opened, "Target.attachToTarget", fmt.Sprintf(`{"targetId": %q, "flatten": true}`, opened.TargetID))
	p := &Page{browser: b, target: opened.TargetID, session: opened.SessionID}
	b.pages[p.session] = p
	for _, domain := range []string{"Runtime", "Log", "Page"} {
		p.Call(nil, domain+".enable", `{}`)
	}
	p.Call(nil, "Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
	p.Call(nil, "Emulation.setDeviceMetricsOverride", `{"width": %d, "height": %d, "deviceScaleFactor": 1, "mobile": false}`, width, height)
	return p
}

// Call sends a command of the protocol, whose parameters are formatted. result may be nil.
func (p *Page) Call(result any, method, format string, args ...any) {
	p.browser.t.Helper()
	p.browser.call(p.session, result, method, fmt.Sprintf(format, args...))
}

func (p *Page) hear(event reply) {
	switch {
	case event.Method == "Runtime.exceptionThrown", event.Method == "Log.entryAdded" && strings.Contains(string(event.Params), `"source":"security"`):
		p.browser.t.Errorf("the page has a fault: %s", event.Params)
	case event.Method == "Page.frameNavigated":
		p.navigations++
	case event.Method == "Runtime.consoleAPICalled":
		var call struct{ Args []struct{ Value string } }
		if json.Unmarshal(event.Params, &call) == nil && len(call.Args) > 0 {
			p.console.WriteString(call.Args[0].Value + "\n")
		}
	}
}

// Console returns the lines that the page has logged.
func (p *Page) Console() string {
	p.Eval("0")
	return p.console.String()
}

// Open loads a URL.
func (p *Page) Open(url string) { p.Call(nil, "Page.navigate", `{"url": %q}`, url) }

// Close closes the tab.
func (p *Page) Close() {
	p.browser.call("", nil, "Target.closeTarget", fmt.Sprintf(`{"targetId": %q}`, p.target))
}

// Hide minimises its window, which stops its frames and slows its timers.
func (p *Page) Hide() {
	p.Call(nil, "Emulation.setFocusEmulationEnabled", `{"enabled": false}`)
	p.setWindowState("minimized")
	p.Await(`document.visibilityState`, "hidden")
}

// Show undoes Hide.
func (p *Page) Show() {
	p.setWindowState("normal")
	p.Call(nil, "Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
}

func (p *Page) setWindowState(state string) {
	var window struct{ WindowID int }
	p.Call(&window, "Browser.getWindowForTarget", `{}`)
	p.Call(nil, "Browser.setWindowBounds", `{"windowId": %d, "bounds": {"windowState": %q}}`, window.WindowID, state)
}

// Reload returns once the old page has gone.
func (p *Page) Reload() {
	p.browser.t.Helper()
	before := p.navigations
	p.Call(nil, "Page.reload", `{}`)
	p.Until(func() bool {
		p.browser.call("", nil, "Browser.getVersion", `{}`) // to hear events, as a page that is going cannot answer
		return p.navigations > before
	}, func() string { return "the page has not reloaded" })
}

// RunFirst has a script run before those of each later page.
func (p *Page) RunFirst(script string) {
	p.Call(nil, "Page.addScriptToEvaluateOnNewDocument", `{"source": %q}`, script)
}

// Eval returns an expression's value, or its exception, as text. It may use $, and text for a selector's text.
func (p *Page) Eval(expression string) string {
	p.browser.t.Helper()
	var reply struct{ Result struct{ Value string } }
	p.Call(&reply, "Runtime.evaluate", `{"awaitPromise": true, "expression": %q}`,
		`(async ($, text) => `+expression+`)(s => document.querySelector(s), s => document.querySelector(s).innerText).then(String, String)`)
	return reply.Result.Value
}

// Await waits for an expression's value to contain want.
func (p *Page) Await(expression, want string) {
	p.browser.t.Helper()
	got := ""
	p.Until(func() bool {
		got = p.Eval(expression)
		return strings.Contains(got, want)
	}, func() string { return fmt.Sprintf("%s is %q, and has no %q", expression, got, want) })
}

// Until waits for something, and otherwise fails the test with a message.
func (p *Page) Until(done func() bool, otherwise func() string) {
	p.browser.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Screenshot("failure")
			p.browser.t.Fatalf("%s\nThe page's console:\n%s", otherwise(), p.Console())
		}
	}
}

// Key presses or releases the key with a code such as "KeyW".
func (p *Page) Key(code string, down bool) {
	event := map[bool]string{true: "keyDown", false: "keyUp"}[down]
	key := code
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		key = strings.ToLower(letter)
	}
	p.Call(nil, "Input.dispatchKeyEvent", `{"type": %q, "code": %q, "key": %q}`, event, code, key)
}

// Click clicks at a pixel.
func (p *Page) Click(x, y float64, modifiers int) {
	for _, event := range []string{"mouseMoved", "mousePressed", "mouseReleased"} {
		p.Call(nil, "Input.dispatchMouseEvent", `{"type": %q, "x": %g, "y": %g, "button": "left", "clickCount": 1, "modifiers": %d}`, event, x, y, modifiers)
	}
}

// Picture returns what the page shows, as PNG.
func (p *Page) Picture() []byte {
	p.browser.t.Helper()
	var picture struct{ Data []byte }
	p.Call(&picture, "Page.captureScreenshot", `{}`)
	return picture.Data
}

// Screenshot writes a picture to the folder of the flag -screenshots, if that is set.
func (p *Page) Screenshot(name string) {
	p.browser.t.Helper()
	if *screenshots != "" {
		p.browser.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), p.Picture(), 0o666))
	}
}
