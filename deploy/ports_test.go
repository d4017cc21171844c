package deploy

import (
	"slices"
	"strings"
	"testing"
)

func portOf(address string) string { return address[strings.LastIndex(address, ":")+1:] }

func wantPort(t *testing.T, what, got, address string) {
	t.Helper()
	if got == "" || got != portOf(address) {
		t.Errorf("%s is %q, but the server has %q", what, got, address)
	}
}

func TestImagePorts(t *testing.T) {
	image := readDirectives(t, dockerFile, " ")
	env := image.environment("ENV")
	want := portOf(env["OUTPOST_LISTEN"]) + "/udp " + portOf(env["OUTPOST_METRICS"]) + "/tcp"
	if got := image.only(t, "EXPOSE"); got != want {
		t.Errorf("it exposes %s, want %s", got, want)
	}
	_, check, _ := strings.Cut(image.only(t, "HEALTHCHECK"), " CMD ")
	wantCheck := []string{imageArguments(t, image.only(t, "ENTRYPOINT"))[0], "status", "127.0.0.1:" + portOf(env["OUTPOST_LISTEN"])}
	if got := imageArguments(t, check); !slices.Equal(got, wantCheck) {
		t.Errorf("the health check is %q, want %q", got, wantCheck)
	}
}

func TestComposePublishesOnlyGamesAndDirectories(t *testing.T) {
	advertisedBy := map[string]string{}
	for name, service := range readCompose(t) {
		var want []string
		if service.isServer() {
			env := inImage(t, service.Environment)
			wantPort(t, name+": the port of the image's health check", portOf(inImage(t, nil)["OUTPOST_LISTEN"]), env["OUTPOST_LISTEN"])
			advertised := portOf(env["OUTPOST_ADVERTISE"])
			if other, ok := advertisedBy[advertised]; ok {
				t.Errorf("%s and %s both advertise port %s", name, other, advertised)
			}
			advertisedBy[advertised] = name
			want = append(want, advertised+":"+portOf(env["OUTPOST_LISTEN"])+"/udp")
			if directory, ok := env["OUTPOST_DIRECTORY"]; ok {
				want = append(want, portOf(directory)+":"+portOf(directory)+"/tcp")
			}
		}
		if !slices.Equal(service.Ports, want) {
			t.Errorf("%s publishes %q, want %q", name, service.Ports, want)
		}
	}
}

func TestFleetPorts(t *testing.T) {
	spec, server := readGameServer(t)
	env := inImage(t, server.environment())
	wantPort(t, "containerPort", spec.Ports[0].Port, env["OUTPOST_LISTEN"])
	if got := spec.Ports[0].Protocol; got != "UDP" {
		t.Errorf("the protocol is %q", got)
	}
	wantPort(t, "the probe's port", server.Probe.HTTPGet.Port, env["OUTPOST_METRICS"])
	service := readResource(t, "Service").Spec
	if len(service.Ports) != 1 {
		t.Fatalf("the service has the ports %v, want one", service.Ports)
	}
	wantPort(t, "targetPort", service.Ports[0].Target, env["OUTPOST_DIRECTORY"])
}
