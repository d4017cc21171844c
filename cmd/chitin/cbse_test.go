package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// recorded is what the CBSE Toolchain resolved a schema to.
type recorded struct {
	Error    string
	Entities map[string]struct {
		Components []string
		Parameters map[string]*string
		Handlers   map[string][]string
	}
}

// cbseDir returns the folder of recorded cases, which are kept outside the repository.
func cbseDir(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(repoRoot, "..", "shared", "cbse")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the CBSE cases are not in ../shared/cbse, beside the repository")
	}
	return dir
}

func decodeRecorded(t *testing.T, text string) (result recorded) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return result
}

// eachCase runs test for the recorded cases whose names match pattern.
func eachCase(t *testing.T, pattern string, test func(t *testing.T, file string, want recorded)) {
	cases, _ := filepath.Glob(filepath.Join(cbseDir(t), pattern+".yaml"))
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range cases {
		t.Run(filepath.Base(file), func(t *testing.T) {
			test(t, file, decodeRecorded(t, read(t, strings.TrimSuffix(file, "yaml")+"json")))
		})
	}
}

func TestExplainAgreesWithCBSE(t *testing.T) {
	eachCase(t, "*", func(t *testing.T, file string, want recorded) {
		status, stdout, stderr := chitin("explain", "--json", file)
		if want.Error != "" {
			if status != 1 || stdout != "" || !strings.Contains(stderr, "set it in the kind to decide") {
				t.Errorf("status %d, %s%s; want a refusal: %s", status, stdout, stderr, want.Error)
			}
			return
		}
		if status != 0 {
			t.Fatal(stderr)
		}
		if got := decodeRecorded(t, stdout); !reflect.DeepEqual(got, want) {
			t.Errorf("explain differs from the record:\n%s", stdout)
		}
	})
}

func TestCheckRefusesWhatCBSEPassesUnread(t *testing.T) {
	status, _, stderr := chitin("check", filepath.Join(cbseDir(t), "toolchain.yaml"))
	for _, want := range []string{`has no field "someCode"`, `unknown type "const char*"`, `expected a whole number, found "__LINE__"`} {
		if status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("status %d, and no %s in\n%s", status, want, stderr)
		}
	}
}
