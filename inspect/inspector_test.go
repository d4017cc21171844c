package inspect_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func editOf(world int, e ecs.Entity, field, value string) string {
	return fmt.Sprintf(`{"world": %d, "entity": "%v", "field": %q, "value": %q}`, world, e, field, value)
}

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	m := newMatch(t, inspect.Config{Hosts: []string{"games.test"}})
	for name, c := range map[string]struct {
		change func(*http.Request)
		status int
	}{
		"its own origin":    {func(r *http.Request) { r.Header.Set("Origin", "http://localhost:7000") }, http.StatusOK},
		"IPv6 loopback":     {func(r *http.Request) { r.Host = "[::1]:7000" }, http.StatusOK},
		"a listed host":     {func(r *http.Request) { r.Host = "Games.test:7000" }, http.StatusOK},
		"no token":          {func(r *http.Request) { r.URL.Path = "/pace" }, http.StatusForbidden},
		"part of the token": {func(r *http.Request) { r.URL.Path = r.URL.Path[:20] + "/pace" }, http.StatusForbidden},
		"another host":      {func(r *http.Request) { r.Host = "localhost.other.test" }, http.StatusForbidden},
		"another address":   {func(r *http.Request) { r.Host = "192.0.2.7:7000" }, http.StatusForbidden},
		"another origin":    {func(r *http.Request) { r.Header.Set("Origin", "http://other.test") }, http.StatusForbidden},
		"another port":      {func(r *http.Request) { r.Header.Set("Origin", "http://localhost:7001") }, http.StatusForbidden},
		"a hidden origin":   {func(r *http.Request) { r.Header.Set("Origin", "null") }, http.StatusForbidden},
		"another site":      {func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "same-site") }, http.StatusForbidden},
		"a GET":             {func(r *http.Request) { r.Method = http.MethodGet }, http.StatusNotFound},
	} {
		m.Loop.SetPaused(false)
		r := request(m.inspector, http.MethodPost, "pace", `{"paused": true}`)
		c.change(r)
		equal(t, name, serve(m.inspector, m.Loop, r).Code, c.status)
		equal(t, name+" pauses", m.Loop.Paused(), c.status == http.StatusOK)
	}
	for _, path := range []string{"/", "/app.js", "/pprof/heap", "/debug/pprof/"} {
		r := httptest.NewRequest(http.MethodGet, "http://localhost"+path, nil)
		equal(t, path, serve(m.inspector, m.Loop, r).Code, http.StatusForbidden)
		_, pattern := http.DefaultServeMux.Handler(r)
		equal(t, path+" on the default mux", pattern, "")
	}
}

func TestFilesHaveTheirTypesWhateverTheSystemSays(t *testing.T) {
	before := mime.TypeByExtension(".css")
	equal(t, "spoiling the type", mime.AddExtensionType(".css", "application/x-css"), nil)
	defer func() { equal(t, "restoring it", mime.AddExtensionType(".css", before), nil) }()
	m := newMatch(t, inspect.Config{})
	answer := serve(m.inspector, m.Loop, request(m.inspector, http.MethodGet, "style.css", ""))
	equal(t, "type", answer.Header().Get("Content-Type"), "text/css; charset=utf-8")
}

func TestItListensOnLoopbackAndServesProfiles(t *testing.T) {
	w := ecs.NewWorld(nil)
	inspector := newInspector(t, ecs.NewLoop(w), w, inspect.Config{})
	for _, address := range []string{"", "0", ":0"} {
		printed, err := inspector.Listen(address)
		must(t, err)
		parsed, err := url.Parse(printed)
		must(t, err)
		equal(t, "the host", parsed.Hostname(), "127.0.0.1")
		if _, err := inspector.Listen(parsed.Port()); err == nil {
			t.Error("a port that is in use gave no error")
		}
	}
	printed, err := inspector.Listen("")
	must(t, err)
	const gzip = "\x1f\x8b"
	for path, want := range map[string]string{
		"": "<title>Chitin", "/": "<title>Chitin", "/pprof/heap": gzip, "/pprof/profile?seconds=0.01": gzip, "/pprof/trace?seconds=0.01": "go 1.",
		"/pprof/goroutine?debug=2": "TestItListens", "/pprof/profile?seconds=601": "at most 600", "/pprof/other": "no such profile",
	} {
		reply, err := http.Get(strings.TrimSuffix(printed, "/") + path)
		must(t, err)
		body, err := io.ReadAll(reply.Body)
		must(t, err)
		must(t, reply.Body.Close())
		if !strings.Contains(string(body), want) {
			t.Errorf("%q: want %q in %.100q", path, want, body)
		}
	}
	must(t, inspector.Close())
	if reply, err := http.Get(printed); err == nil {
		must(t, reply.Body.Close())
		t.Error("it still listens")
	}
	if _, err := inspector.Listen(""); err == nil {
		t.Error("it listens again once closed")
	}
}

