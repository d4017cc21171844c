package audio_test

import (
	"fmt"
	"log"
	"slices"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/audio"
)

// An engine passes from the listener's left to the right.
func Example() {
	assets := fstest.MapFS{"sounds.yaml": {Data: []byte(`
sounds:
  engine:
    length: 1s
    loop: true
    layers:
      - {wave: saw, pitch: 80, lowpass: 600}
`)}}
	bank, err := audio.ReadBank(assets, "sounds.yaml")
	if err != nil {
		log.Fatal(err)
	}
	mixer, err := audio.NewMixer(audio.Acoustics{Near: 5, Far: 100, SpeedOfSound: 343}) // metres
	if err != nil {
		log.Fatal(err)
	}
	mixer.SetListener(audio.Listener{Forward: mgl32.Vec3{1, 0, 0}})

	// A game would call audio.Open(mixer), and leave the mixing to the device.
	second := make([]float32, 2*audio.SampleRate)
	engine := mixer.Loop(bank.Sound("engine"), audio.Source{Position: mgl32.Vec3{0, 10, 0}})
	for _, y := range []float32{10, 0, -10} {
		engine.Move(mgl32.Vec3{2, y, 0}, mgl32.Vec3{})
		mixer.Mix(second)
		var left, right float32
		for frame := range slices.Chunk(second[len(second)/2:], 2) {
			left, right = max(left, frame[0], -frame[0]), max(right, frame[1], -frame[1])
		}
		fmt.Printf("y=%v: left %.2f, right %.2f\n", y, left, right)
	}
	engine.Stop()
	// Output:
	// y=10: left 0.34, right 0.06
	// y=0: left 0.50, right 0.50
	// y=-10: left 0.06, right 0.34
}

func ExampleOpen() {
	mixer, err := audio.NewMixer(audio.Acoustics{Near: 5, Far: 100})
	if err != nil {
		log.Fatal(err)
	}
	device := audio.Open(mixer)
	defer device.Close()
	if err := device.Err(); err != nil {
		log.Print(err) // and play on in silence
	}
}
