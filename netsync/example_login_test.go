package netsync_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
)

func ExampleLogin() {
	accounts := map[string]string{"7f3a": "ann"} // a real game asks its database, or checks a signature
	server, err := netsync.NewServer(ecs.NewWorld(bags.Schema), netsync.ServerConfig{
		Login: func(_ context.Context, login netsync.Login) (netsync.Account, error) {
			id, ok := accounts[login.Token]
			if !ok {
				return netsync.Account{}, netsync.Refusal("please sign in again")
			}
			return netsync.Account{ID: id}, nil
		},
		OnEnter: func(p *netsync.Peer) { fmt.Println(p.Account().ID, "enters from", p.Address().Addr()) },
	})
	if err != nil {
		log.Fatal(err)
	}
	for i, token := range []string{"7f3a", "a guess"} {
		serverEnd, clientEnd := netsync.Pipe(netsync.Key{byte(i)})
		server.Accept(serverEnd)
		client, err := netsync.NewClient(bags.Schema, clientEnd, netsync.ClientConfig{Token: token})
		if err != nil {
			log.Fatal(err)
		}
		for !client.Joined() && client.Err() == nil {
			server.Step()
			server.WaitForLogins() // only because these ticks come faster than life
			client.Update(time.Now())
		}
		fmt.Println("error:", client.Err())
	}
	// Output:
	// ann enters from 127.0.0.1
	// error: <nil>
	// error: refused: please sign in again
}
