package fleet

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"net"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/internal/web"
)

// options are the flags of [Extension].
type options struct {
	Config
	embed, directory string
	behindProxy      bool

	nats *NATS // which outlasts a restart of the server, as others need it
}

// Extension gives a program the flags that join a fleet, and the command fleet.
func Extension() cli.Extension {
	o := &options{}
	return cli.Extension{Flags: o.addFlags, Configure: o.configure, Start: o.start, Commands: []cli.Command{localCommand()}}
}

func (o *options) addFlags(f *flag.FlagSet) {
	f.StringVar(&o.URL, "nats", "", "join the fleet at this `URL` of NATS, or at several with commas between")
	f.StringVar(&o.Credentials, "nats-credentials", "", "log in to NATS with this `file`")
	f.StringVar(&o.embed, "nats-listen", "", "run NATS in this process at a `URL` such as nats://127.0.0.1:4222, and join its fleet")
	f.StringVar(&o.Name, "namespace", "", "the fleet's `name`, if several share NATS (default: the game's)")
	f.StringVar(&o.directory, "directory", "", "serve the fleet's directory on this TCP `address`")
	f.BoolVar(&o.behindProxy, "behind-proxy", false, "have the directory take each client's address from X-Forwarded-For")
}

func (o *options) configure(_ context.Context, setup *cli.Setup) error {
	switch {
	case o.URL != "" && o.embed != "":
		return cli.Misuse("give --nats or --nats-listen, and not both")
	case o.URL == "" && o.embed == "" && (o.directory != "" || setup.Given("namespace") || o.Credentials != ""):
		return cli.Misuse("a fleet needs --nats or --nats-listen")
	case o.behindProxy && o.directory == "":
		return cli.Misuse("--behind-proxy needs --directory")
	case o.URL != "":
		if err := checkURLs(o.URL); err != nil {
			return cli.Misuse(err.Error())
		}
	}
	o.Name = cmp.Or(o.Name, setup.Game.Name)
	return nil
}

func (o *options) start(server *host.Server) (stop func(restarting bool), err error) {
	if o.URL == "" && o.embed == "" {
		return nil, nil
	}
	config := o.Config
	config.Server = server
	if o.embed != "" && o.nats == nil {
		o.nats, err = StartNATS(o.embed, server.Log())
		if err != nil {
			return nil, err
		}
	}
	if o.nats != nil {
		config.URL = o.nats.URL()
	}
	leave, err := joinWithDirectory(config, o.directory, o.behindProxy)
	if err != nil {
		o.closeNATS()
		return nil, err
	}
	return func(restarting bool) {
		leave()
		if !restarting {
			o.closeNATS()
		}
	}, nil
}

func (o *options) closeNATS() {
	if o.nats != nil {
		_ = o.nats.Close() // at worst an empty temporary folder stays
	}
}

// joinWithDirectory serves none if its address is empty.
func joinWithDirectory(config Config, address string, behindProxy bool) (leave func(), err error) {
	m, err := Join(config)
	if err != nil {
		return nil, err
	}
	if address == "" {
		return m.Close, nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		m.Close()
		return nil, fmt.Errorf("the directory needs an address such as 127.0.0.1:8080: %w", err)
	}
	stop := web.Serve(listener, m.Directory(behindProxy), m.config.Log)
	m.config.Log.Info("directory", "url", "http://"+listener.Addr().String())
	return func() {
		_ = stop() // it has nothing to finish
		m.Close()
	}, nil
}
