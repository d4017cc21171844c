package console_test

import (
	"fmt"
	"log"
	"os"

	"github.com/chitin-ecs/chitin/console"
)

func Example() {
	c := console.New(console.Config{Out: os.Stdout})
	fov := c.Int("fov", 90, 60, 130, console.Saved, "field of view, in degrees")
	forward := c.Button("forward", "walks forward")
	c.Add(console.Command{Name: "greet", Usage: "PLAYER", Help: "says hello", Run: func(call console.Call) error {
		call.Printf("hello, %s", call.Args[0])
		return nil
	}})
	c.Exec("bind w +forward") // before Load, so a default
	if err := c.Load([]string{"+set", "fov", "100"}); err != nil {
		log.Fatal(err)
	}

	if err := c.Queue("fov 500; greet " + console.Quote("Bob; quit")); err != nil {
		log.Fatal(err)
	}
	c.Update()
	c.Press("w")
	fmt.Println(fov.Get(), forward.Held())
	// Output:
	// fov must be a whole number from 60 to 130, not "500"
	// hello, Bob; quit
	// 100 true
}
