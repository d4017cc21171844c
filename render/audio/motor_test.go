package audio

import "testing"

func TestMotor(t *testing.T) {
	const start, run, stop = 500, 1000, 2000
	m := newMixer()
	motor := Motor{Start: tone(start, 0.2), Run: tone(run, 0.2), Stop: tone(stop, 0.2)}
	hear := func(what string, want [3]bool) {
		t.Helper()
		left, _ := settled(m)
		if got := [3]bool{strength(left, start) > 0.1, strength(left, run) > 0.1, strength(left, stop) > 0.1}; got != want {
			t.Errorf("%s: start, run and stop are heard %v, want %v", what, got, want)
		}
		record(m, int(motor.Start.Length().Seconds()*SampleRate))
	}
	for _, step := range []struct {
		what    string
		running bool
		want    [3]bool
	}{
		{"first seen running", true, [3]bool{false, true, false}},
		{"stopped", false, [3]bool{false, false, true}},
		{"still", false, [3]bool{}},
		{"started", true, [3]bool{true, true, false}},
		{"running on", true, [3]bool{false, true, false}},
	} {
		motor.Update(m, Source{}, step.running)
		hear(step.what, step.want)
	}
	motor.Silence()
	hear("silenced", [3]bool{})
	motor.Update(m, Source{}, false)
	hear("first seen still", [3]bool{})
}
