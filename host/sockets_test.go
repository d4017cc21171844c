package host_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/internal/query"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// listen runs a server on loopback and the real clock.
func listen(t *testing.T, g host.Game, config host.Config) (s *host.Server, address string, log *transcript) {
	log = &transcript{}
	config.Listen = "127.0.0.1:0"
	config.Log = slog.New(slog.NewTextHandler(log, nil))
	s, err := host.New(g, config)
	must(t, err)
	done := make(chan error)
	go func() { done <- s.Run(t.Context()) }()
	t.Cleanup(func() {
		must(t, <-done)
		must(t, s.Close(""))
	})
	at, _ := s.Address()
	return s, at.String(), log
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

// crowded is a game with more bots than a status holds.
func crowded(bots int) host.Game {
	g := matches()
	g.Scoreboard = func(r *host.Room) (board host.Scoreboard) {
		for i := range bots {
			board.Rows = append(board.Rows, host.Row{Name: fmt.Sprint("bot\x1b", i), Bot: true})
		}
		for _, p := range r.Net().Peers() {
			board.Rows = append(board.Rows, host.Row{Name: p.Greeting(), Peer: p})
		}
		return board
	}
	return g
}

func TestAStatusNeedsNoJoinAndComesInPages(t *testing.T) {
	_, address, _ := listen(t, crowded(5000), host.Config{Commands: []string{"+hostname", "The Pit"}})
	// A plain client sends no control message, and still gets in.
	conn, err := join.Folder(t.TempDir()).Dialer(quicnet.NewIdentity())(t.Context(), join.Destination{Address: address})
	must(t, err)
	defer quicnet.HangUp(conn)
	client, err := netsync.NewClient(game.Schema, conn, netsync.ClientConfig{Greeting: "ann"})
	must(t, err)
	var found join.Listing
	await(t, "the status has her", func() bool {
		client.Update(time.Now())
		found, err = join.Query(t.Context(), address)
		return err == nil && found.Players[0] == join.Player{Name: "ann"}
	})
	if found.Name != "The Pit" || found.Map != "hill" || found.Version != "1.0" || found.People != 1 || found.Ping <= 0 ||
		len(found.Players) < 800 || found.Players[800] != (join.Player{Name: "bot 799", Bot: true}) {
		t.Errorf("the status has %d players, and is %.300s", len(found.Players), fmt.Sprintf("%+v", found))
	}
}

func TestNoReplyIsLongerThanItsQuery(t *testing.T) {
	_, address, _ := listen(t, crowded(500), host.Config{})
	socket, err := net.Dial("udp", address)
	must(t, err)
	defer func() { must(t, socket.Close()) }()
	// Replies come in order, so the one to the whole query shows that the others have none.
	for _, datagram := range [][]byte{{0}, query.New(1, 0)[:20], query.New(1, 0)[:query.Size-1], query.Answer(query.New(1, 0), make([]byte, 5000)), query.New(2, 0)} {
		_, err := socket.Write(datagram)
		must(t, err)
	}
	reply := make([]byte, 64<<10)
	must(t, socket.SetReadDeadline(time.Now().Add(time.Minute)))
	n, err := socket.Read(reply)
	must(t, err)
	if nonce, _ := query.NonceOf(reply[:n]); nonce != 2 || n != query.Size {
		t.Errorf("the first reply has %d bytes, and is to query %d", n, nonce)
	}
}

func TestBrowseFindsEachServerOfTheGameOnce(t *testing.T) {
	other := mine()
	other.Name = "other"
	var nearby []netip.AddrPort
	for _, g := range []host.Game{mine(), matches(), other} {
		_, address, _ := listen(t, g, host.Config{})
		nearby = append(nearby, netip.MustParseAddrPort(address), netip.MustParseAddrPort(address))
	}
	found, err := join.Browse(t.Context(), join.Search{Game: "mine", Nearby: nearby})
	if err != nil || len(found) != 2 || found[0].Map+found[1].Map != "hill" {
		t.Errorf("it finds %+v, %v", found, err)
	}
}

func get(t *testing.T, url string) (status int, body string) {
	response, err := http.Get(url)
	must(t, err)
	data, err := io.ReadAll(response.Body)
	must(t, errors.Join(err, response.Body.Close()))
	return response.StatusCode, string(data)
}

func TestMetrics(t *testing.T) {
	s, address, log := listen(t, zones(), host.Config{Dir: t.TempDir(), Metrics: "127.0.0.1:0"})
	base := regexp.MustCompile(`url=(\S+)/metrics`).FindStringSubmatch(log.String())[1]
	session, err := join.Dial(t.Context(), join.Config{
		Schema: game.Schema, Folder: join.Folder(t.TempDir()), To: join.Destination{Address: address},
		Client: netsync.ClientConfig{Greeting: "secret name", Token: "ann"},
	})
	must(t, err)
	defer session.Close()
	s.Rooms()[0].Zone().Checkpoint()
	var page string
	await(t, "the metrics have her", func() bool {
		must(t, session.Update(time.Now()))
		_, page = get(t, base+"/metrics")
		return regexp.MustCompile(`(?s)chitin_checkpoints_total [1-9].*chitin_clients 1\n.*chitin_sent_bytes_total [1-9]`).MatchString(page)
	})
	wantText(t, page, "# TYPE chitin_tick_seconds histogram", "# TYPE chitin_clients gauge", `phase="simulate"`, "chitin_rooms 2",
		"chitin_client_loss_ratio_count", "chitin_corrections_total 0", `chitin_build_info{game="mine",version="1.0"} 1`)
	wantNoText(t, page, "secret name", "town", "chitin_tick_seconds_count 0\n")
	if status, body := get(t, base+"/healthz"); status != http.StatusOK {
		t.Errorf("its health is %d %s", status, body)
	}
	if _, err := exec.LookPath("promtool"); err == nil {
		check := exec.CommandContext(t.Context(), "promtool", "check", "metrics")
		check.Stdin = strings.NewReader(page)
		if output, err := check.CombinedOutput(); err != nil {
			t.Errorf("promtool says %v: %s", err, output)
		}
	}

	release := make(chan struct{})
	defer close(release)
	s.Rooms()[1].Post(func() { <-release })
	await(t, "its health fails", func() bool {
		status, _ := get(t, base+"/healthz")
		return status == http.StatusServiceUnavailable
	})
}

func TestALocalKeyIsRefusedFromTheNetwork(t *testing.T) {
	s, address, _ := listen(t, mine(), host.Config{})
	identity := quicnet.NewIdentity()
	var output bytes.Buffer
	must(t, join.Administer(t.Context(), s.Connect(identity.Key()), "echo hello", func(line string) { output.WriteString(line) }))
	wantText(t, output.String(), "hello")
	conn, err := join.Folder(t.TempDir()).Dialer(identity)(t.Context(), join.Destination{Address: address})
	must(t, err)
	defer quicnet.HangUp(conn)
	wantError(t, join.Administer(context.Background(), conn, "quit", func(string) {}), "the host's own")
}
