package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const (
	adminUsage = `usage: outpost-server admin [FLAGS] ADDRESS LINE
With no arguments, it prints the key for the server's command grant.
`
	answerTime = 20 * time.Second
)

func admin(ctx context.Context, args []string, std streams) (err error) {
	flags := flag.NewFlagSet("admin", flag.ContinueOnError)
	dir := flags.String("dir", "", "the `folder` for your key and the known servers (default outpost/admin in the user's config folder)")
	if err := parse(flags, args, adminUsage, std); err != nil {
		return err
	}
	if flags.NArg() == 1 {
		return misuse{errors.New("admin takes an address and then a line, such as status")}
	}
	if *dir == "" {
		if *dir, err = defaultDir("admin"); err != nil {
			return err
		}
	}
	identity, err := quicnet.LoadIdentity(filepath.Join(*dir, "admin.key"))
	if err != nil {
		return err
	}
	if flags.NArg() == 0 {
		printf(std.out, "%s\n", identity.Key())
		return nil
	}

	ctx, stop := context.WithTimeoutCause(ctx, answerTime, errors.New("the server did not answer"))
	defer stop()
	conn, err := quicnet.Dial(ctx, host.WithPort(flags.Arg(0)), quicnet.DialConfig{
		Identity: identity, Trust: quicnet.TrustOnFirstUse(filepath.Join(*dir, "known_servers")),
	})
	if err != nil {
		return err
	}
	defer quicnet.HangUp(conn)
	return ask(ctx, conn, consoleLine(flags.Args()[1:]), std)
}

// consoleLine takes one argument as a whole line, and several as its words.
func consoleLine(args []string) string {
	if len(args) == 1 {
		return args[0]
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = console.Quote(arg)
	}
	return strings.Join(words, " ")
}

// ask joins as a spectator, runs a line and prints the answer.
func ask(ctx context.Context, conn netsync.Conn, line string, std streams) error {
	client, err := netsync.NewClient(game.Schema, conn, netsync.ClientConfig{Greeting: "admin", Immediate: true})
	if err != nil {
		return err
	}
	content.Skip(client)
	answered := false
	netsync.OnEvent(client, func(_ ecs.Entity, printed game.Printed) {
		if answered = answered || printed.Last; printed.Last && printed.Text != "" {
			err = errors.New(printed.Text)
		} else if !printed.Last {
			printf(std.out, "%s\n", printed.Text)
		}
	})
	frames := time.NewTicker(20 * time.Millisecond)
	defer frames.Stop()
	for asked := false; !answered; {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case now := <-frames.C:
			client.Update(now)
		}
		switch why, ended := errors.AsType[netsync.Disconnect](client.Err()); {
		case ended && asked && why.Cause == netsync.Shutdown:
			printf(std.out, "%v\n", why)
			return err
		case ended:
			return why
		case !asked && client.Avatar() != ecs.None: // by now the server sends it events
			if asked, err = true, netsync.Send(client, game.Admin{Line: line}); err != nil {
				return fmt.Errorf("the line cannot be sent: %w", err)
			}
		}
	}
	return err
}
