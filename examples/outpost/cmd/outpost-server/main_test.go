package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/host/cli"
)

const (
	yard      = "../../host/testdata/yard.yaml"
	asProgram = "TEST_AS_OUTPOST_SERVER"
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func invoke(ctx context.Context, args ...string) (status int, out, errors string) {
	var stdout, stderr strings.Builder
	status = cli.Run(ctx, args, cli.Streams{In: strings.NewReader(""), Out: &stdout, Err: &stderr}, describe(), extension())
	return status, stdout.String(), stderr.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, out, errors := invoke(t.Context(), args...)
	if status != 0 || errors != "" {
		t.Fatalf("%q ends with %d: %s", args, status, errors)
	}
	return out
}

func result(t *testing.T, args ...string) (object map[string]any) {
	t.Helper()
	must(t, json.Unmarshal([]byte(succeed(t, args...)), &object))
	return object
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("there is no %q in:\n%s", part, got)
		}
	}
}

func TestMatchSaveLoadAndReplayAgree(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a match many times")
	}
	saved, journal := filepath.Join(t.TempDir(), "save"), filepath.Join(t.TempDir(), "journal")
	match := []string{"match", "--bots", "4", "--seed", "9", "--map", yard, "--json"}
	want := result(t, append(match, "--ticks", "60", "--journal", journal)...)
	for _, key := range []string{"hash", "kills", "built", "destroyed"} {
		if want[key] == nil || want["winner"] != "none" || want["ticks"] != 60.0 {
			t.Fatalf("the result is %v", want)
		}
	}
	result(t, append(match, "--ticks", "30", "--save", saved)...)
	for _, args := range [][]string{
		{"match", "--load", saved, "--ticks", "60", "--json"},
		append(match, "--load", saved, "--save", saved, "--ticks", "60"),
		{"match", "--load", saved, "--ticks", "10", "--json"},
		{"replay", "--json", journal},
		{"replay", journal, "--json"},
	} {
		if got := result(t, args...); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v, want %v", args, got, want)
		}
	}
	wantText(t, succeed(t, "replay", journal), "on yard, with seed 9 and 4 bots", "Still undecided after 0:06", want["hash"].(string))

	data, err := os.ReadFile(journal)
	must(t, err)
	must(t, os.WriteFile(journal, data[:len(data)-100], 0o600))
	if status, out, errors := invoke(t.Context(), "replay", "--json", journal); status != 1 || !json.Valid([]byte(out)) || !strings.Contains(errors, "cut short") {
		t.Errorf("a cut journal gives %d, %q and %q", status, out, errors)
	}
}

func TestMatchTellsItsCourse(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays for minutes")
	}
	out := succeed(t, "match", "--bots", "5", "--map", yard, "--ticks", "2000")
	wantText(t, out, "buildings, momentum", "score kills deaths", " after ", "has the hash")
}

func TestMistakesAreNamed(t *testing.T) {
	dir := t.TempDir()
	text := filepath.Join(dir, "notes\x1b.txt")
	must(t, os.WriteFile(text, []byte("not a recording"), 0o600))
	for want, args := range map[string][]string{
		`no command "mach"`:    {"mach"},
		"-botz":                {"match", "--botz", "3"},
		"only flags":           {"match", "16"},
		"--ticks cannot":       {"match", "--ticks", "-1"},
		"limit of 256":         {"match", "--bots", "100000"},
		"--bots cannot":        {"--bots", "-1"},
		"nowhere.pk3":          {"match", "--json", "--map", "nowhere.pk3"},
		"cannot save to":       {"match", "--save", filepath.Join(dir, "no", "folder")},
		"is a folder":          {"match", "--save", dir},
		"two different things": {"match", "--load", text, "--journal", text},
		"is named for two":     {"match", "--load", text, "--demo", text},
		"for two different":    {"--dir", dir, "--listen", "127.0.0.1:0", "--load", text, "--demo", text},
		"cannot read the save": {"match", "--load", text},
		"other sort of file":   {"replay", text},
		"one journal":          {"replay", "--json"},
		"and then a line":      {"admin", "127.0.0.1"},
	} {
		status, out, errors := invoke(t.Context(), args...)
		if status == 0 || out != "" || !strings.Contains(errors, want) || strings.Contains(errors, "\x1b") {
			t.Errorf("%q gives %d, %q and %q", args, status, out, errors)
		}
	}
	for _, command := range []string{"help", "match", "replay", "admin", "status"} {
		wantText(t, succeed(t, command, "--help"), "usage:", "flags")
	}
}

func TestInterruptedMatchKeepsItsFiles(t *testing.T) {
	saved, journal := filepath.Join(t.TempDir(), "save"), filepath.Join(t.TempDir(), "journal")
	must(t, os.WriteFile(saved, []byte("earlier"), 0o600))
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	status, _, errors := invoke(ctx, "match", "--map", yard, "--save", saved, "--journal", journal)
	if kept, _ := os.ReadFile(saved); status != 1 || !strings.Contains(errors, "interrupted") || string(kept) != "earlier" {
		t.Errorf("it gives %d and %q, and the save holds %.20q", status, errors, kept)
	}
	succeed(t, "replay", journal)
}

func TestAnOlderJournalReplaysUncheckedAndSaysSo(t *testing.T) {
	if testing.Short() {
		t.Skip("it surveys the built-in map")
	}
	status, out, errors := invoke(t.Context(), "replay", "--json", "../../host/testdata/release1/served.journal")
	var object struct {
		Ticks     int
		Unchecked string
	}
	must(t, json.Unmarshal([]byte(out), &object))
	if status != 0 || object.Ticks != 66 {
		t.Errorf("it gives %d, %q and %q", status, out, errors)
	}
	wantText(t, object.Unchecked, "version 1 of")
	wantText(t, errors, object.Unchecked, "unchecked")
}
