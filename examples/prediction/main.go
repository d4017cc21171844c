// Command prediction shows a player who moves at once on a slow link, and is
// corrected smoothly when the server does what it could not foresee.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

//go:generate go tool chitin gen

// skate runs for each 20 ms of input: on the client at once, and on the server when it arrives.
func skate(s *netsync.Step) {
	skater := ecs.Get[Skater](s.World, s.Entity)
	force := detmath.Scale(netsync.Input[Input](s).Push, skater.Thrust).Sub(detmath.Scale(skater.Velocity, skater.Drag))
	skater.Velocity = detmath.AddScaled(skater.Velocity, force, s.Seconds())
	skater.Position = detmath.AddScaled(skater.Position, skater.Velocity, s.Seconds())
}

func main() {
	world, steps := ecs.NewWorld(Schema), []netsync.StepFunc{skate}
	avatar, err := SpawnPlayer(world, PlayerArgs{})
	if err != nil {
		log.Fatal(err)
	}
	game := nettest.NewGame(fatal{}, world, netsync.ServerConfig{Steps: steps})
	link := nettest.Conditions{RoundTrip: 300 * time.Millisecond, Loss: 0.05}
	player, watcher := game.Join(netsync.ClientConfig{Steps: steps}, link), game.Join(netsync.ClientConfig{}, link)
	player.Peer().SetAvatar(avatar)
	game.Settle()

	fmt.Println("  time   player draws   server has   watcher draws   corrections")
	netsync.SetInput(player, Input{Push: mgl32.Vec2{1, 0}})
	for row := 1; row <= 8; row++ {
		if row == 4 {
			fmt.Println("The server pushes the player back by 3.")
			ecs.Get[Skater](world, avatar).Position[0] -= 3
		}
		game.Run(200 * time.Millisecond)
		x := func(w *ecs.World, e ecs.Entity) float32 { return ecs.Get[Skater](w, e).Position.X() }
		fmt.Printf("%4.1f s %14.2f %12.2f %15.2f %13d\n", float32(row)/5,
			x(player.World(), player.Avatar()), x(world, avatar), x(watcher.World(), watcher.Mirrored(avatar)), player.Stats().Corrections)
	}
}

// fatal stands in for a test.
type fatal struct{}

func (fatal) Helper()                           {}
func (fatal) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }
