package audio

import (
	"errors"
	"math"
	"syscall/js"
	"time"

	"github.com/chitin-ecs/chitin/internal/dom"
)

const (
	// chunkFrames is how much one source node plays.
	chunkFrames = 4 * blockFrames
	// The sound is scheduled ahead by between these, in seconds.
	leastLead, mostLead = 0.06, 0.3
	// leadHalfLife is how fast a long frame is forgotten, in seconds.
	leadHalfLife = 4
)

// webAudio plays chunks end to end on an AudioContext's clock. The browser does that on a
// thread of its own, so a long frame is not heard unless it outlasts what is scheduled.
// An AudioWorklet could do no better without shared memory, and needs https.
type webAudio struct {
	listeners dom.Listeners
	document  js.Value
	context   js.Value // undefined until the first gesture
	err       error    // why it could not be made
	running   bool
	idle      *silence // keeps the time while it is not

	next    int64 // the frame on the context's clock at which the next chunk starts
	lastFed time.Time
	stall   float64 // the longest recent wait for the thread, in seconds

	chunk  [2][]float32 // left and right
	bytes  js.Value     // one channel of a chunk, on JavaScript's side
	floats js.Value     // the same memory
}

func openSoundCard() (output, error) {
	page := js.Global()
	if !page.Get("AudioContext").Truthy() {
		return nil, errors.New("this browser has no Web Audio")
	}
	a := &webAudio{document: page.Get("document"), idle: newSilence()}
	a.floats = page.Get("Float32Array").New(chunkFrames)
	a.bytes = page.Get("Uint8Array").New(a.floats.Get("buffer"))
	for _, gesture := range []string{"mousedown", "keydown", "touchend"} {
		a.listeners.On(page, gesture, func(js.Value) { a.start() })
	}
	a.listeners.On(a.document, "visibilitychange", func(js.Value) { a.followVisibility() })
	if activation := page.Get("navigator").Get("userActivation"); activation.Truthy() && activation.Get("hasBeenActive").Truthy() {
		a.start()
	}
	return a, nil
}

// start is for each gesture, as not every one counts, and a system may interrupt the sound.
func (a *webAudio) start() {
	if a.running {
		return
	}
	if a.context.IsUndefined() {
		a.err = dom.Try(func() { a.context = js.Global().Get("AudioContext").New(map[string]any{"sampleRate": SampleRate}) })
	}
	a.followVisibility()
}

func (a *webAudio) followVisibility() {
	switch {
	case a.context.IsUndefined():
	case a.document.Get("hidden").Truthy():
		dom.Ignore(a.context.Call("suspend"))
	default:
		dom.Ignore(a.context.Call("resume"))
	}
}

func (a *webAudio) room() int {
	wasRunning := a.running
	a.running = a.context.Truthy() && a.context.Get("state").String() == "running"
	if !a.running {
		return a.idle.room()
	}
	now := time.Now()
	if wasRunning {
		waited := now.Sub(a.lastFed).Seconds()
		a.stall = min(max(a.stall*math.Exp2(-waited/leadHalfLife), waited), mostLead)
	}
	a.lastFed = now

	// A chunk that started late would overlap the next, so after a gap the first waits a little.
	played := int64(a.context.Get("currentTime").Float() * SampleRate)
	if a.next < played+deviceFrames {
		a.next = played + chunkFrames
	}
	lead := min(leastLead+1.5*a.stall, mostLead)
	return int(played-a.next) + int(lead*SampleRate) + chunkFrames - len(a.chunk[0])
}

func (a *webAudio) write(samples []float32) error {
	if a.err != nil {
		return a.err
	}
	if !a.running {
		return a.idle.write(samples)
	}
	for i, sample := range samples {
		a.chunk[i%2] = append(a.chunk[i%2], sample)
	}
	if len(a.chunk[0]) == chunkFrames {
		a.schedule()
	}
	return nil
}

func (a *webAudio) schedule() {
	buffer := a.context.Call("createBuffer", len(a.chunk), chunkFrames, SampleRate)
	for channel, samples := range a.chunk {
		js.CopyBytesToJS(a.bytes, bytesOf(samples))
		buffer.Call("copyToChannel", a.floats, channel)
		a.chunk[channel] = samples[:0]
	}
	source := a.context.Call("createBufferSource")
	source.Set("buffer", buffer)
	source.Call("connect", a.context.Get("destination"))
	source.Call("start", float64(a.next)/SampleRate)
	a.next += chunkFrames
}

func (a *webAudio) close() {
	a.listeners.Close()
	if a.context.Truthy() {
		dom.Ignore(a.context.Call("close"))
	}
}
