// Command turrets times whole ticks of the stock systems, in a field of turrets
// and running targets and in one ten times as large. docs/systems.md has the method.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
)

//go:generate go tool chitin gen

const (
	warmUpTicks = 20
	rounds      = 6 // the fields take turns, so that a busy machine slows both
	roundTicks  = 10
)

type result struct {
	Turrets int     `json:"turrets"`
	TickMs  float64 `json:"tick_ms_p50"`
	WorstMs float64 `json:"tick_ms_max"`
	Engaged float64 `json:"engaged_share"`
	Damage  float64 `json:"damage_per_turret_s"`
}

type report struct {
	Small     result  `json:"small"`
	Large     result  `json:"large"`
	TickShare float64 `json:"tick_share"`
	Growth    float64 `json:"growth"`
}

func main() {
	log.SetFlags(0)
	asJSON := flag.Bool("json", false, "print one JSON object")
	turrets := flag.Int("turrets", 10_000, "turrets, and targets, in the smaller field")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see --help", flag.Arg(0))
	}
	if *turrets < 1 || *turrets > 100_000 {
		log.Fatal("--turrets must be from 1 to 100000")
	}
	r, err := run(*turrets)
	if err != nil {
		log.Fatal(err)
	}
	if *asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
		return
	}
	fmt.Printf("%9s%12s%12s%10s%18s\n", "turrets", "median ms", "worst ms", "engaged", "damage/turret/s")
	for _, c := range []result{r.Small, r.Large} {
		fmt.Printf("%9d%12.1f%12.1f%9.0f%%%18.1f\n", c.Turrets, c.TickMs, c.WorstMs, 100*c.Engaged, c.Damage)
	}
	fmt.Printf("The smaller field takes %.0f%% of a tick, and the larger %.1f times as long.\n", 100*r.TickShare, r.Growth)
}

func run(turrets int) (r report, err error) {
	r.Small.Turrets, r.Large.Turrets = turrets, 10*turrets
	results := []*result{&r.Small, &r.Large}
	var worlds [2]*ecs.World
	var times [2][]float64
	for i := range worlds {
		if worlds[i], err = newField(results[i].Turrets); err != nil {
			return r, err
		}
		timeTicks(worlds[i], warmUpTicks)
	}
	for range rounds {
		for i, w := range worlds {
			times[i] = append(times[i], timeTicks(w, roundTicks)...)
		}
	}
	for i, c := range results {
		engaged, lost := census(worlds[i])
		slices.Sort(times[i])
		c.TickMs, c.WorstMs, c.Engaged = times[i][len(times[i])/2], slices.Max(times[i]), engaged
		c.Damage = lost / float64(c.Turrets) / float64(worlds[i].Now().Sub(0).Seconds())
	}
	r.TickShare, r.Growth = r.Small.TickMs*float64(worlds[0].Rate())/1000, r.Large.TickMs/r.Small.TickMs
	return r, nil
}

func timeTicks(w *ecs.World, ticks int) (milliseconds []float64) {
	for range ticks {
		start := time.Now()
		w.Step()
		milliseconds = append(milliseconds, time.Since(start).Seconds()*1000)
	}
	return milliseconds
}
