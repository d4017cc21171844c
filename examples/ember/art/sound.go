package art

import (
	"bytes"
	"encoding/binary"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/ebitengine/oto/v3"
)

const sampleRate = 22050

// Sound is notes in a row. Each fades out as its pitch slides.
type Sound struct {
	Notes   []float64 // in hertz
	Seconds float64   // of each
	Slide   float64   // the share by which the pitch rises
	Noise   float64   // from 0 for a pure tone to 1 for a hiss
}

func (s Sound) samples() (data []byte) {
	count := int(s.Seconds * sampleRate)
	for _, pitch := range s.Notes {
		var phase float64
		for i := range count {
			done := float64(i) / float64(count)
			phase += pitch * (1 + s.Slide*done) / sampleRate
			triangle := 4*math.Abs(phase-math.Round(phase)) - 1
			level := (triangle*(1-s.Noise) + (2*rand.Float64()-1)*s.Noise) * (1 - done) * min(float64(i)/40, 1)
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(level)))
		}
	}
	return data
}

// Speaker plays sounds. It uses oto itself, since Ebitengine's audio ends the game on a machine that has no sound.
type Speaker struct {
	Muted   bool
	device  atomic.Pointer[oto.Context]
	playing []*oto.Player // or they would be collected
}

// Open starts the device in the background. A browser allows that only after a key or a click.
func (s *Speaker) Open() {
	go func() {
		device, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sampleRate, ChannelCount: 1, Format: oto.FormatFloat32LE})
		if err == nil {
			<-ready
			err = device.Err()
		}
		if err != nil {
			log.Print("there will be no sound: ", err)
			return
		}
		s.device.Store(device)
	}()
}

// Play starts a sound, at a volume from 0 to 1.
func (s *Speaker) Play(sound Sound, volume float64) {
	const loudest, mostAtOnce = 0.25, 8
	device := s.device.Load()
	s.playing = slices.DeleteFunc(s.playing, func(p *oto.Player) bool { return !p.IsPlaying() })
	if device == nil || s.Muted || volume <= 0 || len(s.playing) >= mostAtOnce {
		return
	}
	player := device.NewPlayer(bytes.NewReader(sound.samples()))
	player.SetVolume(loudest * volume)
	player.Play()
	s.playing = append(s.playing, player)
}
