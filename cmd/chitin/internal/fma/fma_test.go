package fma

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestKnownFindings(t *testing.T) {
	findings, err := Check(".", "./testdata/game")
	if err != nil {
		t.Fatal(err)
	}
	path, err := filepath.Abs("testdata/game/game.go")
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rest := slices.Clone(findings)
	for i, line := range strings.Split(string(text), "\n") {
		for _, want := range strings.Split(line, "// want: ")[1:] {
			found := slices.IndexFunc(rest, func(f Finding) bool {
				return f.File == path && f.Line == i+1 && strings.Contains(f.Message, strings.TrimSpace(want))
			})
			if found < 0 {
				t.Errorf("line %d has no finding that says %q", i+1, want)
				continue
			}
			rest = slices.Delete(rest, found, found+1)
		}
	}
	for _, f := range rest {
		t.Errorf("%s:%d: unexpected: %s", f.File, f.Line, f.Message)
	}

	// This time the build cache replays what the compiler printed.
	again, err := Check("testdata/game", ".")
	if err != nil || !slices.Equal(again, findings) {
		t.Errorf("from another folder, there are %d findings and not %d; error: %v", len(again), len(findings), err)
	}
}

func TestInstructionsTellWithoutStacks(t *testing.T) {
	build, err := compile(".", []string{"./testdata/game"})
	if err != nil {
		t.Fatal(err)
	}
	code, err := readSource(build.packages)
	if err != nil {
		t.Fatal(err)
	}
	want := fusions(build.listing, code)
	build.listing.stacks = nil
	got := fusions(build.listing, code)
	for _, finding := range want {
		if !slices.ContainsFunc(got, func(f Finding) bool { return f.Line == finding.Line }) {
			t.Errorf("line %d has no finding", finding.Line)
		}
	}
}

func TestWhatCannotBeChecked(t *testing.T) {
	for pattern, want := range map[string]string{
		"./testdata/broken": "undefined: missing",
		"./testdata/absent": "not found",
		"./testdata/...":    "matched no packages",
	} {
		if _, err := Check(".", pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want one that says %q", pattern, err, want)
		}
	}
}
