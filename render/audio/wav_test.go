package audio

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func littleEndian(values ...any) (data []byte) {
	for _, value := range values {
		data = must(binary.Append(data, binary.LittleEndian, value))
	}
	return data
}

func chunk(id string, body []byte) []byte {
	return littleEndian([]byte(id), uint32(len(body)), body, make([]byte, len(body)%2))
}

func riff(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

func formatBody(encoding, channels, rate, bits int) []byte {
	frame := channels * bits / 8
	return littleEndian(uint16(encoding), uint16(channels), uint32(rate), uint32(rate*frame), uint16(frame), uint16(bits))
}

func format(encoding, channels, rate, bits int) []byte {
	return chunk("fmt ", formatBody(encoding, channels, rate, bits))
}

var (
	mono16      = format(wavPCM, 1, SampleRate, 16)
	fourSamples = chunk("data", littleEndian([]int16{0, 16384, -32768, -8192}))
	fourValues  = []float32{0, 0.5, -1, -0.25}
)

func TestWAVEncodings(t *testing.T) {
	for _, c := range []struct {
		encoding, bits int
		data           []byte
	}{
		{wavPCM, 8, []byte{128, 192, 0, 96}},
		{wavPCM, 16, fourSamples[8:]},
		{wavPCM, 24, []byte{0, 0, 0, 0, 0, 0x40, 0, 0, 0x80, 0, 0, 0xE0}},
		{wavPCM, 32, littleEndian([]int32{0, 1 << 30, -1 << 31, -1 << 29})},
		{wavFloat, 32, littleEndian([]float32{float32(math.NaN()), 0.5, -1, -0.25})},
		{wavFloat, 64, littleEndian([]float64{math.Inf(1), 0.5, -1, -0.25})},
	} {
		for channels := 1; channels <= 2; channels++ {
			extensible := littleEndian(formatBody(wavExtensible, channels, SampleRate, c.bits), uint16(22), uint16(c.bits), uint32(3),
				uint16(c.encoding), []byte("\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"))
			for _, header := range [][]byte{format(c.encoding, channels, SampleRate, c.bits), chunk("fmt ", extensible)} {
				s, err := DecodeWAV(riff(header, chunk("data", c.data)))
				if err != nil || s.channels != channels || !slices.Equal(s.samples, fourValues) {
					t.Errorf("encoding %d, %d bits, %d channels: %+v, %v", c.encoding, c.bits, channels, s, err)
				}
			}
		}
	}
}

func oddLayouts() map[string][]byte {
	odd := chunk("LIST", []byte("abc"))
	streamed := func(size uint32) []byte {
		return littleEndian([]byte("RIFF"), size, []byte("WAVE"), mono16, []byte("data"), size, fourSamples[8:])
	}
	return map[string][]byte{
		"odd chunk":        riff(odd, mono16, odd, fourSamples, odd),
		"no padding":       riff(mono16, odd[:len(odd)-1], fourSamples),
		"data first":       riff(fourSamples, mono16),
		"long format":      riff(chunk("fmt ", append(formatBody(wavPCM, 1, SampleRate, 16), 0, 0)), fourSamples),
		"tag after":        append(riff(mono16, fourSamples), "TAG a song"...),
		"sizes left at 0":  streamed(0),
		"sizes left at -1": streamed(math.MaxUint32),
		"cut in a sample":  append(streamed(1000), 7),
	}
}

func TestWAVLayouts(t *testing.T) {
	for name, data := range oddLayouts() {
		if s, err := DecodeWAV(data); err != nil || !slices.Equal(s.samples, fourValues) {
			t.Errorf("%s: %+v, %v", name, s, err)
		} else if s.Truncated() != (name == "cut in a sample") {
			t.Errorf("%s: Truncated is %v", name, s.Truncated())
		}
	}
}

func TestWAVRefusals(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a WAV file":     nil,
		"an Ogg file":        []byte("OggS and so on"),
		"no whole format":    riff(fourSamples),
		"no data chunk":      riff(mono16),
		"no samples":         riff(mono16, chunk("data", nil), chunk("LIST", []byte("info"))),
		"compressed":         riff(format(2, 1, SampleRate, 4), fourSamples),
		"0-bit":              riff(format(wavPCM, 1, SampleRate, 0), fourSamples),
		"6 channels":         riff(format(wavPCM, 6, SampleRate, 16), fourSamples),
		"0 channels":         riff(format(wavPCM, 0, SampleRate, 16), fourSamples),
		"rate is 0 Hz":       riff(format(wavPCM, 1, 0, 16), fourSamples),
		"limit of 5 minutes": riff(format(wavPCM, 1, 1000, 8), chunk("data", make([]byte, 300_001))),
		"limit of 64 MiB":    make([]byte, MaxWAVBytes+1),
	} {
		if _, err := DecodeWAV(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRates(t *testing.T) {
	for _, rate := range []int{8000, 11025, 44100, 96000, 192000} {
		s := must(NewSound(cosine(2000, 0.5, rate, rate), 1, rate))
		name := fmt.Sprint("at ", rate, " Hz, ")
		near(t, name+"the length", s.Length().Seconds(), 1, 0)
		for i, want := range cosine(2000, 0.5, SampleRate, SampleRate) {
			if near(t, name+"a sample", s.samples[i], float64(want), 0.002); t.Failed() {
				return
			}
		}
	}
	ultrasound := must(NewSound(cosine(40000, 1, 9600, 96000), 1, 96000))
	near(t, "ultrasound folded down", peak(ultrasound.samples), 0, 0.002)
}

func FuzzDecodeWAV(f *testing.F) {
	for _, data := range oddLayouts() {
		f.Add(data)
	}
	f.Add(riff(format(wavFloat, 2, 22050, 32), fourSamples))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := DecodeWAV(data); err == nil {
			checkPlays(t, s)
		}
	})
}

func checkPlays(t *testing.T, s *Sound) {
	t.Helper()
	m := newMixer()
	m.Play(s, Source{Flat: true})
	m.Loop(s, Source{Semitones: 30})
	left, _ := record(m, 3*blockFrames)
	if slices.ContainsFunc(s.samples, func(s float32) bool { return !finite(s) }) ||
		slices.ContainsFunc(left, func(s float32) bool { return !(mgl32.Abs(s) <= 1) }) {
		t.Error("a sample is out of range")
	}
}
