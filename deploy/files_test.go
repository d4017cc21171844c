package deploy

import (
	"errors"
	"io"
	"maps"
	"os"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

const (
	dockerFile  = "Dockerfile"
	composeFile = "compose.yaml"
	fleetFile   = "agones-fleet.yaml"
	unitFile    = "outpost-server.service"
)

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// directives has the arguments of each instruction of a Dockerfile, or the values of each key of a unit.
type directives map[string][]string

func readDirectives(t *testing.T, name, separator string) directives {
	t.Helper()
	found := directives{}
	for line := range strings.Lines(read(t, name)) {
		if key, value, ok := strings.Cut(strings.TrimSpace(line), separator); ok && !strings.HasPrefix(key, "#") {
			found[key] = append(found[key], value)
		}
	}
	return found
}

func (d directives) only(t *testing.T, key string) string {
	t.Helper()
	if len(d[key]) != 1 {
		t.Fatalf("%s is given %d times, want once", key, len(d[key]))
	}
	return d[key][0]
}

type environment map[string]string

func (d directives) environment(key string) environment {
	env := environment{}
	for _, setting := range d[key] {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = value
	}
	return env
}

// inImage returns what a container of the image has, given its own variables.
func inImage(t *testing.T, own environment) environment {
	t.Helper()
	env := readDirectives(t, dockerFile, " ").environment("ENV")
	maps.Copy(env, own)
	return env
}

type composeService struct {
	Image       string
	Environment environment
	Command     []string
	Ports       []string
	Grace       string `yaml:"stop_grace_period"`
}

// isServer goes by the image, which is built here and so has no name.
func (s composeService) isServer() bool { return s.Image == "" }

func readCompose(t *testing.T) map[string]composeService {
	t.Helper()
	var file struct{ Services map[string]composeService }
	if err := yaml.Unmarshal([]byte(read(t, composeFile)), &file); err != nil {
		t.Fatal(err)
	}
	if len(file.Services) == 0 {
		t.Fatal("there are no services")
	}
	return file.Services
}

type container struct {
	Args  []string
	Env   []struct{ Name, Value string }
	Probe struct {
		HTTPGet struct{ Port string } `yaml:"httpGet"`
	} `yaml:"readinessProbe"`
}

type gameServerSpec struct {
	Ports []struct {
		Port     string `yaml:"containerPort"`
		Protocol string
	}
	Template struct {
		Spec struct {
			ServiceLinks *bool  `yaml:"enableServiceLinks"`
			Grace        string `yaml:"terminationGracePeriodSeconds"`
			Containers   []container
		}
	}
}

// resource is a Fleet, which has the Template, or a Service, which has the Ports.
type resource struct {
	Kind string
	Spec struct {
		Template struct{ Spec gameServerSpec }
		Ports    []struct {
			Target string `yaml:"targetPort"`
		}
	}
}

func readResource(t *testing.T, kind string) resource {
	t.Helper()
	decoder := yaml.NewDecoder(strings.NewReader(read(t, fleetFile)))
	for {
		var r resource
		err := decoder.Decode(&r)
		if errors.Is(err, io.EOF) {
			t.Fatalf("there is no %s", kind)
		}
		if err != nil {
			t.Fatal(err)
		}
		if r.Kind == kind {
			return r
		}
	}
}

func readGameServer(t *testing.T) (gameServerSpec, container) {
	t.Helper()
	spec := readResource(t, "Fleet").Spec.Template.Spec
	if len(spec.Ports) != 1 || len(spec.Template.Spec.Containers) != 1 {
		t.Fatalf("want one port and one container: %+v", spec)
	}
	return spec, spec.Template.Spec.Containers[0]
}

func (c container) environment() environment {
	env := environment{}
	for _, variable := range c.Env {
		env[variable.Name] = variable.Value
	}
	return env
}
