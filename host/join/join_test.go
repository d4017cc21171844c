package join_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/host/join"
)

func TestWithPort(t *testing.T) {
	for address, want := range map[string]string{
		"example.org": "example.org:27960", "example.org:1": "example.org:1", ":5": ":5", "::1": "[::1]:27960", "[::1]": "[::1]:27960",
	} {
		if got := join.WithPort(address, join.DefaultPort); got != want {
			t.Errorf("%q gives %q", address, got)
		}
	}
}

func TestADirectorysAnswersAreChecked(t *testing.T) {
	for answer, want := range map[string]string{
		`<html>`:                                 "is not a directory",
		`[]`:                                     "has given 0 places",
		`["` + strings.Repeat("x", 9<<20) + `"]`: "over 8 MiB",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) }))
		if _, err := join.Directory(server.URL).Find(t.Context(), join.Place{}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v", answer, err)
		}
		server.Close()
	}
	for _, url := range []join.Directory{"", "play.example.org", "ftp://127.0.0.1"} {
		if _, err := url.Servers(t.Context()); err == nil || !strings.Contains(err.Error(), "is not the URL") {
			t.Errorf("%q gives %v", url, err)
		}
	}
}

func TestAListedServerThatIsSilentHasNoPingAndItsTextIsPlain(t *testing.T) {
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = silent.Close() }()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `[{"game": "g", "name": "a\u001b[2Jb", "address": %q, "key": "k"}]`, silent.LocalAddr())
	}))
	defer server.Close()
	found, err := join.Browse(t.Context(), join.Search{Game: "g", Directory: join.Directory(server.URL)})
	if err != nil || len(found) != 1 || found[0].Name != "a [2Jb" || found[0].Ping != 0 || found[0].Key != "k" {
		t.Errorf("it finds %+v, %v", found, err)
	}
}
