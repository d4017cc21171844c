// Command matches lets Outpost's bots play whole matches, and reports who wins,
// what they build, how long they are stuck and how fast it all runs. docs/bots.md has the method.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	var s setup
	asJSON := flag.Bool("json", false, "print one JSON object")
	first := flag.Uint64("seed", 1, "the first match's seed")
	count := flag.Int("matches", 20, "how many to play, with one seed after another")
	spec := flag.String("map", "", "a map as FILE[:NAME], or the built-in one")
	flag.IntVar(&s.bots, "bots", 16, "bots in both teams together")
	flag.DurationVar(&s.limit, "limit", time.Hour, "stop a match that lasts this long")
	trees := flag.String("trees", "", "a file of behaviour trees to use")
	tuning := flag.String("tune", "", "a folder with an edited copy of the game's YAML")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see --help", flag.Arg(0))
	}
	if *count < 1 || s.bots < 2 || s.bots > 64 || s.limit < time.Second {
		log.Fatal("--matches must be at least 1, --bots from 2 to 64, and --limit at least 1s")
	}
	if err := s.load(*spec, *trees, *tuning); err != nil {
		log.Fatal(err)
	}
	progress := io.Writer(os.Stdout)
	if *asJSON {
		progress = io.Discard
	}
	r, err := s.playAll(*first, *count, progress)
	if err == nil && *asJSON {
		err = json.NewEncoder(os.Stdout).Encode(r)
	} else if err == nil {
		fmt.Print(r)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type report struct {
	Map           string         `json:"map"`
	SurveySeconds float64        `json:"survey_s"`
	Matches       []result       `json:"matches"`
	Wins          map[string]int `json:"wins"`
	Built         map[string]int `json:"built"`
	NeverBuilt    []string       `json:"never_built"`
	Stuck         float64        `json:"stuck_share"`
	Holding       float64        `json:"holding_share"`
	Speed         float64        `json:"times_real_time"`
}

func (s *setup) playAll(first uint64, count int, progress io.Writer) (report, error) {
	r := report{Map: s.place.Name, SurveySeconds: s.survey.Seconds(), Wins: map[string]int{}, Built: map[string]int{}}
	const row = "%4v %7v %8v %6v %6v %10v %6v %6v %14v %14v\n"
	_, _ = fmt.Fprintf(progress, row, "seed", "winner", "lasted", "kills", "built", "destroyed", "stuck", "speed", "aliens raid", "humans raid")
	var all tally
	for seed := range uint64(count) {
		m, err := s.play(first + seed)
		if err != nil {
			return r, err
		}
		r.Matches = append(r.Matches, m)
		r.Wins[m.Winner]++
		for kind, n := range m.Kinds {
			r.Built[kind] += n
		}
		all.add(m.tally)
		_, _ = fmt.Fprintf(progress, row, m.Seed, m.Winner, clock(m.Seconds), m.Kills, m.Built, m.Destroyed,
			fmt.Sprintf("%.2f%%", 100*m.Stuck), fmt.Sprintf("%.0fx", m.Speed), m.Aliens, m.Humans)
	}
	for _, kind := range buildingNames() {
		if r.Built[kind] == 0 {
			r.NeverBuilt = append(r.NeverBuilt, kind)
		}
	}
	r.Stuck, r.Holding, r.Speed = all.shares()
	return r, nil
}

func (r report) String() string {
	var built []string
	for _, kind := range buildingNames() {
		built = append(built, fmt.Sprint(kind, " ", r.Built[kind]))
	}
	return fmt.Sprintf("A raid is when a team first reached the enemy's base / first hurt it.\n"+
		"On %s, aliens won %d, humans %d and nobody %d.\nBuilt: %s.\n"+
		"Bots were stuck for %.2f%% of their lives, and stayed put on purpose for %.0f%%.\n"+
		"Matches ran %.0f times as fast as real time, after a survey of %.1f s.\n",
		r.Map, r.Wins["aliens"], r.Wins["humans"], r.Wins["none"], strings.Join(built, ", "), 100*r.Stuck, 100*r.Holding, r.Speed, r.SurveySeconds)
}

func (r raid) String() string { return clock(r.Reached) + " / " + clock(r.Hurt) }

func clock(seconds float64) string {
	if seconds == 0 {
		return "never"
	}
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}
