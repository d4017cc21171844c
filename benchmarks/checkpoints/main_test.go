package main

import "testing"

func TestTheWorkloadIsAsAsked(t *testing.T) {
	r, err := measure(options{entities: 500, players: 3, checkpoints: 1})
	if err != nil || r.Entities != 500 || r.Players != 3 || r.StoredMs <= 0 {
		t.Errorf("got %+v, error %v", r, err)
	}
}
