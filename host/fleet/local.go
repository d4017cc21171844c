package fleet

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/join"
)

const (
	defaultServers = 3
	maxServers     = 64
)

// local is the command that runs a fleet on one machine.
type local struct {
	cli.Call
	servers                 int
	listen, advertise, name string
	dir, directory, metrics string
	nats, database, format  string
	namespace, web          string
	behindProxy             bool

	output sync.Mutex // so that lines stay whole
}

func localCommand() cli.Command {
	l := &local{}
	return cli.Command{
		Name: "fleet", Usage: "[-- FLAGS OF EACH SERVER]", FlagsFirst: true, Flags: l.addFlags, Run: l.run,
		Help: "run several servers and their directory on this machine, on NATS and SQLite of their own",
	}
}

func (l *local) addFlags(f *flag.FlagSet) {
	f.IntVar(&l.servers, "servers", 0, "how many to run (default 3, or one for each of the game's rooms)")
	f.StringVar(&l.listen, "listen", "127.0.0.1", "the first server's UDP `address`; each other has the next port")
	f.StringVar(&l.advertise, "advertise", "", "the `host` that players reach this machine at (default: that of --listen)")
	f.StringVar(&l.name, "name", "", "the servers' `name`, before their numbers (default: the game's)")
	f.StringVar(&l.dir, "dir", "", "the `folder` for the database, and one inside for each server (default GAME/fleet in the user's config folder)")
	f.StringVar(&l.directory, "directory", "", "the TCP `address` of the directory (default: as --listen)")
	f.BoolVar(&l.behindProxy, "behind-proxy", false, "have the directory take each client's address from X-Forwarded-For")
	f.StringVar(&l.metrics, "metrics", "", "the first server's TCP `address` for metrics; each other has the next port")
	f.StringVar(&l.web, "web", "", "the first server's TCP `address` for browsers; each other has the next port")
	f.StringVar(&l.nats, "nats", "", "use the NATS at this `URL`")
	f.StringVar(&l.namespace, "namespace", "", "the fleet's `name`, if several share that (default: the game's)")
	f.StringVar(&l.database, "database", "", "use the PostgreSQL at this `URL`")
	f.StringVar(&l.format, "log-format", "text", "write the log as `text` or json")
}

func (l *local) run(ctx context.Context, call cli.Call) error {
	l.Call = call
	if err := l.complete(); err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(l.locked(call.Err), nil))
	if strings.EqualFold(l.format, "json") {
		log = slog.New(slog.NewJSONHandler(l.locked(call.Err), nil))
	}
	if l.nats == "" {
		// With a token, other users of the machine cannot make tickets.
		embedded, err := StartNATS("nats://"+rand.Text()+"@127.0.0.1:0", log)
		if err != nil {
			return err
		}
		defer func() { _ = embedded.Close() }() // at worst an empty temporary folder stays
		l.nats = embedded.URL()
	}
	leave, err := joinWithDirectory(Config{URL: l.nats, Name: l.namespace, Log: log}, l.directory, l.behindProxy)
	if err != nil {
		return err
	}
	defer leave()
	return l.supervise(ctx, log)
}

func (l *local) complete() (err error) {
	if !l.Given("servers") {
		l.servers = defaultServers
		if len(l.Game.Rooms) > 1 {
			l.servers = min(len(l.Game.Rooms), maxServers)
		}
	}
	l.listen = join.WithPort(l.listen, cmp.Or(l.Game.Port, join.DefaultPort))
	l.namespace = cmp.Or(l.namespace, l.Game.Name)
	l.directory = cmp.Or(l.directory, l.listen)
	_, listenErr := portAfter(l.listen, l.servers-1)
	_, metricsErr := portAfter(cmp.Or(l.metrics, ":0"), l.servers-1)
	_, webErr := portAfter(cmp.Or(l.web, ":1"), l.servers-1)
	_, _, advertiseHasNoPort := net.SplitHostPort(l.advertise)
	switch {
	case l.servers < 1 || l.servers > maxServers:
		return cli.Misuse(fmt.Sprint("--servers must be from 1 to ", maxServers))
	case listenErr != nil || metricsErr != nil || webErr != nil:
		return cli.Misuse(errors.Join(listenErr, metricsErr, webErr).Error())
	case l.web != "" && (l.webURL(0) == "" || strings.HasSuffix(l.web, ":0")):
		return cli.Misuse("each server's page must know the others, so --web needs a port, and a host or --advertise")
	case advertiseHasNoPort == nil:
		return cli.Misuse("--advertise takes a host with no port, as each server has its own")
	}
	folder := join.Folder(l.dir)
	if l.dir == "" {
		folder, err = join.DefaultFolder(l.Game.Name, "fleet")
		l.dir = string(folder)
	}
	if l.database == "" && l.Game.Store != nil {
		l.database = folder.Path("chitin.db")
	}
	return cmp.Or(err, os.MkdirAll(l.dir, 0o700))
}

