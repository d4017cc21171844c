package audio

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

type brokenCard struct {
	*silence
	closed int
}

var errUnplugged = errors.New("unplugged")

func (*brokenCard) write([]float32) error { return errUnplugged }
func (c *brokenCard) close()              { c.closed++ }

func TestVoicesKeepTimeWhenTheCardFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, card := newMixer(), &brokenCard{silence: newSilence()}
		v := m.Play(tone(440, 0.5), Source{})
		d := startDevice(m, card, nil)
		time.Sleep(900 * time.Millisecond)
		early := v.Playing()
		time.Sleep(100 * time.Millisecond)
		if !early || v.Playing() {
			t.Errorf("a sound of 1 s is playing at 0.9 s: %v, and at 1 s: %v", early, v.Playing())
		}
		d.Close()
		d.Close()
		if !errors.Is(d.Err(), errUnplugged) || card.closed != 1 {
			t.Errorf("error %v, closed %d times", d.Err(), card.closed)
		}
	})
}

// playThrough opens a device on an SDL driver, and waits for a sound to end.
func playThrough(t *testing.T, driver string) error {
	t.Helper()
	t.Setenv("SDL_AUDIODRIVER", driver)
	m := newMixer()
	v := m.Play(must(NewSound(cosine(500, 0.5, 3*tenth, SampleRate), 1, SampleRate)), Source{Position: vec{0, 10, 0}})
	d := Open(m)
	defer d.Close()
	for deadline := time.Now().Add(20 * time.Second); v.Playing(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the sound never ended")
		}
	}
	return d.Err()
}

func TestNoDevice(t *testing.T) {
	if playThrough(t, "no-such-driver") == nil {
		t.Error("no reason was given for the silence")
	}
}
