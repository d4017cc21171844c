// Command inspector times the inspector's answers in a large world, and how long
// a saved value takes to reach a server's entities. docs/inspector.md and docs/tuning.md have the method.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync"
)

//go:generate go tool chitin gen

//go:embed schema.yaml
var source string

const (
	side     = 10_000
	requests = 41
	saves    = 7
)

type answer struct {
	Search  string  `json:"search"`
	Matches int     `json:"matches"`
	LoopMs  float64 `json:"loop_ms_p50"`
	TotalMs float64 `json:"answer_ms_p50"`
	Bytes   int     `json:"bytes"`
}

type report struct {
	Answers     []answer `json:"answers"`
	TuneMs      float64  `json:"tune_ms_p50"`
	WorstTuneMs float64  `json:"tune_ms_max"`
}

func main() {
	entities := flag.Int("entities", 100_000, "entities in the world")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	r, err := run(max(*entities, 1))
	if err != nil {
		log.Fatal(err)
	}
	if *asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
		return
	}
	for _, a := range r.Answers {
		fmt.Printf("%-14q %7d matches, %5.1f ms of the loop, %5.1f ms to answer, %6d bytes\n", a.Search, a.Matches, a.LoopMs, a.TotalMs, a.Bytes)
	}
	fmt.Printf("a save takes effect in %.0f ms, and at worst %.0f ms\n", r.TuneMs, r.WorstTuneMs)
}

func newWorld(entities int) (w *ecs.World, last ecs.Entity, err error) {
	w = ecs.NewWorld(Schema)
	for i := 0; i < entities && err == nil; i++ {
		place := PlaceValues{Position: ecs.Some(mgl32.Vec3{side * w.Rand().Float32(), side * w.Rand().Float32(), 0})}
		health := HealthValues{Health: ecs.Some(w.Rand().Int32N(100))}
		if i%2 == 0 {
			last, err = SpawnCreature(w, CreatureArgs{Place: place, Health: health, Named: NamedValues{Name: ecs.Some(fmt.Sprint("Rover", i))}})
		} else {
			last, err = SpawnStructure(w, StructureArgs{Place: place, Health: health})
		}
	}
	return w, last, err
}

func run(entities int) (r report, err error) {
	dir, err := os.MkdirTemp("", "tuning")
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	save := func(maxHealth int) error {
		return os.WriteFile(filepath.Join(dir, "schema.yaml"), []byte(strings.Replace(source, "100", fmt.Sprint(maxHealth), 1)), 0o666)
	}
	w, last, err := newWorld(entities)
	if err := errors.Join(err, save(100)); err != nil {
		return r, err
	}
	server, err := netsync.NewServer(w, netsync.ServerConfig{})
	if err != nil {
		return r, err
	}
	tuner, err := inspect.NewTuner(Schema, dir, slog.New(slog.DiscardHandler))
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, tuner.Close()) }()

	loop, tuned, maxHealth := ecs.NewLoop(server), make(chan struct{}, saves), int32(100)
	loop.AfterStep(func() {
		tuner.Apply(w)
		if now := ecs.Get[Health](w, last).MaxHealth; now != maxHealth {
			maxHealth = now
			tuned <- struct{}{}
		}
	})
	inspector, err := inspect.New(loop, w, inspect.Config{})
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, inspector.Close()) }()
	url, err := inspector.Listen("")
	if err != nil {
		return r, err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go loop.Run(ctx)

	for _, search := range []string{"", "health<50", "rover123"} {
		a, err := timeSearch(url, search)
		if err != nil {
			return r, err
		}
		r.Answers = append(r.Answers, a)
	}
	var times []float64
	for i := range saves {
		time.Sleep(time.Duration(i) * time.Second / time.Duration(saves*w.Rate())) // saves fall all through a tick
		start := time.Now()
		if err := save(101 + i); err != nil {
			return r, err
		}
		select {
		case <-tuned:
			times = append(times, millisecondsSince(start))
		case <-time.After(time.Minute):
			return r, errors.New("a save had no effect")
		}
	}
	r.TuneMs, r.WorstTuneMs = median(times), slices.Max(times)
	return r, nil
}

// timeSearch asks as a page does that shows the whole map.
func timeSearch(url, search string) (answer, error) {
	a := answer{Search: search}
	question := fmt.Sprintf(`{"search": %q, "rows": 100, "high": [%d, %[2]d], "cells": [256, 180], "tab": "time", "selected": "#2.1"}`, search, side)
	var inLoop, total []float64
	for range requests {
		start := time.Now()
		reply, err := http.Post(url+"frame", "application/json", strings.NewReader(question))
		if err != nil {
			return a, err
		}
		body, err := io.ReadAll(reply.Body)
		total = append(total, millisecondsSince(start))
		var frame struct {
			Took    float64
			Matches int
		}
		if err := errors.Join(err, reply.Body.Close(), json.Unmarshal(body, &frame)); err != nil {
			return a, err
		}
		inLoop, a.Matches, a.Bytes = append(inLoop, frame.Took), frame.Matches, len(body)
	}
	a.LoopMs, a.TotalMs = median(inLoop), median(total)
	return a, nil
}

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
