package audio

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

func TestDistanceAndPanning(t *testing.T) {
	const loud, soft = 1.3968, 0.2212 // √2 times the cosine and sine of 9°
	for name, c := range map[string]struct {
		listener    Listener
		source      Source
		left, right float64
	}{
		"flat":           {Listener{}, Source{Flat: true, Position: vec{0, 5000, 0}}, 1, 1},
		"quieter":        {Listener{}, Source{Flat: true, Decibels: -20}, 0.1, 0.1},
		"in the head":    {Listener{}, Source{}, 1, 1},
		"near":           {Listener{}, Source{Position: vec{10, 0, 0}}, 1, 1},
		"twice near":     {Listener{}, Source{Position: vec{20, 0, 0}}, 0.5, 0.5},
		"almost far":     {Listener{}, Source{Position: vec{990, 0, 0}}, 0, 0},
		"past far":       {Listener{}, Source{Position: vec{2000, 0, 0}}, 0, 0},
		"behind":         {Listener{}, Source{Position: vec{-10, 0, 0}}, 0.75, 0.75},
		"left":           {Listener{}, Source{Position: vec{0, 10, 0}}, loud, soft},
		"right":          {Listener{}, Source{Position: vec{0, -10, 0}}, soft, loud},
		"turned":         {Listener{Position: vec{50, 0, 0}, Forward: vec{0, 7, 0}}, Source{Position: vec{60, 0, 0}}, soft, loud},
		"on the ceiling": {Listener{Up: vec{0, 0, -1}}, Source{Position: vec{0, 10, 0}}, soft, loud},
		"on a wall":      {Listener{Up: vec{0, 1, 0}}, Source{Position: vec{0, 0, 10}}, soft, loud},
		"looking up":     {Listener{Forward: vec{0, 0, 1}}, Source{Position: vec{0, 10, 0}}, loud, soft},
	} {
		for _, unit := range []float32{1e-6, 1, 1e6} {
			m := must(NewMixer(Acoustics{Near: 10 * unit, Far: 1000 * unit}))
			listener, source := c.listener, c.source
			listener.Position, source.Position = listener.Position.Mul(unit), source.Position.Mul(unit)
			m.SetListener(listener)
			m.Loop(tone(0, 0.25), source)
			left, right := settled(m)
			near(t, name+": left", 4*peak(left), c.left, 0.001)
			near(t, name+": right", 4*peak(right), c.right, 0.001)
		}
	}
}

func TestPitch(t *testing.T) {
	for name, c := range map[string]struct {
		listener, source, semitones float32
		hertz                       float64
	}{
		"approaching":      {0, -34, 0, 1000 / 0.9},
		"leaving":          {0, 34, 0, 1000 / 1.1},
		"listener closing": {34, 0, 0, 1100},
		"in convoy":        {34, 34, 0, 1000},
		"supersonic":       {0, -1e9, 0, 2000},
		"an octave down":   {0, 0, -12, 500},
	} {
		m := newMixer()
		m.SetListener(Listener{Velocity: vec{c.listener, 0, 0}})
		m.Loop(tone(1000, 0.5), Source{Position: vec{20, 0, 0}, Velocity: vec{c.source, 0, 0}, Semitones: c.semitones})
		left, _ := settled(m)
		near(t, name, frequency(left), c.hertz, 1)
	}
}

func TestStereoIsKeptOnlyWhenFlat(t *testing.T) {
	leftOnly := must(NewSound(slices.Repeat([]float32{0.5, 0}, 1000), 2, SampleRate))
	for flat, want := range map[bool][2]float64{true: {0.5, 0}, false: {0.25, 0.25}} {
		m := newMixer()
		m.Loop(leftOnly, Source{Flat: flat})
		left, right := settled(m)
		near(t, "left", peak(left), want[0], 1e-4)
		near(t, "right", peak(right), want[1], 1e-4)
	}
}