func TestTheWorldIsTouchedOnlyBetweenTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := ecs.NewWorld(testgame.Schema)
		crate, loop, hold := spawn(t, w, testgame.KindCrate, 0, 0), ecs.NewLoop(w), make(chan struct{})
		w.AddSystem("slow", func(ecs.Tick) { <-hold })
		inspector := newInspector(t, loop, w, inspect.Config{})
		edit := func(field string) *httptest.ResponseRecorder {
			reply := httptest.NewRecorder()
			inspector.ServeHTTP(reply, request(inspector, http.MethodPost, "edit", editOf(1, crate, field, "7")))
			return reply
		}
		ctx, stop := context.WithCancel(t.Context())
		go loop.Run(ctx)
		time.Sleep(time.Second)
		if reply := edit("Health.deaths"); reply.Code != http.StatusServiceUnavailable || !strings.Contains(reply.Body.String(), "stuck") {
			t.Errorf("in a tick that does not end: %d %s", reply.Code, reply.Body)
		}
		go edit("Health.lost")
		synctest.Wait()
		equal(t, "during the tick", ecs.Get[testgame.Health](w, crate).Lost, 0)
		close(hold)
		synctest.Wait()
		stop()
		synctest.Wait()
		equal(t, "after it", ecs.Get[testgame.Health](w, crate).Lost, 7)
		equal(t, "the edit that was refused", ecs.Get[testgame.Health](w, crate).Deaths, 0)
	})
}

func TestLookingChangesNothing(t *testing.T) {
	watched, alone := newMatch(t, inspect.Config{}), newMatch(t, inspect.Config{})
	for i, tab := range []string{"time", "clients", "bandwidth", "tuning"} {
		watched.frame(fmt.Sprintf(`{"tab": %q, "client": %d, "selected": "%v", "search": "lost>=0", "rows": 9}`, tab, i, watched.tower))
		for _, m := range []*match{watched, alone} {
			testgame.SendDamage(m.w, m.tower, &testgame.Damage{Amount: 1})
			m.Tick()
		}
	}
	equal(t, "the hash", watched.w.Hash(), alone.w.Hash())
	equal(t, "the bytes", watched.red.Peer().Stats().Sent, alone.red.Peer().Stats().Sent)
}

func TestAnEditReachesClientsAndCanBeRepeated(t *testing.T) {
	var edits []inspect.Edit
	m, replay := newMatch(t, inspect.Config{OnEdit: func(e inspect.Edit) { edits = append(edits, e) }}), newMatch(t, inspect.Config{})
	equal(t, "a good edit", m.post("edit", editOf(1, m.tower, "Body.position.y", "-4.5")).Code, http.StatusOK)
	equal(t, "a bad one", m.post("edit", editOf(1, m.tower, "Health.lost", "-1")).Body.String(), "-1 is below the minimum of 0\n")
	equal(t, "edits heard of", len(edits), 1)
	must(t, edits[0].Apply(replay.w))
	equal(t, "the replay's hash", replay.w.Hash(), m.w.Hash())
	m.Settle()
	equal(t, "on the client", ecs.Get[testgame.Body](m.red.World(), netsync.Mirrored(m.red.Peer(), m.red.Client, m.tower)).Position, mgl32.Vec3{50, -4.5, 0})
}

