package deploy

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

const serverPackage = "../examples/outpost/cmd/outpost-server"

// closingTime covers a server's last checkpoint, which may take 35 seconds, and its calls to NATS and Agones.
const closingTime = 50 * time.Second

// launch is one way that a file starts the server.
type launch struct {
	env   environment
	args  []string
	grace string
}

func launches(t *testing.T) map[string]launch {
	t.Helper()
	unit := readDirectives(t, unitFile, "=")
	spec, server := readGameServer(t)
	all := map[string]launch{
		unitFile:  {unit.environment("Environment"), strings.Fields(unit.only(t, "ExecStart")), unit.only(t, "TimeoutStopSec") + "s"},
		fleetFile: {inImage(t, server.environment()), server.Args, spec.Template.Spec.Grace + "s"},
	}
	for name, service := range readCompose(t) {
		if service.isServer() {
			all[name] = launch{inImage(t, service.Environment), service.Command, service.Grace}
		}
	}
	return all
}

func serverFlags(t *testing.T) (flags []string) {
	t.Helper()
	// Listing the folders that define flags has Go's test cache notice a change in them.
	for _, dir := range []string{serverPackage, "../host/cli", "../host/fleet", "../host/agones"} {
		if _, err := os.ReadDir(dir); err != nil {
			t.Fatal(err)
		}
	}
	help, err := exec.Command("go", "run", serverPackage, "--help").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, help)
	}
	for _, match := range regexp.MustCompile(`(?m)^  --?([a-z-]+)`).FindAllSubmatch(help, -1) {
		flags = append(flags, string(match[1]))
	}
	return flags
}

// imageArguments returns a Dockerfile's list in JSON.
func imageArguments(t *testing.T, list string) (args []string) {
	t.Helper()
	if err := json.Unmarshal([]byte(list), &args); err != nil {
		t.Fatalf("the image has no shell, so %s must be a list: %v", list, err)
	}
	return args
}

func TestServerHasEverySetting(t *testing.T) {
	flags := serverFlags(t)
	variables := regexp.MustCompile(`OUTPOST_([A-Z_]+)`)
	for _, file := range []string{dockerFile, composeFile, fleetFile, unitFile} {
		for _, match := range variables.FindAllStringSubmatch(read(t, file), -1) {
			if !slices.Contains(flags, strings.ToLower(strings.ReplaceAll(match[1], "_", "-"))) {
				t.Errorf("%s: no flag goes by %s", file, match[0])
			}
		}
	}

	all := launches(t)
	image := readDirectives(t, dockerFile, " ")
	for _, list := range slices.Concat(image["ENTRYPOINT"], image["CMD"]) {
		all[list] = launch{args: imageArguments(t, list)}
	}
	for name, l := range all {
		for _, arg := range l.args {
			flag, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
			if strings.HasPrefix(arg, "-") && !slices.Contains(flags, flag) {
				t.Errorf("%s: there is no flag %s", name, arg)
			}
		}
	}
}

func TestGraceOutlastsTheDrain(t *testing.T) {
	for name, l := range launches(t) {
		drain, err := time.ParseDuration(l.env["OUTPOST_DRAIN_TIME"])
		if err != nil {
			t.Fatalf("%s: the drain time: %v", name, err)
		}
		grace, err := time.ParseDuration(l.grace)
		if err != nil {
			t.Fatalf("%s: the grace period: %v", name, err)
		}
		if grace < drain+closingTime {
			t.Errorf("%s: it is killed after %v, but may drain for %v and close for %v", name, grace, drain, closingTime)
		}
	}
}

func TestFleetHasNoServiceLinks(t *testing.T) {
	spec, _ := readGameServer(t)
	if links := spec.Template.Spec.ServiceLinks; links == nil || *links {
		t.Error("Kubernetes would set variables such as OUTPOST_DIRECTORY_PORT")
	}
}