func TestNoClicks(t *testing.T) {
	ramp := make([]float32, 3000)
	for i := range ramp {
		ramp[i] = 0.4 * float32(i) / 3000
	}
	for name, change := range map[string]func(*Mixer, Voice){
		"stop":     func(_ *Mixer, v Voice) { v.Stop() },
		"stop all": func(m *Mixer, _ Voice) { m.StopAll() },
		"teleport": func(_ *Mixer, v Voice) { v.Move(vec{5000, 0, 0}, vec{}) },
		"quieter":  func(_ *Mixer, v Voice) { v.Set(Source{Decibels: -40}) },
		"turn":     func(m *Mixer, _ Voice) { m.SetListener(Listener{Forward: vec{-1, 0, 0}}) },
		"mute":     func(m *Mixer, _ Voice) { m.SetVolume(0) },
		"one-shot with raw ends": func(m *Mixer, _ Voice) {
			m.Play(must(NewSound(cosine(0, 0.4, 999, SampleRate), 1, SampleRate)), Source{})
		},
		"loop that does not join": func(m *Mixer, _ Voice) { m.Loop(must(NewSound(ramp, 1, SampleRate)), Source{}) },
		"stolen": func(m *Mixer, _ Voice) {
			whisper := tone(0, 1e-4)
			for range Channels {
				m.Play(whisper, Source{Flat: true})
			}
		},
	} {
		m := newMixer()
		v := m.Loop(tone(0, 0.2), Source{Position: vec{0, 10, 0}})
		before, _ := record(m, tenth)
		change(m, v)
		after, _ := record(m, 2*tenth)
		near(t, name+": the largest step", largestStep(append(before, after...)), 0, 0.009)
		if slices.Max(after)-slices.Min(after) < 0.15 {
			t.Errorf("%s changed nothing", name)
		}
	}
}

func TestVoiceLifetime(t *testing.T) {
	m := newMixer()
	once, unheard := m.Play(tone(100, 0.1), Source{}), m.Play(tone(100, 0.1), Source{Position: vec{9000, 0, 0}})
	record(m, 9*tenth)
	if !once.Playing() || !unheard.Playing() {
		t.Error("a one-shot ended early")
	}
	record(m, 2*tenth)
	loop := m.Loop(tone(100, 0.1), Source{})
	for _, stale := range []Voice{once, unheard, {}, m.Play(nil, Source{}), m.Loop(&Sound{}, Source{})} {
		if stale.Playing() {
			t.Error("a voice outlived its sound")
		}
		stale.Move(vec{9000, 0, 0}, vec{})
		stale.Stop()
	}
	record(m, tenth)
	left, _ := record(m, 2*SampleRate)
	near(t, "the loop, over its seam", strength(left, 100), 0.1, 1e-5)
	loop.Stop()
	left, _ = settled(m)
	if peak(left) != 0 || loop.Playing() || len(m.free) != MaxVoices {
		t.Errorf("after Stop: peak %g, %d voices free", peak(left), len(m.free))
	}
}

func TestStealing(t *testing.T) {
	m, crowd := newMixer(), tone(0, 0.005)
	hum, faint := m.Loop(tone(200, 0.002), Source{}), m.Play(tone(300, 0.001), Source{})
	settled(m)
	for range Channels + 20 {
		m.Play(crowd, Source{})
	}
	m.Play(tone(400, 0.0001), Source{Flat: true})
	left, _ := settled(m)
	near(t, "voices of the crowd", strength(left, 0)/2/0.005, Channels-1, 0.01)
	near(t, "the flat voice", strength(left, 400), 0.0001, 1e-6)
	near(t, "the stolen voices", strength(left, 200)+strength(left, 300), 0, 1e-6)
	if !hum.Playing() || faint.Playing() {
		t.Errorf("playing: loop %v, one-shot %v", hum.Playing(), faint.Playing())
	}
	record(m, SampleRate)
	left, _ = settled(m)
	near(t, "the loop once there is room", strength(left, 200), 0.002, 1e-5)
}

func TestTailsAreStolenBeforeFreshSounds(t *testing.T) {
	m := newMixer()
	bang := m.Play(must(NewSound(append(cosine(0, 0.5, 100, SampleRate), cosine(0, 0.001, SampleRate, SampleRate)...), 1, SampleRate)), Source{})
	record(m, tenth)
	fresh := tone(0, 0.002)
	for range Channels {
		m.Play(fresh, Source{})
	}
	if record(m, tenth); bang.Playing() {
		t.Error("the tail kept its channel")
	}
}

func TestFullMixer(t *testing.T) {
	m, sound := newMixer(), tone(100, 0.1)
	for range 2 * MaxVoices {
		m.Play(sound, Source{Position: vec{500, 0, 0}})
	}
	if m.Play(sound, Source{Position: vec{900, 0, 0}}).Playing() || !m.Play(sound, Source{}).Playing() {
		t.Error("a newcomer must get in if, and only if, it is louder")
	}
	for i := range MaxVoices + 1 {
		if m.Loop(sound, Source{}).Playing() != (i < MaxVoices) {
			t.Fatalf("loop %d", i)
		}
	}
}

