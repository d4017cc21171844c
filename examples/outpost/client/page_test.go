package client

import (
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
)

func TestPageExplainsWhatItCannotDo(t *testing.T) {
	r := newRig(t, Options{PageServer: "https://play.test"})
	for line, why := range map[string]error{
		"play": errPageCannotHost, "listen": errPageCannotHost, "quickplay": errPageCannotList, "quit": errPageCannotQuit, "screenshot": errPageCannotSave,
	} {
		before := strings.Count(r.terminal.String(), why.Error())
		r.console.Exec(line)
		r.step()
		if strings.Count(r.terminal.String(), why.Error()) == before || r.opening != nil || r.done {
			t.Errorf("%s is not refused; the console has:\n%s", line, r.terminal)
		}
	}
	r.menu.Open(menu.Join)
	r.step()
	if r.servers.search != nil || r.typing() == nil || !r.typing().Secret {
		t.Error("the menu to join looks for servers, or does not take a password")
	}
}

func TestRoomsInAddresses(t *testing.T) {
	a := app{Options: Options{PageServer: "https://play.test/eu"}}
	for address, want := range map[string][2]string{
		"host:1/red":               {"host:1", "red"},
		"https://other.test":       {"https://other.test", ""},
		"https://other.test/red":   {"https://other.test", "red"},
		"https://play.test/eu":     {"https://play.test/eu", ""},
		"https://play.test/eu/red": {"https://play.test/eu", "red"},
		"https://play.test/europe": {"https://play.test", "europe"},
	} {
		if server, room := a.cutRoom(address); server != want[0] || room != want[1] {
			t.Errorf("%s is the room %q of %q, want %q", address, room, server, want)
		}
	}
}
