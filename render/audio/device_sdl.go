//go:build cgo

package audio

import (
	"runtime"

	"github.com/veandco/go-sdl2/sdl"
)

type soundCard struct{ id sdl.AudioDeviceID }

func openSoundCard() (output, error) {
	// SDL keeps the reason for a failure with the thread that failed.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return nil, err
	}
	// With no changes allowed, SDL converts to whatever the card needs.
	spec := sdl.AudioSpec{Freq: SampleRate, Format: sdl.AUDIO_F32SYS, Channels: 2, Samples: deviceFrames}
	id, err := sdl.OpenAudioDevice("", false, &spec, nil, 0)
	if err != nil {
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
		return nil, err
	}
	sdl.PauseAudioDevice(id, false)
	return soundCard{id}, nil
}

func (c soundCard) room() int { return queueFrames - int(sdl.GetQueuedAudioSize(c.id))/(2*sampleBytes) }

func (c soundCard) write(samples []float32) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return sdl.QueueAudio(c.id, bytesOf(samples))
}

func (c soundCard) close() {
	sdl.CloseAudioDevice(c.id)
	sdl.QuitSubSystem(sdl.INIT_AUDIO)
}
