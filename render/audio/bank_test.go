package audio

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func synth(t *testing.T, sound string) []float32 {
	t.Helper()
	bank, err := bankOf("sounds: {a: {" + sound + "}}")
	if err != nil {
		t.Fatal(err)
	}
	return bank.Sound("a").samples
}

func steady(t *testing.T, layer string) []float32 {
	t.Helper()
	return synth(t, "length: 1s, loop: true, layers: [{"+layer+"}]")
}

func TestSpectra(t *testing.T) {
	for _, c := range []struct {
		layer        string
		hertz, share float64 // of the strength at 500 Hz
	}{
		{"wave: sine", 1500, 0},
		{"wave: triangle", 1500, 1.0 / 9},
		{"wave: saw", 1000, 1.0 / 2},
		{"wave: square", 1000, 0},
		{"wave: square", 1500, 1.0 / 3},
		{"wave: saw, lowpass: 500", 1000, 0.5 * 0.2425 / 0.7071},
		{"wave: saw, highpass: 1000", 1000, 0.5 * 0.7071 / 0.2425},
		{"wave: saw, bandpass: 500, resonance: 10", 1000, 0.5 / 15.03},
		{"wave: sine, tremolo: {rate: 20, depth: 1}", 520, 0.5},
		{"wave: sine, fm: {ratio: 0.3, depth: 1}", 650, 0.4401 / 0.7652}, // Bessel functions of the depth
	} {
		s := steady(t, "pitch: 500, "+c.layer)
		near(t, c.layer, strength(s, c.hertz)/strength(s, 500), c.share, 0.01)
	}
}

func TestSweepAndVibrato(t *testing.T) {
	around := func(s []float32, frame int) float64 { return frequency(s[frame-600 : frame+600]) }
	s := steady(t, "wave: sine, pitch: [400, 1600, 400]")
	near(t, "a quarter through", around(s, SampleRate/4), 800, 5)
	near(t, "half way", around(s, SampleRate/2), 1600, 40)
	s = steady(t, "wave: sine, pitch: 1000, vibrato: {rate: 1, depth: 12}")
	near(t, "vibrato's top", around(s, SampleRate/4), 2000, 10)
}

func TestTiming(t *testing.T) {
	s := synth(t, `length: 1s, volume: 0.8, layers: [{wave: sine, pitch: 2000,
		start: 100ms, length: 300ms, attack: 100ms, hold: 100ms, repeat: {times: 2, every: 500ms}}]`)
	for ms, want := range map[int]float64{50: 0, 150: 0.4, 250: 0.8, 350: 0.1, 500: 0, 750: 0.8, 950: 0} {
		near(t, fmt.Sprint("the level at ", ms, " ms"), peak(s[ms*48:][:24]), want, 0.01)
	}
}

func TestReverbAddsATailThatDies(t *testing.T) {
	s := synth(t, "length: 100ms, reverb: {mix: 0.5, tail: 900ms}, layers: [{wave: noise, lowpass: 2000}]")
	near(t, "the length", float64(len(s)), SampleRate, 0)
	near(t, "the early tail", peak(s[tenth:2*tenth]), 0.15, 0.13)
	near(t, "the end", peak(s[9*tenth:]), 0, 0.001)
}

func TestLoopsJoinWithoutOffset(t *testing.T) {
	for _, sound := range []string{
		"layers: [{wave: sine, pitch: 61.7}]",
		"layers: [{wave: sine, pitch: [50, 93, 50], fm: {ratio: 1.41, depth: 1}, tremolo: {rate: 2.3, depth: 0.5}}]",
		"drive: 5, layers: [{wave: saw, pitch: 47.3, lowpass: 90, resonance: 4, vibrato: {rate: 1.7, depth: 2}}]",
		"layers: [{wave: noise, lowpass: 60}]",
		"reverb: {mix: 1, tail: 2s}, layers: [{wave: sine, pitch: 71, start: 600ms, length: 400ms, attack: 50ms}]",
	} {
		s := synth(t, "length: 730ms, loop: true, "+sound)
		// A kink or a jump shows as a second difference far above the wave's own.
		seam := slices.Concat(s[len(s)-2:], s[:2])
		for i := range 2 {
			near(t, sound+": the bend at the seam", seam[i]-2*seam[i+1]+seam[i+2], 0, 0.001)
		}
		near(t, sound+": the offset", strength(s, 0), 0, 1e-5)
		near(t, sound+": the peak", peak(s), defaultVolume, 1e-6)
	}
}

func TestASoundDoesNotDependOnItsNeighbours(t *testing.T) {
	const hiss = "{length: 50ms, layers: [{wave: noise}]}"
	alone, both := must(bankOf("sounds: {b: "+hiss+"}")), must(bankOf("sounds: {a: "+hiss+", b: "+hiss+"}"))
	if b := both.Sound("b").samples; !slices.Equal(b, alone.Sound("b").samples) || slices.Equal(b, both.Sound("a").samples) {
		t.Error("noise must follow from the name alone")
	}
	if !slices.Equal(both.Names(), []string{"a", "b"}) || both.Sound("c") != nil {
		t.Errorf("names: %v", both.Names())
	}
}

func TestRangeAndVary(t *testing.T) {
	sound := must(bankOf("sounds: {a: {length: 1s, loop: true, range: 3, vary: 2, layers: [{wave: sine, pitch: 1000}]}}")).Sound("a")
	m := newMixer()
	var pitches []float64
	for range 20 {
		v := m.Loop(sound, Source{Position: vec{60, 0, 0}})
		left, _ := settled(m)
		v.Stop()
		near(t, "the level at twice Near times the range", peak(left), 0.25, 0.002)
		pitches = append(pitches, frequency(left))
	}
	near(t, "the lowest pitch", slices.Min(pitches), 930, 40)
	near(t, "the highest pitch", slices.Max(pitches), 1080, 43)
}

