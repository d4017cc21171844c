// Command page is the program that TestBrowser drives. It prints its input, and takes orders from the page's variables.
package main

import (
	"encoding/base64"
	"fmt"
	"log"
	"math"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/input"
	"github.com/chitin-ecs/chitin/render/internal/gallery"
)

var kinds = map[input.Kind]string{input.Press: "press", input.Repeat: "repeat", input.Release: "release", input.Text: "text", input.Blur: "blur"}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	page := js.Global()
	window := must(render.Open(render.Config{Quality: render.Low}))
	s, c, err := gallery.New(must(base64.StdEncoding.DecodeString(page.Get("flagFile").String())))
	if err != nil {
		log.Fatal(err)
	}
	hum()
	page.Set("canvasesAtFirst", page.Get("document").Call("querySelectorAll", "canvas").Length())
	for frame := 1; ; frame++ {
		for _, e := range window.Poll().Events {
			fmt.Println(kinds[e.Kind], e.Key+e.Text)
		}
		window.SetRelativeMouse(page.Get("wantsMouse").Truthy())
		window.SetTextInput(page.Get("wantsText").Truthy())
		if quality := page.Get("wantsCapture"); quality.Truthy() {
			window.SetQuality(render.Quality(quality.Int()))
			picture := must(window.Capture(s, c, gallery.Width, gallery.Height))
			page.Set("captured", base64.StdEncoding.EncodeToString(picture.Pix))
			page.Delete("wantsCapture")
			window.SetQuality(render.Low)
		}
		if err := window.Draw(s, c); err != nil {
			log.Fatal(err)
		}
		width, height := window.Size()
		page.Set("state", fmt.Sprintf("%dx%d, mouse %v", width, height, window.RelativeMouse()))
		page.Set("frame", frame)
	}
}

// hum plays 500 Hz from the left.
func hum() {
	samples := make([]float32, audio.SampleRate/10)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*500*float64(i)/audio.SampleRate))
	}
	mixer := must(audio.NewMixer(audio.Acoustics{Near: 10, Far: 100}))
	mixer.Loop(must(audio.NewSound(samples, 1, audio.SampleRate)), audio.Source{Position: mgl32.Vec3{0, 10, 0}})
	if err := audio.Open(mixer).Err(); err != nil {
		log.Fatal(err)
	}
}
