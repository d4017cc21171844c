package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// findCompose returns the command for Compose 2 or later. Its config needs no engine.
func findCompose(t *testing.T) []string {
	t.Helper()
	for _, command := range [][]string{{"docker-compose"}, {"docker", "compose"}} {
		version, err := exec.Command(command[0], slices.Concat(command[1:], []string{"version", "--short"})...).Output()
		if err == nil && !strings.HasPrefix(string(version), "1.") {
			return command
		}
	}
	t.Skip("Docker Compose 2 is not installed")
	return nil
}

func TestComposeConfig(t *testing.T) {
	compose := findCompose(t)
	required := []string{"PUBLIC_HOST", "NATS_PASSWORD", "POSTGRES_PASSWORD"}
	configWithout := func(missing string) (string, error) {
		command := exec.Command(compose[0], slices.Concat(compose[1:], []string{"--file", composeFile, "config", "--quiet"})...)
		command.Env = os.Environ()
		for _, name := range required {
			value := "example"
			if name == missing {
				value = "" // which also hides one in .env
			}
			command.Env = append(command.Env, name+"="+value)
		}
		output, err := command.CombinedOutput()
		return string(output), err
	}
	if output, err := configWithout(""); err != nil || output != "" {
		t.Errorf("%v\n%s", err, output)
	}
	for _, name := range required {
		if output, err := configWithout(name); err == nil || !strings.Contains(output, name) {
			t.Errorf("%s is not required: %v\n%s", name, err, output)
		}
	}
}

func TestSystemdAcceptsTheUnit(t *testing.T) {
	analyze, err := exec.LookPath("systemd-analyze")
	if err != nil {
		t.Skip("systemd is not installed")
	}
	// verify wants the program to exist, so the copy names one that does.
	program := strings.Fields(readDirectives(t, unitFile, "=").only(t, "ExecStart"))[0]
	unit := filepath.Join(t.TempDir(), unitFile)
	if err := os.WriteFile(unit, []byte(strings.ReplaceAll(read(t, unitFile), program, analyze)), 0o644); err != nil {
		t.Fatal(err)
	}
	// For an unknown key it only warns.
	output, err := exec.Command(analyze, "verify", unit).CombinedOutput()
	if err != nil || strings.Contains(string(output), unitFile) {
		t.Errorf("verify: %v\n%s", err, output)
	}
	output, err = exec.Command(analyze, "security", "--offline=true", "--threshold=20", unit).CombinedOutput()
	if err != nil {
		t.Errorf("its exposure must be at most 2.0: %v\n%s", err, output)
	}
}
