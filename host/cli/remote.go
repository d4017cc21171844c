package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"time"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const answerTime = time.Minute

func addressOf(call Call) string {
	return join.WithPort(call.Args[0], cmp.Or(call.Game.Port, join.DefaultPort))
}

func statusCommand() Command {
	var asJSON bool
	return Command{
		Name: "status", Usage: "ADDRESS", Help: "show a server's name, map and players, with no join and no key",
		Flags: func(f *flag.FlagSet) { f.BoolVar(&asJSON, "json", false, "print one JSON object") },
		Run: func(ctx context.Context, call Call) error {
			if len(call.Args) != 1 {
				return Misuse("status takes one address")
			}
			found, err := join.Query(ctx, addressOf(call))
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(call.Out).Encode(struct {
					join.Status
					Ping float64 `json:"ping_ms"`
				}{found.Status, float64(found.Ping.Microseconds()) / 1000})
			}
			printStatus(call, found)
			return nil
		},
	}
}

func printStatus(call Call, found join.Listing) {
	Printf(call.Out, "%s: %s %s, %v away\n", found.Name, found.Game, found.Version, found.Ping.Round(100*time.Microsecond))
	if found.Map != "" {
		Printf(call.Out, "map %s\n", found.Map)
	}
	if found.Password {
		Printf(call.Out, "it needs a password\n")
	}
	if found.Draining {
		Printf(call.Out, "it is draining\n")
	}
	Printf(call.Out, "%d of %d people\n", found.People, found.Places)
	for _, player := range found.Players {
		if player.Bot {
			Printf(call.Out, "  bot     %s\n", player.Name)
		} else {
			Printf(call.Out, "  person  %s\n", player.Name)
		}
	}
}

func adminCommand() Command {
	var dir string
	return Command{
		Name: "admin", Usage: "[ADDRESS LINE]", FlagsFirst: true,
		Help: "run a line on a server's console; with no arguments, print the key for that server's command grant",
		Flags: func(f *flag.FlagSet) {
			f.StringVar(&dir, "dir", "", "the `folder` for your key and the known servers (default GAME/admin in the user's config folder)")
		},
		Run: func(ctx context.Context, call Call) (err error) {
			if len(call.Args) == 1 {
				return Misuse("admin takes an address and then a line, such as status")
			}
			folder := join.Folder(dir)
			if dir == "" {
				folder, err = join.DefaultFolder(call.Game.Name, "admin")
			}
			if err != nil {
				return err
			}
			return administer(ctx, call, folder)
		},
	}
}

func administer(ctx context.Context, call Call, folder join.Folder) error {
	identity, err := quicnet.LoadIdentity(folder.Path("admin.key"))
	if err != nil {
		return err
	}
	if len(call.Args) == 0 {
		Printf(call.Out, "%s\n", identity.Key())
		return nil
	}
	ctx, stop := context.WithTimeoutCause(ctx, answerTime, errors.New("the server did not answer"))
	defer stop()
	conn, err := folder.Dialer(identity)(ctx, join.Destination{Address: addressOf(call)})
	if err != nil {
		return err
	}
	defer quicnet.HangUp(conn)
	return join.Administer(ctx, conn, console.Line(call.Args[1:]), func(line string) { Printf(call.Out, "%s\n", line) })
}
