package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

// benchmark is one way to run the swarm, and the figures to compare.
type benchmark struct {
	name, flags string
	figures     []figure
}

// figure has the swarm's JSON key as its name.
type figure struct {
	name string
	of   func(swarmrun.Report) float64
}

func allCases() []benchmark {
	common := []figure{
		{"tick_ms_p50", func(r swarmrun.Report) float64 { return r.P50 }},
		{"tick_ms_p99", func(r swarmrun.Report) float64 { return r.P99 }},
		{"cpu_ms_per_tick", func(r swarmrun.Report) float64 { return r.CPU }},
		{"server_heap_mb", func(r swarmrun.Report) float64 { return r.Heap }},
		{"bytes_per_client_s", func(r swarmrun.Report) float64 { return r.Bytes }},
	}
	overQUIC := slices.Concat(common, []figure{
		{"bytes_from_client_s", func(r swarmrun.Report) float64 { return r.Upstream }},
		{"wire_bytes_from_client_s", func(r swarmrun.Report) float64 { return r.WireUpstream }},
		{"ticks_per_second", func(r swarmrun.Report) float64 { return r.Rate }},
	})
	return []benchmark{
		{"spread", "--entities 100000 --clients 1000", common},
		{"crowd", "--case crowd", common},
		{"audience", "--case audience", common},
		{"level", "--case level", common},
		{"million-10", "--entities 1000000 --clients 10", common},
		{"million-4000", "--entities 1000000 --clients 4000", common},
		{"quic", "--quic --entities 20000 --clients 200", overQUIC},
	}
}

func caseNames() string {
	var names []string
	for _, b := range allCases() {
		names = append(names, b.name)
	}
	return strings.Join(names, ",")
}

// casesNamed returns the cases of a list with commas.
func casesNamed(list string) (chosen []benchmark, err error) {
	all := allCases()
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(all, func(b benchmark) bool { return b.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no case %q: the cases are %s", name, caseNames())
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
