// Command checkpoints measures what a checkpoint of host/store adds to a tick.
// docs/performance.md describes the method.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
)

// goal is the most that a checkpoint may add, as a part of a tick's length.
const goal = 0.2

type options struct{ entities, players, checkpoints int }

type report struct {
	Entities int `json:"entities"`
	Players  int `json:"players"`
	// These are what checkpoints added to their ticks, as parts of a tick's length.
	First  float64 `json:"first_ratio"`
	Median float64 `json:"median_ratio"`
	Worst  float64 `json:"worst_ratio"`
	// Marshal is what save.Marshal of the same world would add.
	Marshal float64 `json:"marshal_ratio"`
	// Idle and Writing are the median lengths of the server's own work on a tick, as parts of the same, without and during a write.
	Idle    float64 `json:"idle_tick_ratio"`
	Writing float64 `json:"writing_tick_ratio"`
	// StoredMs is the median time from a copy to the tick that finds it stored.
	StoredMs float64 `json:"stored_ms"`
}

func main() {
	log.SetFlags(0)
	var o options
	flag.IntVar(&o.entities, "entities", 100_000, "in the world, with the players' own")
	flag.IntVar(&o.players, "players", 500, "each with 20 items")
	flag.IntVar(&o.checkpoints, "checkpoints", 15, "to measure")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	if flag.NArg() > 0 || o.players < 0 || o.checkpoints < 1 {
		log.Fatal("unexpected argument or count; see --help")
	}
	r, err := measure(o)
	if err != nil {
		log.Fatal(err)
	}
	if *asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
		return
	}
	fmt.Printf("%d entities and %d players. Times are parts of a tick's length, and the goal is at most %v.\n", r.Entities, r.Players, goal)
	fmt.Printf("a checkpoint adds   %.3f (the first %.3f, the worst %.3f)\n", r.Median, r.First, r.Worst)
	fmt.Printf("save.Marshal takes  %.3f\n", r.Marshal)
	fmt.Printf("a tick takes        %.3f, and %.3f during a write\n", r.Idle, r.Writing)
	fmt.Printf("it is stored after  %.0f ms\n", r.StoredMs)
}
