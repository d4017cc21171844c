// Hashes runs seeded games and prints their hashes as they go, which are the same on every processor.
// Its test builds it for each. It takes a map in place of Outpost's own:
//
//	go run ./detmath/internal/hashes [MAP]
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	printFunctions()
	playTiles()
	m := must(maps.Load(cmp.Or(flag.Arg(0), maps.Builtin)))
	seen := coverage{}
	playMatch(m, seen)
	playPredicted(m, seen)
	fmt.Println("unused:", seen.missing())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
