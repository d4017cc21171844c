package fma

import (
	"os/exec"
	"strings"
	"testing"
)

const root = "../../../.."

// These packages and their imports decide what a world, a prediction or the wire holds. They include generated code.
var simulation = []string{
	"./ecs/dynamic", "./netsync/journal", "./netsync/demo", "./netsync/nettest", "./components/tilemap",
	"./examples/outpost/bots", "./examples/prediction", "./examples/towers", "./examples/camp",
}

func TestTheLibraryAndOutpostHaveNoFindings(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds them for arm64")
	}
	list := exec.Command("go", append([]string{"list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.ImportPath}}{{end}}"}, simulation...)...)
	list.Dir = root
	packages, err := list.Output()
	if err != nil || len(packages) == 0 {
		t.Fatalf("go list: %v", err)
	}
	findings, err := Check(root, strings.Fields(string(packages))...)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		t.Errorf("%s:%d: %s", f.File, f.Line, f.Message)
	}
}
