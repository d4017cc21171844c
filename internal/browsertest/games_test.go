package browsertest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/chromium"
)

// startServer runs a game's own program with a page, and returns a browser and the link that it prints.
func startServer(t *testing.T, server, client string) (*chromium.Browser, string) {
	root := pageOf(t, client)
	program := filepath.Join(t.TempDir(), "server")
	run(t, "go", "-C", server, "build", "-o", program)
	var output transcript
	command := exec.Command(program, "--until-eof", "--dir", t.TempDir(), "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0", "--web-root", root)
	command.Stdout = &output
	command.Stderr = &output
	input, err := command.StdinPipe()
	must(t, err)
	must(t, command.Start())
	t.Cleanup(func() {
		must(t, input.Close())
		if err := command.Wait(); err != nil || t.Failed() {
			t.Errorf("the server ended with %v:\n%s", err, &output)
		}
	})
	b := chromium.Start(t)
	link := regexp.MustCompile(`To play, open (\S+)`)
	b.NewPage(100, 100).Until(func() bool { return link.MatchString(output.String()) }, output.String)
	return b, link.FindStringSubmatch(output.String())[1]
}

func awaitLine(page *chromium.Page, line string) {
	page.Until(func() bool { return strings.Contains(page.Console(), line) }, func() string { return "it has not logged " + line })
}

// awaitScene waits for a picture with more colours than text on a plain ground has.
func awaitScene(t *testing.T, page *chromium.Page) {
	page.Until(func() bool {
		picture, err := png.Decode(bytes.NewReader(page.Picture()))
		must(t, err)
		return countColours(picture) > 1500
	}, func() string { return "it shows no scene" })
}

func countColours(picture image.Image) int {
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			seen[picture.At(x, y)] = true
		}
	}
	return len(seen)
}

func TestOutpostsPageJoinsItsServerAndDraws(t *testing.T) {
	b, link := startServer(t, "../../examples/outpost/cmd/outpost-server", "../../examples/outpost/cmd/outpost")
	unable := open(b, link, "HTMLCanvasElement.prototype.getContext = () => null")
	unable.Await(panel, "needs WebGL 2")

	page := open(b, link, "")
	awaitLine(page, `outpost: playing on "station"`)
	awaitScene(t, page)
	page.Screenshot("outpost")
}

func TestTwoPagesOfEmberMeet(t *testing.T) {
	b, link := startServer(t, "../../examples/ember/server", "../../examples/ember")
	first := open(b, link, "")
	awaitLine(first, "ember: drew the glade, heroes in view: 1")
	second := open(b, link, "")
	awaitLine(first, "heroes in view: 2")
	awaitLine(second, "heroes in view: 2")
	second.Screenshot("ember")
}
