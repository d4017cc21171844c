package fleet_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/fleet"
	"github.com/chitin-ecs/chitin/host/join"
)

const asProgram = "TEST_AS_MINE_SERVER"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		cli.Main(mine("town", "cave"), fleet.Extension())
	}
	os.Exit(m.Run())
}

func TestCharactersChatAndMessagesCrossServersAndOutlastNATS(t *testing.T) {
	r := newRig(t)
	var news transcript
	caveGame := mine("cave")
	caveGame.OnMatch = func(room *host.Room) { room.Subscribe("a.* >", func(data []byte) { _, _ = news.Write(data) }) }
	town := r.start(mine("town"))
	cave := r.start(caveGame)
	r.untilAllKnow(town, cave)
	directory := r.directory(town, false)
	ann := r.join("ann", join.Config{Find: directory.Finder(join.Place{Room: "town"})})
	bo := r.join("bo", join.Config{Find: directory.Finder(join.Place{Room: "cave"})})
	r.dig(ann)
	must(t, ann.Shout("hello"))
	must(t, town.Rooms()[0].Publish("a.* >", []byte("\xff\x00")))
	must(t, town.Queue("announce news"))
	r.until("the shout is heard", bo.texts.has("[all] <ann> hello"))
	r.until("the announcement is heard", bo.texts.has("server: news"))
	r.until("the message has come", news.has("\xff\x00"))

	must(t, r.nats.Close())
	r.until("the outage is logged", r.log.has("servers cannot be reached"))
	wantError(t, r.move(town, join.Place{Room: "cave"}), "cannot be reached")
	wantError(t, town.Rooms()[0].Publish("lost", nil), "cannot be reached")
	r.dig(ann)
	r.dig(bo)
	must(t, town.Health())
	if listed, err := directory.Servers(t.Context()); len(listed) != 2 {
		t.Errorf("meanwhile the directory has %v, %v", listed, err)
	}
	if _, err := directory.Find(t.Context(), join.Place{Room: "town"}, 1); err != nil {
		t.Errorf("meanwhile it has no place on its own server: %v", err)
	}

	r.startNATS(r.url)
	r.until("both are back", func() bool { return strings.Count(r.log.String(), "can be reached again") == 2 })
	must(t, r.move(town, join.Place{Room: "cave"}))
	r.until("she is in the cave", func() bool { return ann.isPlaying() && ann.Where().Room == "cave" })
	if ann.ore() != 2 || ann.Where().Address != cave.Report().Address || strings.Count(ann.texts.String(), "hello") != 1 {
		t.Errorf("she is at %+v, with %d ore, and has heard %q", ann.Where(), ann.ore(), &ann.texts)
	}
	if strings.Contains(r.log.String(), "s3cret") {
		t.Errorf("the log has the password:\n%s", &r.log)
	}
}

func TestAServerDropsOutWhenItsHeartbeatStops(t *testing.T) {
	r := newRig(t)
	stays := r.start(mine())
	leaves := r.start(mine())
	cut := r.start(mine())
	r.untilAllKnow(stays, leaves, cut)
	leaves.Member.Close()
	r.until("the one that has left is gone", func() bool { return len(stays.Servers()) == 2 })
	cut.CutOff()
	r.until("the silent one is gone", func() bool { return len(stays.Servers()) == 1 })
}

func TestTheDirectoryFillsRoomsAndOpensMore(t *testing.T) {
	r := newRig(t)
	a := r.start(mine(), "+maxclients", "3", "+extrarooms", "0")
	b := r.start(mine(), "+maxclients", "3", "+extrarooms", "1")
	locked := r.start(mine(), "+password", "sesame")
	r.untilAllKnow(a, b, locked)
	directory := r.directory(locked, false)
	rooms := map[string]bool{}
	for range 3 {
		party, err := directory.Find(t.Context(), join.Place{}, 2)
		must(t, err)
		if party[0].Room != party[1].Room || party[0].Ticket == party[1].Ticket || party[0].Address == locked.Report().Address || party[0].Key == "" {
			t.Errorf("a party gets %+v", party)
		}
		rooms[party[0].Address+party[0].Room] = true
		r.join("member", join.Config{To: party[1]})
	}
	if len(rooms) != 3 {
		t.Errorf("three parties have the rooms %v", rooms)
	}
	_, err := directory.Find(t.Context(), join.Place{}, 2)
	wantError(t, err, "503: no room that fits")
	_, err = directory.Find(t.Context(), join.Place{}, 1)
	must(t, err)
	_, err = directory.Find(t.Context(), join.Place{}, 17)
	wantError(t, err, "400")

	found, err := join.Browse(t.Context(), join.Search{Game: "mine", Directory: directory})
	if err != nil || len(found) != 3 || found[0].Map != "hill" {
		t.Errorf("the list has %+v, %v", found, err)
	}
}

