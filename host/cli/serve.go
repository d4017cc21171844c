package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"slices"

	"github.com/chitin-ecs/chitin/host"
)

func (p *program) serve(args []string) error {
	o := p.newOptions()
	commands, err := o.flags.parse(args, true)
	switch {
	case errors.Is(err, flag.ErrHelp):
		o.flags.printHelp(p.Out, p.overview())
		return err
	case err != nil:
		return err
	case o.version:
		Printf(p.Out, "%s %s\n", p.game.Name, p.game.FullVersion())
		return nil
	}
	if err := o.complete(p.game, commands); err != nil {
		return err
	}

	ordered, order := context.WithCancel(p.ordered)
	defer order()
	keyboard := openTerminal(p.Streams)
	defer keyboard.close()
	o.Out = keyboard.Out
	o.Log = o.newLog(keyboard.Err)
	if p.ownsProcess {
		slog.SetDefault(o.Log) // so that what libraries log has the same form
	}
	if stray := o.flags.strayVariables(p.commands()); len(stray) > 0 {
		o.Log.Warn("no flag goes by these variables of the environment", "names", stray)
	}
	for restarts := 0; ; restarts++ {
		err := p.serveOnce(ordered, o, func(server *host.Server) {
			keyboard.server.Store(server)
			if restarts == 0 {
				go keyboard.read(o.untilEOF, order)
			}
		})
		if !errors.Is(err, host.ErrRestart) {
			return err
		}
		o.Load = "" // the match has moved on since
		o.Seed += 1 << 16
	}
}

func (p *program) serveOnce(ordered context.Context, o *options, onReady func(*host.Server)) (err error) {
	setup := Setup{Game: p.game, Config: o.Config, Given: o.flags.given}
	for _, extension := range p.extensions {
		if extension.Configure == nil {
			continue
		}
		if err := extension.Configure(p.asked, &setup); err != nil {
			return err
		}
	}
	server, err := host.New(setup.Game, setup.Config)
	if err != nil {
		return err
	}
	var stops []func(bool)
	defer func() {
		closeErr := server.Close("")
		if closeErr != nil && errors.Is(err, host.ErrRestart) {
			o.Log.Error("the server did not close cleanly", "err", closeErr)
		} else {
			err = errors.Join(err, closeErr)
		}
		for _, stop := range slices.Backward(stops) {
			stop(errors.Is(err, host.ErrRestart))
		}
	}()
	for _, extension := range p.extensions {
		if extension.Start == nil {
			continue
		}
		stop, err := extension.Start(server)
		if err != nil {
			return err
		}
		if stop != nil {
			stops = append(stops, stop)
		}
	}

	if tcp, ok := server.WebAddress().(*net.TCPAddr); ok {
		o.Web.Listen = keepPort(o.Web.Listen, tcp.Port)
	}
	address, _ := server.Address()
	if udp, ok := address.(*net.UDPAddr); ok {
		o.Listen = keepPort(o.Listen, udp.Port)
		if udp.IP.IsLoopback() {
			o.Log.Info(fmt.Sprintf("only this machine can join; to serve the network, start with --listen :%d", udp.Port))
		}
	}
	o.Log.Info("ready; the command cmdlist shows what the console can do", "dir", o.Dir, "version", setup.Game.FullVersion())
	onReady(server)
	defer context.AfterFunc(p.asked, func() {
		if ordered.Err() == nil {
			server.Drain(o.drainTime)
		}
	})()
	defer o.Log.Info("shutting down")
	return server.Run(ordered)
}

// keepPort has a restart listen where its clients are, if the system chose the port.
func keepPort(listen string, port int) string {
	if name, given, err := net.SplitHostPort(listen); err == nil && given == "0" {
		return net.JoinHostPort(name, fmt.Sprint(port))
	}
	return listen
}
