package main

import "testing"

func TestEveryCaseLoadsAndMigrates(t *testing.T) {
	dir := t.TempDir()
	for _, l := range workloads {
		if r, err := l.measure(dir, 50); err != nil || r.Load.Allocated < 1 || r.Migrate.Allocated < 1 {
			t.Errorf("%s: got %+v, error %v", l.name, r, err)
		}
	}
}

func TestASaveOfAnotherWorldIsAnError(t *testing.T) {
	dir := t.TempDir()
	if _, err := workloads[0].measure(dir, 5); err != nil {
		t.Fatal(err)
	}
	if _, err := workloads[0].measure(dir, 6); err == nil {
		t.Error("got no error")
	}
}