func TestOneAddressCannotHoldEveryPlace(t *testing.T) {
	r := newRig(t)
	s := r.start(mine(), "+maxclients", "1000")
	ask := func(directory join.Directory, forwarded string) int {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, string(directory)+"/places", strings.NewReader(`{"players": 16}`))
		must(t, err)
		request.Header.Set("X-Forwarded-For", forwarded)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		must(t, response.Body.Close())
		return response.StatusCode
	}
	for behindProxy, want := range map[bool][4]int{false: {200, 200, 429, 429}, true: {200, 200, 429, 200}} {
		directory := r.directory(s, behindProxy)
		var got [4]int
		for i, forwarded := range []string{"192.0.2.1", "192.0.2.7, 192.0.2.1", "192.0.2.8, 192.0.2.1", "192.0.2.2"} {
			got[i] = ask(directory, forwarded)
		}
		if got != want {
			t.Errorf("with behindProxy %v it answers %v", behindProxy, got)
		}
	}
}

func TestEmbeddedNATSIsOnLoopbackOrNeedsCredentials(t *testing.T) {
	r := newRig(t)
	for url, want := range map[string]string{
		"nats://0.0.0.0:0": "only with credentials", "nats://[::]:0": "only with credentials", "nats://user:@0.0.0.0:0": "empty user or password",
		"nats://:0": "must be like", "0.0.0.0:0": "must be like", "nats://user:pass/word@127.0.0.1:0": "must be like", r.url: "address already in use",
	} {
		_, err := fleet.StartNATS(url, r.logger())
		wantError(t, err, want)
	}
	stranger, err := fleet.Join(fleet.Config{URL: strings.Replace(r.url, "s3cret", "guess", 1), Name: "mine", Log: r.logger()})
	must(t, err)
	defer stranger.Close()
	r.until("it is refused", r.log.has("servers cannot be reached"))
	if !regexp.MustCompile(`(?i)cannot be reached.*authorization violation`).MatchString(r.log.String()) {
		t.Errorf("the log does not say why:\n%s", &r.log)
	}
}

func TestOneCommandRunsAFleet(t *testing.T) {
	t.Setenv(asProgram, "1")
	r := &rig{t: t}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	input, typed := io.Pipe()
	ended := make(chan int, 1)
	run := func(args ...string) {
		args = append([]string{"fleet", "--listen", "127.0.0.1:0", "--dir", t.TempDir()}, args...)
		ended <- cli.Run(ctx, args, cli.Streams{In: input, Out: &r.log, Err: &r.log}, mine("town", "cave"), fleet.Extension())
	}
	go run("--", "--motd", "welcome")
	r.until("it is ready", r.log.has("what you type"))
	directory := join.Directory(regexp.MustCompile(`url=(\S+)`).FindStringSubmatch(r.log.String())[1])
	r.until("both servers are listed", func() bool {
		listed, err := directory.Servers(t.Context())
		return err == nil && len(listed) == 2
	})
	ann := r.join("ann", join.Config{Find: directory.Finder(join.Place{Room: "town"})})
	r.dig(ann)
	_, err := io.WriteString(typed, "1: move ann cave\n")
	must(t, err)
	r.until("she is in the cave", func() bool { return ann.isPlaying() && ann.Where().Room == "cave" })
	if ann.ore() != 1 || ann.texts.String() != "welcome\n" {
		t.Errorf("she has %d ore, and has heard %q", ann.ore(), &ann.texts)
	}
	r.players = nil
	stop()
	if status := <-ended; status != 0 || strings.Count(r.log.String(), "shutting down") != 2 {
		t.Errorf("it ends with %d:\n%s", status, &r.log)
	}

	ctx = t.Context()
	run("--", "--nonsense")
	if status := <-ended; status != 1 || !r.log.has("not defined: -nonsense")() {
		t.Errorf("with a mistake it ends with %d:\n%s", status, &r.log)
	}
}