// portAfter leaves port 0 as it is, for the system to choose each.
func portAfter(address string, by int) (string, error) {
	name, digits, err := net.SplitHostPort(address)
	port, portErr := strconv.Atoi(digits)
	if err != nil || portErr != nil || port < 0 || port+by > 65535 {
		return "", fmt.Errorf("%q is not an address with enough ports after it", address)
	}
	if port != 0 {
		port += by
	}
	return net.JoinHostPort(name, strconv.Itoa(port)), nil
}

// childFor returns the server with an index. Secrets go by the environment, which other users cannot see.
func (l *local) childFor(index int) *child {
	number := strconv.Itoa(index + 1)
	listen, _ := portAfter(l.listen, index) // complete has checked it
	c := &child{number: index + 1, args: []string{
		"--until-eof", "--listen", listen, "--dir", join.Folder(l.dir).Path(number), "--advertise", l.advertise,
		"--name", cmp.Or(l.name, l.Game.Name) + " " + number, "--log-format", l.format, "--namespace", l.namespace,
	}}
	if l.metrics != "" {
		metrics, _ := portAfter(l.metrics, index)
		c.args = append(c.args, "--metrics", metrics)
	}
	if l.web != "" {
		web, _ := portAfter(l.web, index)
		c.args = append(c.args, "--web", web, "--web-url", l.webURL(index))
		for other := range l.servers {
			c.args = append(c.args, "--web-origin", l.webURL(other))
		}
	}
	// The game's rooms are dealt out. A server beyond them runs another copy of one, or stands by if that is stored.
	for i, room := range l.Game.Rooms {
		if i%l.servers == index || i == index%len(l.Game.Rooms) {
			c.args = append(c.args, "--room", room.Name)
		}
	}
	c.args = append(c.args, l.Args...)
	prefix := strings.ToUpper(strings.ReplaceAll(l.Game.Name, "-", "_"))
	c.env = append(os.Environ(), prefix+"_NATS="+l.nats, prefix+"_DATABASE="+l.database)
	return c
}

// webURL is empty if no host is known.
func (l *local) webURL(index int) string {
	address, _ := portAfter(l.web, index)
	name, port, _ := net.SplitHostPort(address)
	name = cmp.Or(strings.Trim(l.advertise, "[]"), name)
	if name == "" || net.ParseIP(name).IsUnspecified() {
		return ""
	}
	scheme := "http://"
	if slices.ContainsFunc(l.Args, func(arg string) bool { return strings.Contains(arg, "-web-cert") }) {
		scheme = "https://"
	}
	return scheme + net.JoinHostPort(name, port)
}

// supervise runs until ctx ends, every server has quit, or one cannot start.
func (l *local) supervise(ctx context.Context, log *slog.Logger) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	children := make([]*child, l.servers)
	failures := make([]error, l.servers)
	var running sync.WaitGroup
	for i := range children {
		children[i] = l.childFor(i)
		running.Go(func() {
			failures[i] = children[i].keepRunning(ctx, l, log)
			if failures[i] != nil {
				stop()
			}
		})
	}
	log.Info(`ready; what you type goes to every server, or after "2:" to the second alone`, "servers", l.servers, "dir", l.dir)
	go l.forwardLines(children)
	running.Wait()
	return errors.Join(failures...)
}

func (l *local) forwardLines(children []*child) {
	lines := bufio.NewScanner(l.In)
	for lines.Scan() {
		line := lines.Text()
		to := children
		before, after, hasColon := strings.Cut(line, ":")
		if number, err := strconv.Atoi(strings.TrimSpace(before)); hasColon && err == nil {
			line = after
			to = slices.DeleteFunc(slices.Clone(to), func(c *child) bool { return c.number != number })
		}
		if len(to) == 0 {
			cli.Printf(l.locked(l.Out), "the servers are 1 to %d\n", len(children))
		}
		for _, c := range to {
			c.send(line)
		}
	}
	if err := lines.Err(); err != nil {
		cli.Printf(l.locked(l.Out), "no more lines are read: %v\n", err)
	}
}
