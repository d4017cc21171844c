package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

const (
	tuneHelp   = "follow the values in the game's YAML files in this `folder`"
	treesHelp  = "give the bots the behaviour trees in this `file`"
	lossesHelp = "go on without what today's schema has no place for"
)

func serve(ctx context.Context, args []string, std streams) (err error) {
	config, err := serverConfig(args, std)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	keyboard := openTerminal(std)
	defer keyboard.close()
	config.Out, config.Log = keyboard.out, newLog(keyboard.err)

	server, err := host.New(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close("")) }() // deferred, so that the journal has what led to a panic
	address, _ := server.Address()
	if udp, ok := address.(*net.UDPAddr); ok && udp.IP.IsLoopback() {
		config.Log.Info(fmt.Sprintf("only this machine can join; to serve the network, start with --listen :%d", udp.Port))
	}
	config.Log.Info("ready; the command cmdlist shows what the console can do", "dir", config.Dir)
	go keyboard.read(ctx, server, stop)
	server.Run(ctx)
	config.Log.Info("shutting down")
	return nil
}

func serverConfig(args []string, std streams) (config host.Config, err error) {
	flags := flag.NewFlagSet("outpost-server", flag.ContinueOnError)
	flags.StringVar(&config.Listen, "listen", "127.0.0.1:"+host.DefaultPort, "the UDP `address` to serve on; :"+host.DefaultPort+" is every network")
	flags.StringVar(&config.Dir, "dir", "", "the `folder` for the key, config, bans and so on (default outpost/server in the user's config folder)")
	flags.IntVar(&config.Bots, "bots", 0, "players in both teams together, with bots in the empty places (default: as configured, or 8)")
	flags.Func("map", "play `FILE[:NAME]`; repeat it for a rotation (default: as configured, or the built-in map)", func(spec string) error {
		config.Maps = append(config.Maps, spec)
		return nil
	})
	flags.Uint64Var(&config.Seed, "seed", 0, "the seed of the first match (default: random)")
	flags.StringVar(&config.Load.File, "load", "", "go on from this save `file`")
	flags.BoolVar(&config.Load.AcceptLosses, "accept-losses", false, lossesHelp)
	flags.StringVar(&config.Tune, "tune", "", tuneHelp)
	flags.StringVar(&config.Art, "art", "", "send clients the models, effects and sounds in this `folder`")
	flags.StringVar(&config.Trees, "trees", "", treesHelp)
	flags.BoolFunc("inspect", "serve the web inspector on loopback; --inspect=PORT chooses where", func(value string) error {
		if config.Inspect = value; value == strconv.FormatBool(true) {
			config.Inspect = host.InspectAddress
		} else if value == strconv.FormatBool(false) {
			config.Inspect = ""
		}
		return nil
	})
	flags.StringVar(&config.Journals, "journals", "", "keep a journal of each match in this `folder`")
	flags.StringVar(&config.Demo, "demo", "", "record a demo of the whole server in this `file`; an earlier one moves aside")
	if err := parse(flags, args, overview, std); err != nil {
		return config, err
	}
	config.Commands = flags.Args()
	for _, input := range append([]string{config.Load.File, config.Trees}, config.Maps...) {
		if err := checkDifferent(config.Demo, input); err != nil {
			return config, err
		}
	}
	switch {
	case !given(flags, "bots"):
		config.Bots = host.AsConfigured
	case config.Bots < 0:
		return config, misuse{errors.New("--bots cannot be negative")}
	}
	if !given(flags, "seed") {
		config.Seed = uint64(rand.Uint32())
	}
	if config.Dir == "" {
		config.Dir, err = defaultDir("server")
	}
	return config, err
}

func defaultDir(name string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w; name a folder with --dir", err)
	}
	return filepath.Join(dir, "outpost", name), nil
}
