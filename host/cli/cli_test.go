package cli_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/internal/hamlet"
)

var game = host.Game{
	Name: "my-game", Version: "1.2", Schema: hamlet.Schema, Maps: []string{"a", "b, c"},
	Rooms:    []host.RoomConfig{{Name: "town"}, {Name: "cave", Private: true, Map: "a"}},
	NewWorld: func(m *host.Match) (*ecs.World, error) { return ecs.NewWorld(hamlet.Schema, m.Options...), nil },
}

func invoke(t *testing.T, args []string, extensions ...cli.Extension) (status int, out, errors string) {
	var stdout, stderr strings.Builder
	status = cli.Run(t.Context(), args, cli.Streams{In: strings.NewReader(""), Out: &stdout, Err: &stderr}, game, extensions...)
	return status, stdout.String(), stderr.String()
}

// configured returns what some flags give, and starts no server.
func configured(t *testing.T, args ...string) (config host.Config, log string) {
	_, _, log = invoke(t, args, cli.Extension{Configure: func(_ context.Context, setup *cli.Setup) error {
		config = setup.Config
		return errors.New("that will do")
	}})
	return config, log
}

func TestDefaultsAreLoopback(t *testing.T) {
	config, _ := configured(t, "--dir", "here", "--inspect")
	if config.Listen != "127.0.0.1:27960" || config.Inspect != "127.0.0.1:0" || config.Metrics != "" {
		t.Errorf("it has %+v", config)
	}
}

func TestFlagsComeFromTheEnvironmentUnlessGiven(t *testing.T) {
	for name, value := range map[string]string{
		"DIR": "there", "LISTEN": "127.0.0.1:1", "MAP": `a, "b, c"`, "ROOM": "cave,new=a", "ACCEPT_LOSSES": "true", "PASSWORD": "+quit",
		"SEED": "", "VERSION": "9", "LISEN": "x", "ADMIN_DIR": "x",
	} {
		t.Setenv("MY_GAME_"+name, value)
	}
	config, log := configured(t, "--listen", "127.0.0.1:2")
	if config.Dir != "there" || config.Listen != "127.0.0.1:2" || strings.Join(config.Maps, "|") != "a|b, c" || !config.AcceptLosses ||
		strings.Join(config.Commands, " ") != "+set password +quit" || config.Rooms[0] != game.Rooms[1] || config.Rooms[1].Map != "a" {
		t.Errorf("it has %+v", config)
	}
	if !strings.Contains(log, "names=[MY_GAME_LISEN]") {
		t.Errorf("the log has %q", log)
	}
	t.Setenv("MY_GAME_DRAIN_TIME", "5")
	if status, _, errors := invoke(t, nil); status != 2 || !strings.Contains(errors, "MY_GAME_DRAIN_TIME is not a value for --drain-time") {
		t.Errorf("it gives %d and %q", status, errors)
	}
}

func TestVersionAndMisuse(t *testing.T) {
	if status, out, _ := invoke(t, []string{"--version"}); status != 0 || out != "my-game 1.2\n" {
		t.Errorf("it gives %d and %q", status, out)
	}
	for want, args := range map[string][]string{
		"text or json": {"--log-format", "xml"}, "one address": {"status"}, "and then a line": {"admin", "127.0.0.1"},
		"no command": {"stats"}, "cannot be negative": {"--drain-time", "-1s"}, "starts with +": {"--name", "x", "y"},
	} {
		if status, _, errors := invoke(t, args); status != 2 || !strings.Contains(errors, want) {
			t.Errorf("%q gives %d and %q", args, status, errors)
		}
	}
}

func TestARestartKeepsItsPortAndEveryLineOfTheLogIsJSON(t *testing.T) {
	input, typed := io.Pipe()
	logged, log := io.Pipe()
	var stops []bool
	ended := make(chan int, 1)
	go func() {
		args := []string{"--listen", "127.0.0.1:0", "--dir", t.TempDir(), "--log-format", "JSON", "--name", "The Pit", "--until-eof"}
		ended <- cli.Run(t.Context(), args, cli.Streams{In: input, Out: io.Discard, Err: log}, game, cli.Extension{
			Start: func(*host.Server) (func(bool), error) {
				return func(restarting bool) { stops = append(stops, restarting) }, nil
			},
		})
		_ = log.Close()
	}()

	var addresses []string
	for lines := bufio.NewScanner(logged); lines.Scan(); {
		var line struct{ Msg, Address string }
		if err := json.Unmarshal(lines.Bytes(), &line); err != nil {
			t.Errorf("%q is not JSON", lines.Text())
		}
		if line.Msg == "listening" {
			addresses = append(addresses, line.Address)
		}
		if !strings.HasPrefix(line.Msg, "ready") {
			continue
		}
		if _, out, errors := invoke(t, []string{"status", addresses[0]}); !strings.HasPrefix(out, "The Pit: my-game 1.2") {
			t.Errorf("the status is %q and %q", out, errors)
		}
		if len(addresses) == 1 {
			_, _ = io.WriteString(typed, "restart\n")
		} else {
			_ = typed.Close()
		}
	}
	if status := <-ended; status != 0 || len(stops) != 2 || !stops[0] || stops[1] {
		t.Errorf("it ends with %d, after %v", status, stops)
	}
}