func TestChartsAndCostsAddUp(t *testing.T) {
	m := newMatch(t, inspect.Config{})
	m.frame(`{"tab": "bandwidth"}`)
	red, blue := m.red.Peer().Stats().Sent, m.blue.Peer().Stats().Sent
	for range 10 {
		ecs.Get[testgame.Bag](m.w, m.chest).Exact += 0.37
		m.Tick()
	}
	red, blue = m.red.Peer().Stats().Sent-red, m.blue.Peer().Stats().Sent-blue

	var bits, bytes int64
	f, fields := m.frame(`{"tab": "bandwidth"}`), ""
	for _, cost := range f.Costs {
		if bits += cost.Bits; cost.Component != "" {
			fields += cost.Component + "." + cost.Field
		}
	}
	equal(t, "the fields that cost anything", fields, "testgame.Bag.exact")
	equal(t, "all the costs", bits, 8*(red+blue))
	equal(t, "ticks counted", f.CostTicks, 10)
	equal(t, "counted afresh", len(m.frame(`{"tab": "bandwidth", "recount": true}`).Costs), 0)

	for _, sent := range m.frame(`{"tab": "clients"}`).Clients[0].History {
		bytes += sent
	}
	equal(t, "red's chart", bytes, red)

	times := m.frame(`{"tab": "time"}`).Times
	if len(times) != 5 || times[1].Name != "nap" || len(times[1].History) != 10 || times[1].History[9] < 1000 {
		t.Errorf("want the thinkers, a nap of a millisecond and the network's three, got %v", times)
	}
}

func TestMessagesAreKeptByTypeWhileAPageIsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, inspect.Config{})
		of := func(e ecs.Entity) string { return fmt.Sprintf(`{"selected": "%v"}`, e) }
		m.frame(of(m.tower))
		testgame.SendDamage(m.w, m.far, &testgame.Damage{Amount: 99, At: ecs.Some(mgl32.Vec3{1, 2.5, 3})})
		equal(t, "one that died before it was selected", fmt.Sprint(m.frame(of(m.far)).Messages), "[{Die []} {Damage [{amount 99} {at [1, 2.5, 3]}]}]")

		var crate ecs.Entity
		for range 10 {
			for range 300 {
				crate = spawn(t, m.w, testgame.KindCrate, 900, 0)
				testgame.SendDamage(m.w, crate, &testgame.Damage{})
			}
			testgame.SendDamage(m.w, m.tower, &testgame.Damage{Amount: 4})
			m.Tick()
		}
		testgame.SendEcho(m.w, m.tower, &testgame.Echo{Depth: -100})
		messages := m.frame(of(m.tower)).Messages
		equal(t, "all its Damage, and the last of a flood", len(messages), 10+16)
		equal(t, "as it arrived, before the shield", fmt.Sprint(messages[16]), "{Damage [{amount 4}]}")
		testgame.SendDamage(m.w, crate, &testgame.Damage{})
		equal(t, "there is room after a crowd", len(m.frame(of(crate)).Messages), 1)

		m.frame(`{"tab": "bandwidth"}`)
		time.Sleep(4 * time.Second)
		m.frame(`{"tab": "time"}`)
		m.Tick()
		equal(t, "costs behind another tab", len(m.Server.Costs()), 0)
		m.frame(`{"tab": "bandwidth"}`)
		time.Sleep(91 * time.Second)
		m.Tick()
		testgame.SendEcho(m.w, m.tower, &testgame.Echo{Depth: -100})
		m.Tick()
		equal(t, "costs with no page open", len(m.Server.Costs()), 0)
		equal(t, "messages with no page open", len(m.frame(of(m.tower)).Messages), 0)
	})
}

func TestItFollowsTheServerToTheNextWorld(t *testing.T) {
	m := newMatch(t, inspect.Config{})
	equal(t, "a client's view", m.frame(`{"client": 2}`).Client, 2)
	next := ecs.NewWorld(testgame.Schema)
	sameHandle := spawn(t, next, testgame.KindCrate, float32(math.NaN()), 0)
	must(t, m.Server.ChangeWorld(next))
	m.blue.Peer().Kick("")
	m.Tick()
	m.Tick()
	testgame.SendDamage(next, sameHandle, &testgame.Damage{})
	f := m.frame(fmt.Sprintf(`{"client": 2, "selected": "%v"}`, sameHandle))
	equal(t, "the world", f.World, 2)
	equal(t, "its entities", f.Total, 2)
	equal(t, "its messages", len(f.Messages), 1)
	equal(t, "the view of one who left", f.Client, 0)
	equal(t, "an edit for the last world", m.post("edit", editOf(1, m.far, "Health.lost", "1")).Code, http.StatusBadRequest)
}

