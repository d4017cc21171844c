package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// opening is a session that is being dialled, started or read.
type opening struct {
	*task[*session.Session]
	title  string
	cancel func()
	fatal  bool // its failure is a mistake on the command line, and ends the app
	dials  bool // a server
}

// start opens what the options ask for, unless the command line's commands opened something.
func (a *app) start() {
	switch {
	case a.opening != nil:
	case a.Connect != "":
		a.connect(a.Connect, "")
	case a.inPage():
		a.connect(a.PageServer, "")
	case a.Demo != "":
		a.playDemo(a.Demo)
		a.opening.fatal = true
	default:
		a.playLocal(a.Map, a.Listen)
		a.opening.fatal = true
	}
}

func (a *app) open(title string, open func(context.Context) (*session.Session, error)) {
	a.leave()
	ctx, cancel := context.WithCancel(context.Background())
	a.opening = &opening{task: begin(func() (*session.Session, error) { return open(ctx) }), title: title, cancel: cancel}
}

func (a *app) hostConfig(mapSpec, listen string) host.Config {
	config := host.Config{
		Seed: a.Seed, Bots: a.Bots, Listen: listen, Dir: a.path("server"), Tune: a.Tune, Inspect: a.Inspect, Out: a.terminal,
		Log: slog.New(slog.NewTextHandler(io.MultiWriter(a.terminal, a.Log), &slog.HandlerOptions{ReplaceAttr: briefly})),
	}
	if config.Bots == AsConfigured {
		config.Bots = a.settings.Bots.Get()
	}
	if listen != "" {
		config.Art = a.Art
	}
	if mapSpec != "" {
		config.Maps = []string{mapSpec}
	}
	return config
}

// briefly leaves out of the local server's log what tells a player nothing.
func briefly(_ []string, attr slog.Attr) slog.Attr {
	if text := attr.Value.String(); attr.Key == slog.TimeKey || text == "" || attr.Key == slog.LevelKey && text == slog.LevelInfo.String() {
		return slog.Attr{}
	}
	return attr
}

func (a *app) playLocal(mapSpec, listen string) {
	if a.inPage() {
		a.tell("", errPageCannotHost)
		return
	}
	config, name := a.hostConfig(mapSpec, listen), a.settings.Name.Get()
	a.Seed++
	a.open("Starting a game", func(context.Context) (*session.Session, error) {
		server, err := host.New(config)
		if err != nil {
			return nil, err
		}
		s, err := session.Local(server, name)
		if err == nil {
			s.Serve()
		}
		return s, err
	})
}

func (a *app) join(title string, config join.Config) {
	name := a.settings.Name.Get()
	options := a.Options
	config.Folder = join.Folder(a.Dir)
	a.open(title, func(ctx context.Context) (*session.Session, error) {
		s, err := session.Dial(ctx, config, name)
		if err != nil {
			return nil, err
		}
		return s, s.Download(options.openDownloads())
	})
	a.opening.dials = true
}

// connect takes an address that may end with /ROOM. The password goes to that server alone, and is not kept.
func (a *app) connect(address, password string) {
	var to join.Destination
	to.Address, to.Room = a.cutRoom(address)
	to.Key = a.servers.keyOf(to.Address)
	a.join("Connecting to "+address, join.Config{To: to, Password: password})
}

func (a *app) cutRoom(address string) (server, room string) {
	start := 0
	if a.PageServer != "" && strings.HasPrefix(address+"/", a.PageServer+"/") {
		start = len(a.PageServer) // which may have a path of its own
	} else if scheme := strings.Index(address, "://"); scheme >= 0 {
		start = scheme + len("://")
	}
	rest, room, _ := strings.Cut(address[start:], "/")
	return address[:start] + rest, room
}

func (a *app) quickPlay(mapName string) error {
	if a.inPage() {
		return errPageCannotList
	}
	directory := join.Directory(a.settings.Directory.Get())
	if directory == "" {
		return errors.New("that needs a directory; set one where you join a server")
	}
	a.join("Finding a match", join.Config{Find: directory.Finder(join.Place{Map: mapName})})
	return nil
}

func (a *app) playDemo(path string) {
	a.open("Opening "+path, func(context.Context) (*session.Session, error) { return session.Play(path) })
}

func (a *app) finishOpening() {
	o := a.opening
	if o == nil || !o.finished() {
		return
	}
	o.cancel()
	switch a.opening = nil; {
	case o.err == nil:
		a.enter(o.value)
	case o.fatal:
		a.done, a.err = true, o.err
	case o.dials && a.inPage():
		a.fail(fmt.Errorf("the server is away, or cannot be reached (%w)", o.err))
	default:
		a.fail(fmt.Errorf("%s failed: %w", o.title, o.err))
	}
}

// fail returns to the menu, with a reason.
func (a *app) fail(reason error) {
	a.leave()
	text := reason.Error()
	a.menu.Reason = sentence(reason)
	for line := range strings.SplitSeq(text, "\n") {
		a.console.Printf("%s", line)
	}
	_, _ = fmt.Fprintf(a.Log, "outpost: %q\n", text) // the menu shows it anyway
}

// leave returns to the menu.
func (a *app) leave() {
	if err := a.endSession(); err != nil {
		a.console.Printf("%v", err)
	}
	a.menu.Reason = ""
}

func (a *app) endSession() (err error) {
	if o := a.opening; o != nil {
		o.cancel()
		if <-o.done; o.err == nil { // it may hold a port that the next one needs
			err = o.value.Close()
		}
	}
	if m := a.match; m != nil {
		if err = m.Close(); a.settings.NetGraph.Get() && m.frames > 0 {
			_, _ = fmt.Fprintf(io.MultiWriter(a.terminal, a.Log), "%d frames in %.1f s: %.1f a second\n", m.frames, m.seconds, float64(m.frames)/m.seconds)
		}
	}
	a.opening, a.match, a.keyboard.chat = nil, nil, nil
	a.menu.Attach(nil)
	a.mixer.StopAll()
	return err
}
