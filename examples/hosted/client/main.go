// Command client digs twice a second on one of the servers beside it, and says where it is and what it has.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

func main() {
	server := flag.String("server", "127.0.0.1", "the server's address, or the URL of a directory")
	name := flag.String("name", "Ann", "the player's name")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := play(ctx, *server, *name)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, server, name string) error {
	folder, err := join.DefaultFolder("mine", "client")
	if err != nil {
		return err
	}
	config := join.Config{
		Schema: game.Schema,
		Client: netsync.ClientConfig{Greeting: name},
		Folder: folder,
		To:     join.Destination{Address: server},
		OnText: func(text string) { fmt.Println(text) },
	}
	if strings.Contains(server, "://") {
		config.Find = join.Directory(server).Finder(join.Place{})
	}
	session, err := join.Dial(ctx, config)
	if err != nil {
		return err
	}
	defer session.Close()

	for frame := 0; ctx.Err() == nil; frame++ {
		time.Sleep(20 * time.Millisecond)
		if err := session.Update(time.Now()); err != nil {
			return err
		}
		if frame%25 == 0 && session.Client.Joined() && session.Client.Avatar() != ecs.None {
			dig(session)
		}
	}
	return nil
}

func dig(session *join.Session) {
	client := session.Client
	fmt.Printf("in the room %s with %d ore\n", session.Where().Room, ecs.Get[game.Bag](client.World(), client.Avatar()).Ore)
	if err := netsync.Send(client, game.Dig{}); err != nil {
		fmt.Println(err)
	}
}
