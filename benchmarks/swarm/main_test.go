package main

import "testing"

func TestEveryClientEndsEqualToTheServer(t *testing.T) {
	for _, config := range []settings{{entities: 10_000, clients: 30, ticks: 50}, {entities: 2000, clients: 4, ticks: 5, quic: true}} {
		r, err := measure(config)
		if err != nil || r.Verified != config.clients || r.Visible < inView/2 || r.Visible > inView*1.2 || r.Bytes < 1000 {
			t.Errorf("%+v gives %+v, %v", config, r, err)
		}
	}
}
