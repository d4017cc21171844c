package main

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

var brief = method{layouts: 1, rounds: 2}

func TestBothSidesAgreeAndASteadyTickAllocatesNothing(t *testing.T) {
	for _, w := range workloads {
		if r, err := brief.measure(w, 300); err != nil || r.Allocations != 0 {
			t.Errorf("%s: %v allocations, error %v", w.name, r.Allocations, err)
		}
	}
}

func TestSkippedWorkIsAnError(t *testing.T) {
	for want, skip := range map[string]func(chitin, peer *side){
		"different states": func(_, peer *side) { peer.pass = func() {} },
		"changed nothing":  func(chitin, peer *side) { chitin.pass, peer.pass = func() {}, func() {} },
	} {
		_, err := brief.measure(workload{build: func(entities int) (side, side) {
			chitin, peer := iterate(entities)
			skip(&chitin, &peer)
			return chitin, peer
		}}, 10)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func TestPlainNamesAre16k(t *testing.T) {
	r, err := run(brief, regexp.MustCompile("^iterate$"))
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(r)
	if err != nil || !regexp.MustCompile(`"cases":{"iterate":{"entities":16384,"chitin_ns":[\d.]+,"ark_ns":[\d.]+,`).Match(text) {
		t.Errorf("got %s, error %v", text, err)
	}
}

// BenchmarkChitin is for profiling: go test ./ecs -bench Chitin/churn$ -cpuprofile FILE.
func BenchmarkChitin(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			chitin, _ := w.build(1 << 14)
			for b.Loop() {
				chitin.pass()
			}
		})
	}
}
