package audio

import (
	"fmt"
	"sync"
	"time"
)

const (
	deviceFrames = 512              // that the sound card takes at a time
	queueFrames  = 4 * deviceFrames // kept ready, to ride out a late wake-up
	feedInterval = 4 * time.Millisecond
)

// output is where a Device sends its stereo samples.
type output interface {
	// room returns how many frames it wants now.
	room() int
	write(samples []float32) error
	close()
}

// Device feeds a mixer to the sound card from a goroutine of its own, so a slow
// frame does not break up the sound.
type Device struct {
	stop, done chan struct{}
	closing    sync.Once
	out        output

	mu  sync.Mutex
	err error
}

// Open starts to play m on the default sound card. If there is none, or the
// program was built without cgo, the device is silent and [Device.Err] says
// why; voices still run and end on time. Call Open and Close on the goroutine
// that opens the window, as SDL's set-up is not safe for concurrent use.
//
// In a browser the sound starts at the player's first click or key, and stops while the tab is hidden.
func Open(m *Mixer) *Device {
	out, err := openSoundCard()
	if err != nil {
		out, err = newSilence(), fmt.Errorf("no sound: %w", err)
	}
	return startDevice(m, out, err)
}

func startDevice(m *Mixer, out output, err error) *Device {
	d := &Device{stop: make(chan struct{}), done: make(chan struct{}), out: out, err: err}
	go d.feed(m)
	return d
}

// Err returns why the device is silent, or nil.
func (d *Device) Err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.err
}

// Close stops the sound and frees the sound card. A second call does nothing.
func (d *Device) Close() {
	d.closing.Do(func() {
		close(d.stop)
		<-d.done
		d.out.close()
	})
}

func (d *Device) feed(m *Mixer) {
	defer close(d.done)
	ticker := time.NewTicker(feedInterval)
	defer ticker.Stop()
	out, samples := d.out, make([]float32, 2*blockFrames)
	for {
		for range out.room() / blockFrames {
			m.Mix(samples)
			if err := out.write(samples); err != nil {
				d.mu.Lock()
				d.err = fmt.Errorf("the sound stopped: %w", err)
				d.mu.Unlock()
				out = newSilence()
			}
		}
		select {
		case <-d.stop:
			return
		case <-ticker.C:
		}
	}
}

// silence takes samples at the pace of a sound card, and drops them.
type silence struct{ busyUntil time.Time }

func newSilence() *silence { return &silence{busyUntil: time.Now()} }

func (s *silence) room() int {
	if now := time.Now(); s.busyUntil.Before(now) {
		s.busyUntil = now
	}
	return queueFrames - framesIn(time.Until(s.busyUntil))
}

func (s *silence) write(samples []float32) error {
	s.busyUntil = s.busyUntil.Add(duration(len(samples) / 2))
	return nil
}

func (s *silence) close() {}
