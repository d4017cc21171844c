// Command live takes a small game from one match to a server whose players log in, keep their things and
// survive an upgrade. It runs each server in turn on loopback, and plays on it. docs/live.md explains it.
package main

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/examples/live/tokens"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// visit is one player's time on a server.
type visit struct {
	who   string
	game  release
	token string
}

func main() {
	folder, err := os.MkdirTemp("", "live")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()
	siteKey, site, err := ed25519.GenerateKey(nil)
	check(err)
	sign := func(account string, lifetime time.Duration) string {
		token, err := tokens.Sign(site, account, time.Now().Add(lifetime))
		check(err)
		return token
	}
	ann := sign("ann", time.Hour)
	s := settings{address: "127.0.0.1:0", identity: quicnet.NewIdentity(), siteKey: siteKey, database: filepath.Join(folder, "game.db")}

	fmt.Println("One match:")
	fmt.Print(host(serveMatch, release1, s, visit{"Ann", release1, ""}, visit{"Ann again", release1, ""}))

	fmt.Println("With logins and a database:")
	fmt.Print(host(serveLive, release1, s,
		visit{"Ann", release1, ann},
		visit{"Bo", release1, sign("bo", time.Hour)},
		visit{"Cy, with an old token", release1, sign("cy", -time.Hour)}))

	fmt.Println("After a restart:")
	fmt.Print(host(serveLive, release1, s, visit{"Ann", release1, ann}))

	fmt.Println("After the upgrade:")
	fmt.Print(host(serveLive, release2, s, visit{"Ann, with the old client", release1, ann}, visit{"Ann, with the new one", release2, ann}))

	fmt.Println("With a least version:")
	s.leastVersion = 2
	bo := sign("bo", time.Hour)
	fmt.Print(host(serveLive, release2, s, visit{"Bo, with the old client", release1, bo}, visit{"Bo, with the new one", release2, bo}))
}

// host runs a server for some visits, one after another, and returns a line for each.
func host(serve func(context.Context, release, settings) error, game release, s settings, visits ...visit) string {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var report strings.Builder
	s.onListening = func(address string) {
		go func() {
			defer stop()
			for _, v := range visits {
				seen, err := play(ctx, v.game, address, s.identity.Key(), v.token)
				if err != nil {
					seen = err.Error()
				}
				fmt.Fprintf(&report, "- %s: %s\n", v.who, seen)
			}
		}()
	}
	check(serve(ctx, game, s))
	return report.String()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
