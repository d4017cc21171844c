// Command ecs times Chitin's world beside Ark. docs/performance.md describes
// the cases and the method.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"runtime"
	"time"
)

//go:generate go tool chitin gen

var sizes = []struct {
	suffix   string
	entities int
}{{"_1k", 1 << 10}, {"", 1 << 14}, {"_256k", 1 << 18}}

type report struct {
	Go      string            `json:"go"`
	Threads int               `json:"threads"`
	Cases   map[string]result `json:"cases"`
	order   []string
}

func main() {
	log.SetFlags(0)
	asJSON := flag.Bool("json", false, "print one JSON object")
	only := regexp.MustCompile("")
	flag.Func("run", "run only the cases whose names match this `regexp`", func(text string) (err error) {
		only, err = regexp.Compile(text)
		return err
	})
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see --help", flag.Arg(0))
	}

	r, err := run(method{layouts: 5, rounds: 200, round: 200 * time.Microsecond, budget: 60 * time.Millisecond}, only)
	if err != nil {
		log.Fatal(err)
	}
	if *asJSON {
		err = json.NewEncoder(os.Stdout).Encode(r)
	} else {
		_, err = io.WriteString(os.Stdout, r.table())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(m method, only *regexp.Regexp) (*report, error) {
	r := &report{Go: runtime.Version(), Threads: runtime.GOMAXPROCS(0), Cases: map[string]result{}}
	for _, w := range workloads {
		for _, size := range sizes {
			name := w.name + size.suffix
			if !only.MatchString(name) {
				continue
			}
			measured, err := m.measure(w, size.entities)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			r.Cases[name], r.order = measured, append(r.order, name)
		}
	}
	if len(r.order) == 0 {
		return nil, fmt.Errorf("no case matches %q", only)
	}
	return r, nil
}

func (r *report) table() string {
	text := fmt.Sprintf("%s, %d threads; times are for one entity\n", r.Go, r.Threads)
	text += fmt.Sprintf("%-22s%9s%11s%9s%7s%13s\n", "case", "entities", "Chitin ns", "Ark ns", "ratio", "allocs/tick")
	for _, name := range r.order {
		c := r.Cases[name]
		text += fmt.Sprintf("%-22s%9d%11.2f%9.2f%7.2f%13d\n", name, c.Entities, c.ChitinNs, c.ArkNs, c.ChitinNs/c.ArkNs, c.Allocations)
	}
	return text
}
