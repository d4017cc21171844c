package audio

import "time"

const (
	// SampleRate is the frames per second of every [Sound] and of [Mixer.Mix].
	SampleRate = 48000
	// Channels is how many voices are heard at once.
	Channels = 96
	// MaxVoices bounds the voices that a mixer keeps track of, heard or not.
	MaxVoices = 1024

	// MaxWAVBytes bounds the size of a WAV file.
	MaxWAVBytes = 64 << 20
	// MaxLength bounds the length of a sound.
	MaxLength = 5 * time.Minute
)

const (
	minRate, maxRate = 1000, 768_000 // of a recording
	maxSample        = 16            // float recordings may pass full scale, but not overflow the mix

	maxSynthLength = 30 * time.Second
	maxLayers      = 32
	maxSweepPoints = 64
	maxRepeats     = 256
	// maxBankWork bounds the time and memory that one bank can ask for. It
	// counts every sound, layer and repeat by its length.
	maxBankWork = 30 * time.Minute
)

func framesIn(d time.Duration) int { return int(d.Microseconds() * SampleRate / 1e6) }

func duration(frames int) time.Duration {
	return time.Duration(frames/SampleRate)*time.Second + time.Duration(frames%SampleRate)*time.Second/SampleRate
}