func TestFiles(t *testing.T) {
	for _, path := range []string{"../wav/a.wav", `..\wav\a.wav`} {
		bank, err := ReadBank(fstest.MapFS{
			"yaml/s.yaml": {Data: []byte("\ufeffsounds:\r\n    a:\r\n        file: " + path + "\r\n        volume: 0.5\r\n")},
			"wav/a.wav":   {Data: riff(mono16, fourSamples)},
		}, "yaml/s.yaml")
		if err != nil || !slices.Equal(bank.Sound("a").samples, []float32{0, 0.25, -0.5, -0.125}) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if _, err := ReadBank(fstest.MapFS{}, "s.yaml"); err == nil || err.Error() != "s.yaml: file does not exist" {
		t.Errorf("a missing bank gave %v", err)
	}
}

func TestABankOfSeveralFiles(t *testing.T) {
	files := fstest.MapFS{
		"one/s.yaml": {Data: []byte("sounds: {a: {length: 1ms, layers: [{wave: noise}]}}")},
		"two/s.yaml": {Data: []byte("sounds: {b: {file: b.wav}}")},
		"two/b.wav":  {Data: riff(mono16, fourSamples)},
	}
	if names := must(ReadBank(files, "*/s.yaml")).Names(); !slices.Equal(names, []string{"a", "b"}) {
		t.Errorf("names: %v", names)
	}
	files["two/s.yaml"] = files["one/s.yaml"]
	const want = `two/s.yaml:1:10: the sound "a" is already declared at one/s.yaml:1:10`
	if _, err := ReadBank(files, "*/s.yaml"); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAHiddenFileIsReadOnlyByName(t *testing.T) {
	const sound = ": {length: 1ms, layers: [{wave: noise}]}}"
	files := fstest.MapFS{"s/a.yaml": {Data: []byte("sounds: {a" + sound)}, "s/._a.yaml": {Data: []byte("sounds: {b" + sound)}}
	for pattern, want := range map[string]string{"s/*.yaml": "a", "s/.*.yaml": "b"} {
		if names := must(ReadBank(files, pattern)).Names(); !slices.Equal(names, []string{want}) {
			t.Errorf("%s gives %v", pattern, names)
		}
	}
}

func TestMistakes(t *testing.T) {
	sound := func(text string) string { return "sounds:\n  a: {" + text + "}" }
	layer := func(text string) string { return "sounds:\n  a:\n    length: 1s\n    layers:\n    - {" + text + "}" }
	for _, c := range [][2]string{
		{"", "s.yaml:1:1: the file has no sounds"},
		{layer("wave: sien, pitch: 1"), `s.yaml:5:14: unknown wave "sien"; did you mean "sine"?`},
		{layer("wave: noise, lowpas: 1"), `did you mean "lowpass"?`},
		{layer("wave: sine"), `"pitch" is missing`},
		{layer("wave: noise, pitch: 9"), `"pitch" does not apply to noise`},
		{layer("wave: noise, resonance: 9"), `"resonance" does not apply`},
		{layer("wave: sine, pitch: [9, 0]"), "0 is out of range: it must be from 1 to 20000"},
		{layer("wave: sine, pitch: []"), "a sweep has 1 to 64"},
		{layer("wave: sine, pitch: .nan"), "expected a number"},
		{layer("wave: noise, tremolo: 3"), "expected {rate: ..., depth: ...}"},
		{layer("wave: noise, length: 20"), "20 needs a unit"},
		{layer("wave: noise, start: 1s"), "at 1s, but the sound is only 1s long"},
		{layer("wave: noise, length: 400ms, repeat: {times: 3, every: 400ms}"), "ends at 1.2s"},
		{layer("wave: noise, attack: 1s, hold: 1s"), "attack and hold take 2s"},
		{sound("layers: [{wave: noise}]"), `"length" is missing`},
		{sound("length: 1s, layers: []"), "no layers"},
		{sound("length: 31s, layers: [{wave: noise}]"), "from 1ms to 30s"},
		{sound("length: 1s, layers: [" + strings.Repeat("{wave: noise},", 33) + "]"), "the limit is 32"},
		{sound("length: 30s, layers: [{wave: noise, repeat: {times: 99, every: 1ms}}]"), "limit of 30 minutes"},
		{sound("file: a.wav"), `s.yaml:2:13: "a.wav": file does not exist`},
		{sound("file: s.yaml"), "not a WAV file"},
		{sound("file: ../a.wav"), "outside the game's files"},
	} {
		_, err := bankOf(c[0])
		if err == nil || !strings.Contains(err.Error(), c[1]) || strings.Count(err.Error(), "s.yaml:") != 1 {
			t.Errorf("%s\ngot %v\nwant only %q", c[0], err, c[1])
		}
	}
}

func FuzzReadBank(f *testing.F) {
	f.Add("sounds: {a: {length: 9ms, drive: 2, reverb: {mix: 1, tail: 50ms}, layers: [{wave: saw, pitch: [1, 20000], fm: {ratio: 2, depth: 3}}]}}")
	f.Add("sounds: {a: {length: 1ms, loop: true, layers: [{wave: crackle, pitch: 1, bandpass: [20000, 1], resonance: 50}]}}")
	f.Add("sounds: {a: {length: 8ms, layers: [{wave: noise, volume: 0, start: 1ms, attack: 0, repeat: {times: 2, every: 3ms}}]}}")
	f.Fuzz(func(t *testing.T, text string) {
		if bank, err := bankOf(text); err == nil {
			for _, name := range bank.Names() {
				checkPlays(t, bank.Sound(name))
			}
		}
	})
}