func TestMistakesAreNamed(t *testing.T) {
	m := newMatch(t, inspect.Config{})
	_, position := inspect.New(m.Loop, m.w, inspect.Config{Position: "Body.positon"})
	_, address := m.inspector.Listen("localhost")
	for want, got := range map[string]string{
		`did you mean "Body.position"`: fmt.Sprint(position),
		"no port or HOST:PORT":         fmt.Sprint(address),
		"at most 262144 bytes":         m.post("edit", strings.Repeat(" ", 1<<20)).Body.String(),
		"at most 500 bytes":            m.post("frame", `{"search": "`+strings.Repeat("a", 501)+`"}`).Body.String(),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}

func FuzzRequests(f *testing.F) {
	f.Add(uint8(0), `{"search": "lost<3", "first": -1, "rows": 999, "low": [-3e38, 0], "high": [3e38, 99], "cells": [0, 9999], "colour": "Side.team", "selected": "#3.1", "client": 1, "tab": "clients"}`)
	f.Add(uint8(1), `{"world": 1, "entity": "#4.1", "field": "Bag.slots", "value": "[{item: Tower}]"}`)
	f.Add(uint8(2), `{"step": true, "scale": -1}`)
	f.Add(uint8(3), `{}`)
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, inspect.Config{})
			reply := m.post([]string{"frame", "edit", "pace", "scene"}[route%4], body)
			if reply.Body.Len() == 0 || reply.Code != http.StatusOK && reply.Code != http.StatusBadRequest {
				t.Errorf("%d %s", reply.Code, reply.Body)
			}
			m.Tick()
		})
	})
}

func TestAComponentWithNoGoTypeIsShownEditedAndTuned(t *testing.T) {
	const text = "package: winter\ncomponents: {Frost: {parameters: {chill: {type: int, default: 2, doc: How cold.}}}}\nentities: {Snowman: {components: {Frost: , Body: }}}\n"
	dir := t.TempDir()
	write(t, filepath.Join(dir, "schema.yaml"), text)
	schema, err := dynamic.Load(filepath.Join(dir, "schema.yaml"), testgame.Schema)
	must(t, err)
	m := &match{t: t, w: ecs.NewWorld(schema)}
	m.Game = nettest.NewGame(t, m.w, netsync.ServerConfig{})
	m.inspector = newInspector(t, m.Loop, m.w, inspect.Config{})
	kind, _ := m.w.KindNamed("Snowman")
	edited := spawn(t, m.w, kind, 0, 0)
	tuned := spawn(t, m.w, kind, 0, 0)

	equal(t, "the edit", m.post("edit", editOf(m.frame(`{}`).World, edited, "Frost.chill", "7654")).Code, http.StatusOK)
	m.post("scene", `{}`)
	shown := m.post("frame", fmt.Sprintf(`{"world": 1, "selected": "%v"}`, edited)).Body.String()
	equal(t, "the doc is shown", strings.Contains(shown, "How cold."), true)
	equal(t, "the value is shown", strings.Contains(shown, `"7654"`), true)

	write(t, filepath.Join(dir, "schema.yaml"), strings.Replace(text, "default: 2", "default: 3", 1))
	tuner, err := inspect.NewTuner(schema, dir, slog.New(slog.DiscardHandler))
	must(t, err)
	defer func() { must(t, tuner.Close()) }()
	must(t, m.w.Raw().SetValues(tuner.Values()))
	for e, want := range map[ecs.Entity]int64{edited: 7654, tuned: 3} {
		values, err := dynamic.Get(m.w, e, "Frost")
		must(t, err)
		equal(t, "chill", values["chill"], any(want))
	}
}
