package main

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/netsync"
)

// TestMain lets the test's program be the clients' process too.
func TestMain(m *testing.M) {
	if os.Getenv(playersVariable) != "" {
		main()
		return
	}
	m.Run()
}

func parse(line string) (settings, error) {
	flags := flag.NewFlagSet("swarm", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	config, _, err := parseFlags(flags, strings.Fields(line))
	return config, err
}

func mustParse(t *testing.T, line string) settings {
	t.Helper()
	config, err := parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func TestEveryClientEndsEqualToTheServer(t *testing.T) {
	for line, visible := range map[string][2]float64{
		"--entities 10000 --clients 30 --ticks 50":      {inView / 2, inView * 1.2},
		"--entities 2000 --clients 20 --ticks 5 --quic": {inView / 2, inView * 1.2},
		"--case crowd --clients 40 --ticks 20":          {inView / 2, inView},
		"--case audience --clients 8 --ticks 20":        {inView + 1, inView + 1},
		"--case level --clients 10 --ticks 30":          {100, 600}, // of 1,010: the walls hide the rest
		"--case level --clients 20 --ticks 5 --quic":    {50, 700},
	} {
		t.Run(line, func(t *testing.T) {
			config := mustParse(t, line)
			r, err := measure(config)
			if err != nil || r.Verified != config.clients || r.Visible < visible[0] || r.Visible > visible[1] || r.Bytes < 1000 || r.Upstream <= 0 {
				t.Fatalf("got %+v, %v", r, err)
			}
			if config.quic && (r.WireUpstream <= r.Upstream || r.WireDownstream <= r.Bytes/2 || r.ClientFrames <= 0 || r.Rate <= 0) {
				t.Errorf("got %+v", r)
			}
		})
	}
}

// joined returns a session whose clients have all joined.
func joined(t *testing.T, line string) *session {
	t.Helper()
	s, err := newSession(mustParse(t, line))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.clients.close(); err != nil {
			t.Error(err)
		}
	})
	if _, err := s.join(); err != nil {
		t.Fatal(err)
	}
	return s
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

// The server and its clients agree here, so only a check of its own can tell.
func TestAServerWithTheWrongViewFails(t *testing.T) {
	for _, test := range []struct {
		line    string
		radius  float32
		problem string
	}{
		{"--entities 3000 --clients 3", radius * 0.8, "it lacks"},
		{"--entities 3000 --clients 3", radius * 1.2, "nothing that it may see"},
		{"--entities 3000 --clients 3 --quic", radius * 0.8, "it lacks"},
		{"--case audience --clients 3", radius * 0.2, "it lacks"},
	} {
		s := joined(t, test.line)
		s.server.Peers()[1].SetRadius(test.radius)
		all, err := s.settle(settlingTicks)
		if err != nil {
			t.Fatal(err)
		}
		wantError(t, s.verify(all), test.problem)
	}
}

func TestSeeingThroughWallsFails(t *testing.T) {
	s := joined(t, "--case level --clients 3")
	s.game.freeze()
	entities, _ := s.load.read(s.server.World())
	hidden := slices.DeleteFunc(entities, s.server.Peers()[0].Sees)
	for _, e := range hidden {
		s.server.SetRule(e, netsync.Rule{Interest: netsync.Always})
	}
	all, err := s.settle(settlingTicks)
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, s.verify(all), "nothing that it may see")
}

func TestAClientThatDiffersFails(t *testing.T) {
	s := joined(t, "--entities 3000 --clients 2")
	all, err := s.settle(settlingTicks)
	if err == nil {
		err = s.verify(all)
	}
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, s.verify(all[:1]), "1 of 2 clients have a view")
	wantError(t, s.verify([]views.View{all[0], {Client: "a stranger"}}), "not in the game")
	all[1].Entities[(all[1].Avatar+1)%len(all[1].Entities)].Health++
	wantError(t, s.verify(all), "client 2: it has")
}

func TestClientsCatchUpInSlowMotion(t *testing.T) {
	s := joined(t, "--entities 1000 --clients 2 --quic")
	if err := s.clients.(*remote).slowDown(); err != nil {
		t.Fatal(err)
	}
	all, err := s.settle(settlingTicks)
	if err == nil {
		err = s.verify(all)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestFlags(t *testing.T) {
	if got, want := mustParse(t, ""), (settings{workload: "spread", entities: 100_000, clients: 1000, ticks: 300}); got != want {
		t.Errorf("the defaults are %+v", got)
	}
	for line, problem := range map[string]string{
		"--entities 0":  "at least 1",
		"--clients 0":   "at least 1",
		"extra":         "only flags",
		"--case throng": "no case",
		"--map a.yaml":  "needs --case level",
	} {
		_, err := parse(line)
		wantError(t, err, problem)
	}
	_, err := measure(mustParse(t, "--case level --map missing.yaml"))
	wantError(t, err, "missing.yaml")
}

func TestProfileIsWritten(t *testing.T) {
	config := mustParse(t, "--entities 500 --clients 2 --ticks 2")
	config.profile = filepath.Join(t.TempDir(), "cpu.prof")
	if _, err := measure(config); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(config.profile); err != nil || info.Size() == 0 {
		t.Errorf("got %v, %v", info, err)
	}
}