func TestLimiterKeepsTheWaveClean(t *testing.T) {
	m, sound := newMixer(), tone(500, 1)
	m.Loop(tone(1100, 0.1), Source{})
	for range 50 {
		m.Play(sound, Source{})
	}
	onset, _ := record(m, tenth)
	left, _ := settled(m)
	near(t, "the first peak", peak(onset), 0.97, 0.011)
	near(t, "the tone", strength(left, 500), 0.97, 0.011)
	near(t, "its third harmonic", strength(left, 1500), 0, 0.001)
	record(m, 2*SampleRate)
	left, _ = settled(m)
	near(t, "the quiet tone afterwards", peak(left), 0.1, 1e-4)
}

func TestBufferSizeDoesNotMatter(t *testing.T) {
	var streams [2][]float32
	for i, size := range []int{7, 7000} {
		m := newMixer()
		m.Play(tone(440, 2), Source{Position: vec{3, 4, 0}, Semitones: 1})
		streams[i] = make([]float32, 7000)
		for part := range slices.Chunk(streams[i], size) {
			m.Mix(part)
		}
	}
	if !slices.Equal(streams[0], streams[1]) || peak(streams[0]) == 0 {
		t.Error("the streams differ, or are silent")
	}
}

func TestWildNumbers(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	values := []float32{0, 0, 0, 1, 1, -1, 20, -20, 300, 1e-44, 1e-20, math.MaxFloat32, -math.MaxFloat32, inf, -inf, nan}
	random := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return values[random.IntN(len(values))] }
	vector := func() vec { return vec{number(), number(), number()} }
	source := func() Source { return Source{vector(), vector(), random.IntN(4) == 0, number(), number()} }
	sounds := []*Sound{tone(100, 1), must(NewSound(values, 2, 8000)), must(NewSound([]float32{1}, 1, maxRate))}
	m, out := newMixer(), make([]float32, 300)
	var voices [64]Voice
	for range 5000 {
		v := &voices[random.IntN(len(voices))]
		v.Stop()
		*v = m.start(sounds[random.IntN(len(sounds))], source(), random.IntN(2) == 0)
		voices[random.IntN(len(voices))].Set(source())
		voices[random.IntN(len(voices))].Move(vector(), vector())
		m.SetListener(Listener{vector(), vector(), vector(), vector()})
		m.SetVolume(number())
		m.Mix(out)
		if i := slices.IndexFunc(out, func(s float32) bool { return !(mgl32.Abs(s) <= 1) }); i >= 0 {
			t.Fatalf("a sample is %g", out[i])
		}
	}
	m.StopAll()
	m.SetVolume(1)
	record(m, 3*SampleRate)
	m.Loop(tone(100, 0.5), Source{Flat: true})
	left, _ := settled(m)
	near(t, "a tone afterwards", peak(left), 0.5, 1e-4)

	for _, a := range []Acoustics{{}, {1, 1, 0}, {nan, 2, 0}, {1, inf, 0}, {1, 2, -1}, {1, 2, nan}} {
		if _, err := NewMixer(a); err == nil {
			t.Errorf("%+v was accepted", a)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	m, sound, out := newMixer(), tone(100, 0.1), make([]float32, 2048)
	allocations := testing.AllocsPerRun(20, func() {
		for i := range 150 {
			m.Play(sound, Source{}).Move(vec{float32(i), 0, 0}, vec{1, 0, 0})
		}
		loop := m.Loop(sound, Source{Flat: true})
		m.SetListener(Listener{})
		m.Mix(out)
		loop.Stop()
	})
	near(t, "allocations", allocations, 0, 0)
}

func BenchmarkMixAllChannels(b *testing.B) {
	m, sound, out := newMixer(), tone(440, 0.1), make([]float32, 2*tenth)
	for i := range 2 * Channels {
		m.Loop(sound, Source{Position: vec{float32(i), 20, 0}, Velocity: vec{9, 0, 0}})
	}
	for b.Loop() {
		m.Mix(out)
	}
	b.ReportMetric(float64(b.N)/10/b.Elapsed().Seconds(), "x-real-time")
}
