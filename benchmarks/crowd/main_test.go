package main

import (
	"testing"
	"time"
)

func TestCrowdAgreesWithTheServer(t *testing.T) {
	config := settings{clients: 8, length: 40 * time.Second, seed: 1, phase: 20 * time.Second}
	if testing.Short() {
		config.clients, config.length = 2, 5*time.Second
	}
	f, err := measure(config)
	if err != nil {
		t.Fatal(err)
	}
	if f.Verified < config.clients || f.Down == 0 || f.Visible < 3 || !testing.Short() && f.Kills == 0 {
		t.Errorf("too little happened:\n%v", f)
	}
}

func TestSoak(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes of simulated time")
	}
	e, err := soak(settings{clients: 4, length: 5 * time.Minute, seed: 1, phase: 12 * time.Second}, t.Logf)
	if err != nil {
		t.Fatal(err)
	}
	if e.Matches < 3 || e.Joined < 10 || e.Reconnects < 10 || e.Kills == 0 || float64(e.Replayed) != e.Seconds*10 {
		t.Errorf("too little happened:\n%v", e)
	}
}
