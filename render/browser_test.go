//go:build cgo

package render_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/chromium"
	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/internal/gallery"
)

// tapSound has all that goes to the speakers pass through an analyser for each ear.
const tapSound = `{
	const connect = AudioNode.prototype.connect;
	let splitter;
	AudioBufferSourceNode.prototype.connect = function (to) {
		if (!splitter) {
			window.sound = to.context;
			splitter = sound.createChannelSplitter(2);
			const ears = [0, 1].map(ear => connect.call(splitter, sound.createAnalyser(), ear));
			window.peaks = () => ears.map(ear => {
				const samples = new Float32Array(ear.fftSize);
				ear.getFloatTimeDomainData(samples);
				return Math.max(...samples).toFixed(2);
			});
		}
		connect.call(this, splitter);
		return connect.call(this, to);
	};
}`

// withoutExtensions leaves only the one that loses a context.
const withoutExtensions = `() => {
	const get = WebGL2RenderingContext.prototype.getExtension;
	WebGL2RenderingContext.prototype.getExtension = function (name) {
		return name === "WEBGL_lose_context" ? get.call(this, name) : null;
	};
}`

// alike is the share of its pixels in which a picture may differ from the native one.
const alike = 0.001

// tab has testdata/page in it.
type tab struct {
	*testing.T
	*chromium.Page
	native map[render.Quality]*image.NRGBA
	seen   int // bytes of the console
}

