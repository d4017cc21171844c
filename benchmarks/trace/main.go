// Command trace plays a recorded Quake 3 match through a server and a client, and
// counts the bytes. docs/performance.md has the figures and the method.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
)

//go:generate go tool chitin gen

func main() {
	log.SetFlags(0)
	lag := flag.Int("lag", 1, "the age, in `ticks`, of the newest baseline that the server may use")
	loss := flag.Float64("loss", 0, "the `share` of datagrams that is lost each way")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	if flag.NArg() != 1 || *lag < 1 || *lag > 50 || !(*loss >= 0 && *loss <= 0.5) {
		log.Fatal("usage: trace [--lag 1..50] [--loss 0..0.5] [--json] DIR\nDIR holds ticks.csv and entities.csv.gz.")
	}
	trace, err := readTrace(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	r, err := play(trace, *lag, *loss)
	if err != nil {
		log.Fatal(err)
	}
	if *asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
		return
	}
	fmt.Printf("%d ticks took %d bytes, %d of them code tables. Quake 3 took %d as recorded, at lag 1.\n", r.Ticks, r.Bytes, r.TableBytes, r.QuakeBytes)
	fmt.Printf("Exact on every tick: %v. Mean staleness: %.3f ticks.\n", r.Exact, r.Staleness)
}
