// Command scaling runs ./swarm at several sizes, prints a table, and draws the chart in docs/performance.md.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
)

type size struct{ entities, clients int }

type timing struct {
	P50       float64 `json:"tick_ms_p50"`
	P99       float64 `json:"tick_ms_p99"`
	PerClient float64 `json:"send_us_per_client"`
	Heap      float64 `json:"server_heap_mb"`
}

func main() {
	log.SetFlags(0)
	chart := flag.String("chart", "", "write an SVG chart to this `file`")
	ticks := flag.Int("ticks", 150, "ticks to time at each size")
	flag.Parse()

	fmt.Println("| entities | clients | p50, ms | p99, ms | µs to send to a client | heap, MiB |\n|--:|--:|--:|--:|--:|--:|")
	timings := map[size]timing{}
	at := func(s size) timing {
		if _, known := timings[s]; !known {
			t, err := run(s, *ticks)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Printf("| %s | %s | %.1f | %.1f | %.1f | %.0f |\n", grouped(s.entities), grouped(s.clients), t.P50, t.P99, t.PerClient, t.Heap)
			timings[s] = t
		}
		return timings[s]
	}
	byEntities, byClients := panel{label: "entities, with 1,000 clients"}, panel{label: "clients, with 100,000 entities"}
	for _, entities := range []int{10_000, 100_000, 250_000, 400_000, 500_000, 1_000_000} {
		byEntities.points = append(byEntities.points, point{entities, at(size{entities, 1000})})
	}
	for _, clients := range []int{100, 500, 1000, 1500, 2000, 3000} {
		byClients.points = append(byClients.points, point{clients, at(size{100_000, clients})})
	}
	if *chart != "" {
		if err := os.WriteFile(*chart, draw(byEntities, byClients), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// run gives each size a process, so that none inherits another's heap.
func run(s size, ticks int) (t timing, err error) {
	swarm := exec.Command("go", "run", "./swarm", "--json",
		"--entities", strconv.Itoa(s.entities), "--clients", strconv.Itoa(s.clients), "--ticks", strconv.Itoa(ticks))
	swarm.Stderr = os.Stderr
	output, err := swarm.Output()
	if err != nil {
		return t, err
	}
	return t, json.Unmarshal(output, &t)
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