func TestBrowser(t *testing.T) {
	chromium.Path(t)
	folder := t.TempDir()
	if out, err := exec.Command("go", "run", "../cmd/chitin", "web", "./testdata/page", "--out", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	flagFile := fixture.Encode(t, fixture.Flag(t), true)
	p := &tab{T: t, native: nativeGallery(t, flagFile), Page: chromium.Start(t).NewPage(gallery.Width, gallery.Height)}
	p.RunFirst(fmt.Sprintf("window.flagFile = %q", base64.StdEncoding.EncodeToString(flagFile)))
	p.RunFirst(tapSound)
	p.Open(strings.Replace(server.URL, "127.0.0.1", "lan.test", 1))
	p.Await(`state`, "320x180")
	if got := p.Eval(`[isSecureContext, canvasesAtFirst]`); got != "false,0" {
		t.Errorf("the page is secure, or has a canvas before the first Draw: %s", got)
	}

	p.compare("low", p.capture(render.Low), render.Low, alike)
	p.compare("high", p.capture(render.High), render.High, alike)
	p.checkLostContext()
	p.checkKeys()
	p.checkMouse()
	p.checkPad()
	p.checkSound()
	p.Call(nil, "Emulation.setDeviceMetricsOverride", `{"width": 100, "height": 60, "deviceScaleFactor": 1.5, "mobile": false}`)
	p.Await(`[state, $("canvas").width, $("canvas").clientWidth]`, "150x90, mouse false,150,100")

	// The page's own check passes, so that Open's is reached.
	p.RunFirst(`{ const get = HTMLCanvasElement.prototype.getContext; HTMLCanvasElement.prototype.getContext = function (kind, options) { return options ? null : get.call(this, kind) } }`)
	p.Open(server.URL)
	p.Await(`text("body")`, "render: this browser does not offer WebGL2")
}

func nativeGallery(t *testing.T, flagFile []byte) map[render.Quality]*image.NRGBA {
	s, c, err := gallery.New(flagFile)
	if err != nil {
		t.Fatal(err)
	}
	window := open(t, render.Config{})
	pictures := map[render.Quality]*image.NRGBA{}
	for _, quality := range []render.Quality{render.Low, render.High} {
		window.SetQuality(quality)
		if pictures[quality], err = window.Capture(s, c, gallery.Width, gallery.Height); err != nil {
			t.Fatal(err)
		}
	}
	return pictures
}

func (p *tab) capture(quality render.Quality) []byte {
	p.Eval(fmt.Sprint("window.wantsCapture = ", int(quality)))
	p.Await(`window.wantsCapture`, "undefined")
	pixels, err := base64.StdEncoding.DecodeString(p.Eval(`captured`))
	if err != nil {
		p.Fatal(err)
	}
	return pixels
}

func (p *tab) screen() []byte {
	p.awaitFrames()
	shown, err := png.Decode(bytes.NewReader(p.Picture()))
	if err != nil {
		p.Fatal(err)
	}
	picture := image.NewNRGBA(shown.Bounds())
	draw.Draw(picture, picture.Rect, shown, image.Point{}, draw.Src)
	return picture.Pix
}

// compare lets a share of the pixels differ.
func (p *tab) compare(what string, got []byte, quality render.Quality, share float64) {
	p.Helper()
	want := p.native[quality].Pix
	if len(got) != len(want) {
		p.Fatalf("%s has %d bytes, want %d", what, len(got), len(want))
	}
	unlike := 0
	for i := range gallery.Width * gallery.Height {
		if !fitsAround(got, want, i) || !fitsAround(want, got, i) {
			unlike++
		}
	}
	p.Logf("%s: %d pixels differ", what, unlike)
	if float64(unlike) > share*gallery.Width*gallery.Height {
		p.Errorf("%s is unlike the native picture", what)
	}
}

// fitsAround reports whether a pixel lies among those around its place in another picture, as rasterisers differ at edges.
func fitsAround(picture, other []byte, pixel int) bool {
	const tolerance = 8
	for channel := range 3 {
		least := 255
		most := 0
		for i := range 9 {
			x := min(max(pixel%gallery.Width+i%3-1, 0), gallery.Width-1)
			y := min(max(pixel/gallery.Width+i/3-1, 0), gallery.Height-1)
			value := int(other[4*(y*gallery.Width+x)+channel])
			least = min(least, value)
			most = max(most, value)
		}
		if value := int(picture[4*pixel+channel]); value < least-tolerance || value > most+tolerance {
			return false
		}
	}
	return true
}

// awaitFrames returns once the program has taken all that was sent to it, and drawn again.
func (p *tab) awaitFrames() {
	p.Helper()
	p.Await(`frame > 2 + `+p.Eval(`frame`), "true")
}

func (p *tab) checkLostContext() {
	p.compare("the screen", p.screen(), render.Low, alike)
	p.Eval(`(window.loser = $("canvas").getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext()`)
	p.awaitFrames()
	p.Eval("(" + withoutExtensions + ")()")
	p.Eval(`new Promise(done => { $("canvas").addEventListener("webglcontextrestored", done); loser.restoreContext() })`)
	p.compare("the screen of a restored context with no extensions", p.screen(), render.Low, alike)
	p.compare("high with no float targets", p.capture(render.High), render.High, 0.15) // its lamps are dimmer, and do not bloom
}

func (p *tab) expect(events ...string) {
	p.Helper()
	p.awaitFrames()
	console := p.Console()
	if got := strings.TrimSpace(console[p.seen:]); got != strings.Join(events, "\n") {
		p.Errorf("the events are %q, want %q", strings.Split(got, "\n"), events)
	}
	p.seen = len(console)
}

func (p *tab) checkKeys() {
	p.seen = len(p.Console())
	// On a French keyboard, the key above S types Z.
	const azerty = `{"type": "keyDown", "code": "KeyW", "key": "z", "text": "z", "autoRepeat": %v}`
	p.Call(nil, "Input.dispatchKeyEvent", azerty, false)
	p.Key("NumpadEnter", true)
	p.Eval(`dispatchEvent(new Event("blur"))`)
	p.expect("press w", "press kpenter", "release kpenter", "release w", "blur")

	p.Eval(`window.wantsText = true`)
	p.awaitFrames()
	p.Call(nil, "Input.dispatchKeyEvent", azerty, false)
	p.Call(nil, "Input.dispatchKeyEvent", azerty, true)
	p.Key("KeyW", false)
	p.Call(nil, "Input.imeSetComposition", `{"text": "^", "selectionStart": 1, "selectionEnd": 1}`)
	p.Call(nil, "Input.insertText", `{"text": "ê"}`)
	p.expect("press w", "text z", "repeat w", "text z", "release w", "text ê")
	p.Eval(`window.wantsText = false`)
}

func (p *tab) checkMouse() {
	p.Call(nil, "Input.dispatchMouseEvent", `{"type": "mouseWheel", "x": 9, "y": 9, "deltaX": 0, "deltaY": 120}`)
	p.Until(func() bool { return strings.Contains(p.Console(), "release wheeldown") }, func() string { return "the wheel did not turn" })
	p.Click(9, 9, 0)
	p.expect("press wheeldown", "release wheeldown", "press mouse1", "release mouse1")

	p.Eval(`window.wantsMouse = true`)
	p.Await(`state`, "mouse true")
	p.Eval(`document.exitPointerLock()`) // as the browser does for Escape
	p.Await(`state`, "mouse false")
	p.expect("press escape", "release escape")
	p.Click(9, 9, 0)
	p.Await(`state`, "mouse true")
	p.Eval(`window.wantsMouse = false`)
	p.Await(`state`, "mouse false")
	p.expect() // the click only took the pointer, and the game itself freed that
}

func (p *tab) checkPad() {
	p.Eval(`navigator.getGamepads = () => [null, {mapping: "standard", axes: [], buttons: [0, 0, 0, 1, 0, 0, 0.1, 0.5].map(value => ({value}))}]`)
	p.Eval(`dispatchEvent(new Event("gamepadconnected"))`)
	p.expect("press pady", "press padrighttrigger")
	p.Eval(`(navigator.getGamepads = () => [], dispatchEvent(new Event("gamepaddisconnected")))`)
	p.expect("release padrighttrigger", "release pady")
}

func (p *tab) checkSound() {
	const heard = "0.70,0.11" // as on a sound card
	p.Await(`peaks()`, heard)
	p.Hide()
	p.Await(`sound.state`, "suspended")
	p.Show()
	p.Await(`[sound.state, peaks()]`, "running,"+heard)
}
