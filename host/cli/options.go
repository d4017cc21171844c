package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// options are the flags for serving.
type options struct {
	host.Config
	flags                flagSet
	rooms                list
	name, motd, password string
	jsonLog              bool
	drainTime            time.Duration
	untilEOF, version    bool
}

func (p *program) newOptions() *options {
	o := &options{flags: newFlags(p.game.Name)}
	f := o.flags
	port := cmp.Or(p.game.Port, join.DefaultPort)
	f.StringVar(&o.Listen, "listen", fmt.Sprint("127.0.0.1:", port), fmt.Sprintf("the UDP `address` to serve on; :%d is every network", port))
	f.StringVar(&o.Advertise, "advertise", "", "the `address` that players reach it at, for a fleet (default: that of --listen)")
	f.StringVar(&o.Dir, "dir", "", fmt.Sprintf("the `folder` for the key, config, bans and so on (default %s/server in the user's config folder)", p.game.Name))
	f.StringVar(&o.name, "name", "", "the server's `name`, as lists show it")
	f.StringVar(&o.motd, "motd", "", "the `message` of the day")
	f.StringVar(&o.password, "password", "", "the `text` that players must know; other users of this machine can see a flag, but not the environment")
	f.Var((*list)(&o.Maps), "map", "play this `map`; repeat it for a rotation (default: as configured)")
	f.Var(&o.rooms, "room", "keep the room `NAME[=MAP]` open; repeat it for several (default: the game's)")
	f.Uint64Var(&o.Seed, "seed", 0, "the seed of the first match (default: random)")
	f.StringVar(&o.Load, "load", "", "go on from this save `file`")
	f.BoolVar(&o.AcceptLosses, "accept-losses", false, "go on without what today's schema has no place for")
	f.StringVar(&o.Database, "database", "", "keep characters in this SQLite `file`, or at this postgres:// URL (default chitin.db in --dir)")
	f.StringVar(&o.Tune, "tune", "", "follow the values in the game's YAML files in this `folder`")
	f.BoolFunc("inspect", "serve the web inspector on loopback; --inspect=PORT chooses where", o.setInspect)
	f.StringVar(&o.Journals, "journals", "", "keep a journal of each match in this `folder`")
	f.StringVar(&o.Demo, "demo", "", "record a demo of the whole run in this `file`; an earlier one moves aside")
	f.StringVar(&o.Metrics, "metrics", "", "serve /metrics and /healthz on this TCP `address`")
	o.addWebFlags()
	f.Func("log-format", "write the log as `text` or json", o.setLogFormat)
	f.DurationVar(&o.drainTime, "drain-time", 0, "after SIGTERM, drain for at most this `time`")
	f.BoolVar(&o.untilEOF, "until-eof", false, "end when standard input does")
	f.BoolVar(&o.version, versionFlag, false, "print the version")
	for _, extension := range p.extensions {
		if extension.Flags != nil {
			extension.Flags(f.FlagSet)
		}
	}
	return o
}

func (o *options) addWebFlags() {
	f := o.flags
	f.StringVar(&o.Web.Listen, "web", "", "let browsers play, on this TCP `address`")
	f.StringVar(&o.Web.Root, "web-root", "", "serve the page in this `folder`, which chitin web writes")
	f.StringVar(&o.Web.URL, "web-url", "", "the `URL` that players open, behind a proxy or in a fleet")
	f.Var((*list)(&o.Web.Origins), "web-origin", "let pages from this `URL` connect too; repeat it for several")
	f.BoolVar(&o.Web.BehindProxy, "web-proxy", false, "take each WebSocket's address from X-Forwarded-For")
	f.StringVar(&o.Web.CertFile, "web-cert", "", "speak HTTPS and WebTransport with the certificate in this `file`")
	f.StringVar(&o.Web.KeyFile, "web-key", "", "the `file` of that certificate's key")
}

func (o *options) setInspect(value string) error {
	switch strings.ToLower(value) {
	case strconv.FormatBool(true), "1":
		o.Inspect = "127.0.0.1:0"
	case strconv.FormatBool(false):
		o.Inspect = ""
	default:
		o.Inspect = value
	}
	return nil
}

func (o *options) setLogFormat(format string) error {
	o.jsonLog = strings.EqualFold(format, "json")
	if !o.jsonLog && !strings.EqualFold(format, "text") {
		return errors.New("it must be text or json")
	}
	return nil
}

func (o *options) newLog(to io.Writer) *slog.Logger {
	if o.jsonLog {
		return slog.New(slog.NewJSONHandler(to, nil))
	}
	return slog.New(slog.NewTextHandler(to, nil))
}

// complete fills in what depends on other flags, the game or the machine.
func (o *options) complete(game host.Game, commands []string) error {
	if o.drainTime < 0 {
		return Misuse("--drain-time cannot be negative")
	}
	for _, input := range append([]string{o.Load}, o.Maps...) {
		if err := CheckDifferent(o.Demo, input); err != nil {
			return err
		}
	}
	for _, setting := range [][3]string{{"name", "hostname", o.name}, {"motd", "motd", o.motd}, {"password", "password", o.password}} {
		if o.flags.given(setting[0]) {
			o.Commands = append(o.Commands, "+set", setting[1], setting[2])
		}
	}
	if len(commands) > 0 && !strings.HasPrefix(commands[0], "+") {
		return Misuse(fmt.Sprintf("unexpected argument %q; a console command starts with +, as in +set NAME VALUE", commands[0]))
	}
	o.Commands = append(o.Commands, commands...)
	for _, room := range o.rooms {
		o.Rooms = append(o.Rooms, roomConfig(game, room))
	}
	if !o.flags.given("seed") {
		o.Seed = uint64(rand.Uint32())
	}
	if o.Dir != "" {
		return nil
	}
	dir, err := join.DefaultFolder(game.Name, "server")
	o.Dir = string(dir)
	return err
}

// roomConfig keeps what the game says of a room of that name.
func roomConfig(game host.Game, text string) host.RoomConfig {
	name, mapName, _ := strings.Cut(text, "=")
	config := host.RoomConfig{Name: name}
	if i := slices.IndexFunc(game.Rooms, func(r host.RoomConfig) bool { return r.Name == name }); i >= 0 {
		config = game.Rooms[i]
	}
	config.Map = cmp.Or(mapName, config.Map)
	return config
}

// CheckDifferent returns a [Misuse] if two paths lead to one file. Either may be empty.
func CheckDifferent(a, b string) error {
	if a != "" && b != "" && sameFile(a, b) {
		return Misuse(a + " is named for two different things")
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(first, second)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
