package audio

import (
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

type fields = map[string]*yamldoc.Node

// bankReader turns YAML files into plans for sounds, and reports what it cannot use.
type bankReader struct {
	yamldoc.Report
	fsys  fs.FS
	plans map[string]plan
	work  int64 // frames asked for so far
}

const (
	lowestHertz, highestHertz = 1, 20_000

	defaultVolume    = 0.5
	defaultResonance = 0.707
	defaultAttack    = SampleRate / 1000
)

// plan is a sound that has been read, and is yet to be made.
type plan struct {
	pos         yamldoc.Pos
	recipe      recipe
	recording   *Sound
	reach, vary float64
}

func (r *bankReader) overworked() bool { return r.work > int64(framesIn(maxBankWork)) }

func (r *bankReader) readFile(name string) {
	data, err := readUpTo(r.fsys, name, yamldoc.MaxBytes+1)
	if err != nil {
		r.Errorf(yamldoc.Pos{File: name}, "%v", err)
		return
	}
	errorsBefore := r.ErrorCount()
	entries := r.Map(r.Fields(r.Parse(name, data), "sounds")["sounds"])
	if r.ErrorCount() == errorsBefore && len(entries) == 0 {
		r.Errorf(yamldoc.Pos{File: name, Line: 1, Col: 1}, `the file has no sounds; list them under "sounds:"`)
	}
	for _, entry := range entries {
		if first, taken := r.plans[entry.Key.Text]; taken {
			r.Errorf(entry.Key.Pos, "the sound %s is already declared at %s", yamldoc.Quote(entry.Key.Text), first.pos)
			continue
		}
		if r.plans[entry.Key.Text] = r.plan(entry); r.overworked() {
			r.Errorf(entry.Key.Pos, "this takes the bank past the limit of %g minutes of sounds and layers", maxBankWork.Minutes())
			return
		}
	}
}

func (r *bankReader) plan(entry yamldoc.Pair) plan {
	f := r.Fields(entry.Value, "file", "layers", "length", "loop", "volume", "range", "vary", "drive", "reverb")
	p := plan{pos: entry.Key.Pos, reach: r.number(f["range"], 1, 0.01, 100), vary: r.number(f["vary"], 0, 0, 12)}
	if f["file"] != nil {
		r.refuse(f, "a sound from a file", "layers", "length", "loop", "drive", "reverb")
		p.recording = r.recording(f["file"], r.number(f["volume"], 1, 0, 1))
	} else if r.Require(entry.Value, "length", "layers") {
		p.recipe = r.recipe(f)
	}
	return p
}

func (r *bankReader) recording(n *yamldoc.Node, volume float64) *Sound {
	name, ok := r.String(n)
	if !ok {
		return nil
	}
	name = strings.ReplaceAll(name, `\`, "/")
	full := path.Join(path.Dir(n.Pos.File), name)
	if path.IsAbs(name) || strings.Contains(name, ":") || !fs.ValidPath(full) {
		r.Errorf(n.Pos, "%s is outside the game's files; give a path from this file's folder", yamldoc.Quote(n.Text))
		return nil
	}
	var sound *Sound
	data, err := readUpTo(r.fsys, full, MaxWAVBytes+1)
	r.work += int64(len(data) / 8) // a file costs time even if it is refused
	if err == nil {
		sound, err = DecodeWAV(data)
	}
	if err != nil {
		r.Errorf(n.Pos, "%s: %v", yamldoc.Quote(full), err)
		return nil
	}
	r.work += int64(sound.frames())
	scale(sound.samples, float32(volume))
	scale(sound.peaks, float32(volume))
	return sound
}

func (r *bankReader) recipe(f fields) recipe {
	longest := framesIn(maxSynthLength)
	c := recipe{
		length: r.frames(f["length"], longest, time.Millisecond),
		volume: r.number(f["volume"], defaultVolume, 0, 1),
		drive:  r.number(f["drive"], 0, 0, 50),
	}
	c.loop, _ = r.Bool(f["loop"])
	room := r.pair(f["reverb"], "mix", "tail")
	c.reverb = reverb{r.number(room["mix"], 0, 0, 1), r.frames(room["tail"], 0, 50*time.Millisecond)}
	r.work += int64(c.length + c.reverb.tail)

	layers := f["layers"]
	items := r.List(layers)
	switch {
	case len(items) > maxLayers:
		r.Errorf(items[maxLayers].Pos, "the sound has %d layers; the limit is %d", len(items), maxLayers)
		return c
	case len(items) == 0 && (layers.IsNull() || layers.Is(yamldoc.List)):
		r.Errorf(layers.Pos, "the sound has no layers; give it one, such as {wave: sine, pitch: 440}")
	}
	for _, n := range items {
		l := r.layer(n, &c)
		r.work += int64(l.length) * int64(l.times)
		c.layers = append(c.layers, l)
	}
	return c
}

func (r *bankReader) layer(n *yamldoc.Node, c *recipe) layer {
	f := r.Fields(n, "wave", "pitch", "volume", "start", "length", "attack", "hold", "repeat",
		"lowpass", "highpass", "bandpass", "resonance", "vibrato", "tremolo", "fm")
	r.Require(n, "wave")
	kind, known := r.OneOf(f["wave"], "wave", waveNames...)
	l := layer{
		wave:      wave(kind),
		pitch:     r.sweep(f["pitch"]),
		volume:    r.number(f["volume"], 1, 0, 10),
		resonance: r.number(f["resonance"], defaultResonance, 0.5, 50),
		vibrato:   r.wobble(f["vibrato"], 24),
		tremolo:   r.wobble(f["tremolo"], 1),
	}
	fm := r.pair(f["fm"], "ratio", "depth")
	l.fmRatio, l.fmDepth = r.number(fm["ratio"], 1, 0.01, 32), r.number(fm["depth"], 0, 0, 32)
	filtered := false
	for kind, key := range filterNames {
		l.filters[kind] = r.sweep(f[key])
		filtered = filtered || f[key] != nil
	}
	if !filtered {
		r.refuse(f, "a layer with no lowpass, highpass or bandpass", "resonance")
	}
	if l.wave == noiseWave {
		r.refuse(f, "noise, which takes its colour from lowpass, highpass or bandpass", "pitch", "vibrato", "fm")
	} else if known {
		r.Require(n, "pitch")
	}
	if l.wave == crackleWave {
		r.refuse(f, "crackle", "fm")
	}
	r.timing(n, f, &l, c)
	return l
}

func (r *bankReader) timing(n *yamldoc.Node, f fields, l *layer, c *recipe) {
	errorsBefore := r.ErrorCount()
	l.steady = c.loop
	for _, key := range []string{"start", "length", "attack", "hold", "repeat"} {
		l.steady = l.steady && f[key] == nil
	}
	repeat := r.pair(f["repeat"], "times", "every")
	times, _ := r.Int(repeat["times"], 1, maxRepeats)
	l.times, l.every = max(1, int(times)), r.frames(repeat["every"], 0, time.Millisecond)
	l.start = r.frames(f["start"], 0, 0)
	lastStart := l.start + (l.times-1)*l.every
	l.length = r.frames(f["length"], max(0, c.length-lastStart), time.Millisecond)
	l.attack, l.hold = r.frames(f["attack"], defaultAttack, 0), r.frames(f["hold"], 0, 0)
	switch {
	case r.ErrorCount() > errorsBefore:
	case lastStart >= c.length:
		r.Errorf(n.Pos, "the layer starts for the last time at %v, but the sound is only %v long", duration(lastStart), duration(c.length))
	case l.length > c.length || !c.loop && lastStart+l.length > c.length:
		r.Errorf(n.Pos, "the layer ends at %v, but the sound is only %v long", duration(lastStart+l.length), duration(c.length))
	case l.attack+l.hold > l.length:
		r.Errorf(n.Pos, "attack and hold take %v, but the layer is only %v long", duration(l.attack+l.hold), duration(l.length))
	}
}

// refuse reports keys that would otherwise be ignored.
func (r *bankReader) refuse(f fields, what string, keys ...string) {
	for _, key := range keys {
		if n := f[key]; n != nil {
			r.Errorf(n.Pos, "%q does not apply to %s", key, what)
		}
	}
}

// pair reads an optional mapping that needs both of its keys.
func (r *bankReader) pair(n *yamldoc.Node, first, second string) fields {
	if n != nil && !n.Is(yamldoc.Map) {
		r.Expected(n, "{"+first+": ..., "+second+": ...}")
		return nil
	}
	r.Require(n, first, second)
	return r.Fields(n, first, second)
}

func (r *bankReader) wobble(n *yamldoc.Node, deepest float64) wobble {
	f := r.pair(n, "rate", "depth")
	return wobble{r.number(f["rate"], 0, 0.01, 200), r.number(f["depth"], 0, 0, deepest)}
}

func (r *bankReader) sweep(n *yamldoc.Node) sweep {
	if n == nil {
		return nil
	}
	points := []*yamldoc.Node{n}
	if n.Is(yamldoc.List) {
		points = n.Items
	}
	if len(points) == 0 || len(points) > maxSweepPoints {
		r.Errorf(n.Pos, "a sweep has 1 to %d frequencies, and this one has %d", maxSweepPoints, len(points))
		return nil
	}
	s := make(sweep, len(points))
	for i, point := range points {
		s[i] = r.number(point, lowestHertz, lowestHertz, highestHertz)
	}
	return s
}

func (r *bankReader) number(n *yamldoc.Node, fallback, low, high float64) float64 {
	value, ok := r.Float(n)
	if ok && (value < low || value > high) {
		r.Errorf(n.Pos, "%g is out of range: it must be from %g to %g", value, low, high)
	} else if ok {
		return value
	}
	return fallback
}

// frames reads whole milliseconds, so its result is a multiple of controlFrames.
func (r *bankReader) frames(n *yamldoc.Node, fallback int, shortest time.Duration) int {
	value, ok := r.Duration(n)
	if ok && (value < shortest || value > maxSynthLength) {
		r.Errorf(n.Pos, "%v is out of range: it must be from %v to %v", value, shortest, maxSynthLength)
	} else if ok {
		return framesIn(value)
	}
	return fallback
}
