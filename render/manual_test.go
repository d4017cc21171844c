//go:build cgo

package render_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheManualsProgramBuilds(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	page, err := os.ReadFile("../docs/render.md")
	if err != nil {
		t.Fatal(err)
	}
	_, program, _ := strings.Cut(string(page), "```go")
	program, _, _ = strings.Cut(program, "```")
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-o", filepath.Dir(path), path).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
