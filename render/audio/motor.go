package audio

// Motor is the sound of something that starts, runs and stops, such as a door or an
// engine. It works out the starts and stops, so they need no events. It is not
// safe for concurrent use.
type Motor struct {
	// Run is looped. Any may be nil.
	Start, Run, Stop *Sound

	voice          Voice
	known, running bool
}

// Update says, on each frame, where the thing is and whether it runs. The first
// call plays no Start, as a thing that comes into view may have run for long.
func (m *Motor) Update(mixer *Mixer, source Source, running bool) {
	switch changed := m.known && running != m.running; {
	case changed && running:
		mixer.Play(m.Start, source)
	case changed:
		mixer.Play(m.Stop, source)
	}
	m.known = true
	m.running = running
	switch {
	case !running:
		m.voice.Stop()
		m.voice = Voice{}
	case m.voice.Playing():
		m.voice.Set(source)
	default:
		m.voice = mixer.Loop(m.Run, source)
	}
}

// Silence ends the loop with no Stop, as when the thing is gone. The next Update counts as the first.
func (m *Motor) Silence() {
	m.voice.Stop()
	*m = Motor{Start: m.Start, Run: m.Run, Stop: m.Stop}
}
