package main

import (
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/examples/outpost/client"
)

const asProgram = "OUTPOST_TEST_PROGRAM"

// TestMain lets the tests run this binary as the program, which spares them a build.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	main()
}

// outpost returns a command that runs the program, with no display and no sound card.
func outpost(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.Contains(v, "DISPLAY=") || strings.HasPrefix(v, "SDL_") })
	cmd.Env = append(cmd.Env, asProgram+"=1", "SDL_AUDIODRIVER=dummy", "XDG_RUNTIME_DIR="+t.TempDir())
	return cmd
}

func TestFlags(t *testing.T) {
	for line, check := range map[string]func(request) bool{
		"--dir d":                                  func(r request) bool { return r.Bots == client.AsConfigured && r.Listen+r.Inspect+r.screenshot == "" },
		"--dir d --listen":                         func(r request) bool { return r.Listen == ":27960" },
		"--dir d --listen 127.0.0.1:9 --inspect":   func(r request) bool { return r.Listen == "127.0.0.1:9" && r.Inspect == "127.0.0.1:0" },
		"--listen --inspect=7000 --bots 0 --dir d": func(r request) bool { return r.Listen == ":27960" && r.Inspect == "7000" && r.Bots == 0 },
		"--dir d --inspect +set fov 100":           func(r request) bool { return slices.Equal(r.Commands, []string{"+set", "fov", "100"}) },
		"--screenshot a.png --size 640x360":        func(r request) bool { return r.Seed == 1 && r.Dir == "" && r.Width == 640 && r.Height == 360 },
		"--bots 16 --seed 0 --map m.pk3:gate --at-tick 7 --screenshot a.png": func(r request) bool {
			return r.Bots == 16 && r.Seed == 0 && r.Map == "m.pk3:gate" && r.tick == 7 && r.screenshot == "a.png"
		},
	} {
		if r, err := parse(strings.Fields(line), io.Discard); err != nil || !check(r) {
			t.Errorf("%s gave %+v, %v", line, r, err)
		}
	}
}

func TestMistakesInFlagsAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"--connect a --bots 4":              "--bots does not go with --connect",
		"--demo a --record b":               "--record does not go with --demo",
		"--screenshot a.png --listen":       "--listen does not go with --screenshot",
		"--at-tick 5":                       "needs --screenshot",
		"--at-tick -5 --screenshot a.png":   "cannot be negative",
		"--bots -1":                         "--bots must be from 0",
		"--size 640":                        "like 1280x720",
		"--size 99999999999999999999x72000": "like 1280x720",
		"station":                           "neither a flag nor a +COMMAND",
		"--fly":                             "-fly",
	} {
		if _, err := parse(strings.Fields(line), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", line, err, want)
		}
	}
	var help strings.Builder
	if _, err := parse([]string{"--help"}, &help); !errors.Is(err, flag.ErrHelp) || !strings.Contains(help.String(), "-at-tick") {
		t.Errorf("--help gave %v and %q", err, &help)
	}
}
