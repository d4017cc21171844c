// Command colyseus runs the swarm's game on Chitin and on Colyseus, each over real
// sockets, and compares the servers. It needs Node.js and npm. docs/performance.md has the method.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

type settings struct {
	entities, clients, ticks, rounds int
	stockViews                       bool
}

// figures are one server's. Bytes are payload, for one client in a second of the game.
type figures struct {
	CPU      float64 `json:"cpu_ms_per_tick"`
	Bytes    float64 `json:"bytes_per_client_s"`
	Upstream float64 `json:"bytes_from_client_s"`
	Rate     float64 `json:"ticks_per_second"`
	Visible  float64 `json:"visible_per_client"`
	Verified int     `json:"clients_verified"`
}

type comparison struct {
	Chitin   figures `json:"chitin"`
	Colyseus figures `json:"colyseus"`
}

func run() error {
	var config settings
	flag.IntVar(&config.entities, "entities", 20_000, "entities, beside the players")
	flag.IntVar(&config.clients, "clients", 200, "clients")
	flag.IntVar(&config.ticks, "ticks", 200, "ticks to time in each run")
	flag.IntVar(&config.rounds, "rounds", 1, "runs of each side, of which the median counts")
	flag.BoolVar(&config.stockViews, "stock-views", false, "use Colyseus's StateView as it comes, which is slower")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	if flag.NArg() > 0 || min(config.entities, config.clients, config.ticks, config.rounds) < 1 {
		return errors.New("colyseus takes only flags, and its counts are at least 1; see --help")
	}
	module, err := swarmrun.Module()
	if err != nil {
		return err
	}
	if err := install(filepath.Join(module, "colyseus")); err != nil {
		return err
	}
	c, err := compare(module, config)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(c)
	}
	fmt.Printf("| %d entities, %d clients | Chitin | Colyseus | ratio |\n|---|--:|--:|--:|\n", config.entities, config.clients)
	row := func(name string, ours, theirs float64) {
		fmt.Printf("| %s | %.1f | %.1f | %.2f |\n", name, ours, theirs, ours/theirs)
	}
	row("the server's processor time, ms a tick", c.Chitin.CPU, c.Colyseus.CPU)
	row("bytes to a client in a second", c.Chitin.Bytes, c.Colyseus.Bytes)
	row("bytes from a client in a second", c.Chitin.Upstream, c.Colyseus.Upstream)
	row("ticks in a second", c.Chitin.Rate, c.Colyseus.Rate)
	row("entities in view", c.Chitin.Visible, c.Colyseus.Visible)
	return nil
}

// compare runs the two servers in turn.
func compare(module string, config settings) (c comparison, err error) {
	scratch, err := os.MkdirTemp("", "chitin-colyseus")
	if err != nil {
		return c, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	swarm, err := swarmrun.Build(module, scratch, "swarm")
	if err != nil {
		return c, err
	}
	var ours, theirs []figures
	for range config.rounds {
		r, err := swarm.Run("--quic", "--entities", strconv.Itoa(config.entities), "--clients", strconv.Itoa(config.clients), "--ticks", strconv.Itoa(config.ticks))
		if err != nil {
			return c, err
		}
		ours = append(ours, figures{r.CPU, r.Bytes, r.Upstream, r.Rate, r.Visible, r.Verified})
		f, err := measureColyseus(filepath.Join(module, "colyseus"), config)
		if err != nil {
			return c, err
		}
		theirs = append(theirs, f)
	}
	return comparison{medians(ours), medians(theirs)}, nil
}

func medians(runs []figures) figures {
	return figures{
		CPU:      swarmrun.Median(runs, func(f figures) float64 { return f.CPU }),
		Bytes:    swarmrun.Median(runs, func(f figures) float64 { return f.Bytes }),
		Upstream: swarmrun.Median(runs, func(f figures) float64 { return f.Upstream }),
		Rate:     swarmrun.Median(runs, func(f figures) float64 { return f.Rate }),
		Visible:  swarmrun.Median(runs, func(f figures) float64 { return f.Visible }),
		Verified: runs[0].Verified, // a run fails unless all are
	}
}
