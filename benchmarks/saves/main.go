// Command saves measures the memory and time that saving and loading take.
// docs/performance.md describes the cases and the method.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
)

type report struct {
	Cases []result `json:"cases"`
}

func main() {
	log.SetFlags(0)
	asJSON := flag.Bool("json", false, "print one JSON object")
	dir := flag.String("dir", "", "keep the saves in this `folder`, and load any that are there, such as an older build's")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see --help", flag.Arg(0))
	}
	r, err := run(*dir)
	if err != nil {
		log.Fatal(err)
	}
	if *asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
		return
	}
	r.print()
}

func run(dir string) (r report, err error) {
	if dir == "" {
		dir, err = os.MkdirTemp("", "saves")
		if err != nil {
			return r, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	for _, l := range workloads {
		measured, err := l.measure(dir, l.entities)
		if err != nil {
			return r, fmt.Errorf("%s: %w", l.name, err)
		}
		r.Cases = append(r.Cases, measured)
	}
	return r, nil
}

func (r report) print() {
	fmt.Println("Memory is in multiples of the file's size. What a load keeps is the world.")
	fmt.Printf("%-14s%9s%9s  %-8s%10s%7s%7s%7s\n", "case", "entities", "file MB", "work", "allocated", "peak", "kept", "ms")
	for _, c := range r.Cases {
		for i, cost := range []cost{c.Save, c.Load, c.Migrate} {
			work := []string{"save", "load", "migrate"}[i]
			fmt.Printf("%-14s%9d%9.1f  %-8s%10.1f%7.1f%7.1f%7.0f\n",
				c.Name, c.Entities, float64(c.FileBytes)/1e6, work, cost.Allocated, cost.Peak, cost.Kept, cost.Ms)
		}
	}
}
