package audio

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// blockFrames is how much is mixed at once, and so how often voices are placed.
const blockFrames = 256

// block is stereo: left and right in turn.
type block [2 * blockFrames]float32

// Mixer plays sounds around a listener. It is safe for concurrent use, and
// allocates nothing after [NewMixer]. A call that is given NaN, or an infinite
// vector, does nothing.
//
// When more than [Channels] voices could be heard, flat ones come first and then
// the loudest. A one-shot that loses its channel fades out and ends; a loop
// runs on unheard, and comes back when there is room.
type Mixer struct {
	mu        sync.Mutex
	acoustics Acoustics
	ears      ears
	volume    float64
	random    rand.PCG

	live, free []*voice
	audible    []*voice // scratch for assignChannels

	limiter limiter
	mixed   block
	unread  []float32 // the end of mixed
}

// NewMixer returns a mixer at full volume, whose listener is at the origin and faces +X.
func NewMixer(a Acoustics) (*Mixer, error) {
	if !(a.Near > 0 && a.Far > a.Near && finite(a.Far) && a.SpeedOfSound >= 0 && finite(a.SpeedOfSound)) {
		return nil, fmt.Errorf("audio: acoustics need finite values with 0 < Near < Far and SpeedOfSound >= 0, not %+v", a)
	}
	m := &Mixer{
		acoustics: a,
		volume:    1,
		live:      make([]*voice, 0, MaxVoices),
		free:      make([]*voice, MaxVoices),
		audible:   make([]*voice, 0, MaxVoices),
		limiter:   limiter{gain: 1, allowed: 1},
	}
	voices := make([]voice, MaxVoices)
	for i := range voices {
		m.free[i] = &voices[i]
	}
	m.SetListener(Listener{})
	return m, nil
}

// SetListener places the ears. Call it every frame.
func (m *Mixer) SetListener(l Listener) {
	if !finiteVectors(l.Position, l.Velocity, l.Forward, l.Up) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ears.position, m.ears.velocity = widen(l.Position), widen(l.Velocity)
	m.ears.face(l.Forward, l.Up)
}

// SetVolume sets the volume of everything, from 0 to 1.
func (m *Mixer) SetVolume(volume float32) {
	if math.IsNaN(float64(volume)) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume = float64(clamp(volume, 0, 1))
}

// Play plays a sound once. A nil sound plays nothing.
func (m *Mixer) Play(sound *Sound, source Source) Voice { return m.start(sound, source, false) }

// Loop plays a sound over and over, until [Voice.Stop]. A nil sound plays nothing.
func (m *Mixer) Loop(sound *Sound, source Source) Voice { return m.start(sound, source, true) }

// StopAll fades out every voice, as when a match ends.
func (m *Mixer) StopAll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, v := range m.live {
		v.stopped = true
	}
}

func (m *Mixer) start(sound *Sound, source Source, loop bool) Voice {
	if sound == nil || len(sound.samples) == 0 || !source.valid() {
		return Voice{}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	fresh := voice{sound: sound, source: source, loop: loop, detune: sound.vary * bipolar(m.random.Uint64())}
	fresh.aim(&m.ears, m.acoustics)
	var v *voice
	if last := len(m.free) - 1; last >= 0 {
		v, m.free = m.free[last], m.free[:last]
		m.live = append(m.live, v)
	} else if v = m.expendable(&fresh); v == nil {
		return Voice{}
	}
	fresh.serial = v.serial + 1
	*v = fresh
	return Voice{m, v, v.serial}
}

// expendable returns the voice that a newcomer may replace, or nil. Only a
// voice that nobody hears can go at once without a click.
func (m *Mixer) expendable(newcomer *voice) *voice {
	var weakest *voice
	for _, v := range m.live {
		switch {
		case v.presence > 0:
		case v.stopped:
			return v
		case !v.loop && (weakest == nil || v.claim < weakest.claim):
			weakest = v
		}
	}
	if weakest != nil && !newcomer.loop && weakest.claim >= newcomer.claim {
		return nil
	}
	return weakest
}

// Mix fills out with the next samples, left and right in turn, each from -1 to
// 1. The result does not depend on how the stream is cut into buffers. A change
// starts to be heard within 512 frames. Leave Mix to the [Device] if one is open.
func (m *Mixer) Mix(out []float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(out) > 0 {
		if len(m.unread) == 0 {
			m.mixBlock()
			m.unread = m.mixed[:]
		}
		n := copy(out, m.unread)
		out, m.unread = out[n:], m.unread[n:]
	}
}

func (m *Mixer) mixBlock() {
	m.assignChannels()
	clear(m.mixed[:])
	kept := m.live[:0]
	for _, v := range m.live {
		if v.advance(&m.mixed, m.volume) {
			kept = append(kept, v)
		} else {
			*v = voice{serial: v.serial + 1}
			m.free = append(m.free, v)
		}
	}
	m.live = kept
	m.limiter.process(&m.mixed)
}

func (m *Mixer) assignChannels() {
	audible := m.audible[:0]
	for _, v := range m.live {
		v.aim(&m.ears, m.acoustics)
		if v.hasChannel = v.claim > 0 && !v.stopped; v.hasChannel {
			audible = append(audible, v)
		}
	}
	if len(audible) <= Channels {
		return
	}
	slices.SortFunc(audible, func(a, b *voice) int { return cmp.Compare(b.claim, a.claim) })
	for _, v := range audible[Channels:] {
		v.hasChannel, v.stopped = false, !v.loop
	}
}

// bipolar turns random bits into a number from -1 to 1.
func bipolar(bits uint64) float64 { return float64(int64(bits)) / (1 << 63) }
