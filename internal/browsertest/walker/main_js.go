// Command walker is a client whose frames come from the browser. It walks while window.walks is set, and puts what it sees in window.seen.
package main

import (
	"context"
	"log"
	"syscall/js"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/internal/browsertest/walking"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

func main() {
	log.SetFlags(0)
	log.Fatal(play(js.Global()))
}

func play(window js.Value) error {
	folder, err := join.DefaultFolder("walker", "client")
	if err != nil {
		return err
	}
	session, err := join.Dial(context.Background(), join.Config{Schema: testgame.Schema, Folder: folder, Client: netsync.ClientConfig{Steps: walking.Steps}})
	if err != nil {
		return err
	}
	client := session.Client
	heard := ""
	netsync.OnEvent(client, func(_ ecs.Entity, chat testgame.Chat) { heard += chat.Text })
	frames := make(chan struct{}, 1)
	onFrame := js.FuncOf(func(js.Value, []js.Value) any {
		frames <- struct{}{}
		return nil
	})
	for frame := 0; ; frame++ {
		window.Call("requestAnimationFrame", onFrame)
		<-frames
		var input testgame.Input
		if window.Get("walks").Truthy() {
			input.Move = mgl32.Vec2{1, 0}
		}
		netsync.SetInput(client, input)
		if err := session.Update(time.Now()); err != nil {
			return err
		}
		view := walking.Look(client)
		window.Set("seen", map[string]any{
			"frame": frame, "playing": client.Joined() && client.Avatar() != ecs.None, "room": session.Where().Room, "heard": heard,
			"players": view.Players, "own": view.Own, "farthest": view.Farthest, "ping": client.Stats().Ping.Milliseconds(),
		})
	}
}
