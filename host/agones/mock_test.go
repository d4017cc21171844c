package agones_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
)

// transitions has the state that each call leads to, and those that the server may make it in.
// It is stricter than Agones, which accepts a needless or impossible change and then drops it.
var transitions = map[string]struct {
	to   string
	from []string
}{
	"/ready":    {"Ready", []string{"Scheduled", "Reserved", "Allocated"}},
	"/allocate": {"Allocated", []string{"Ready", "Reserved"}},
	"/shutdown": {"Shutdown", []string{"Scheduled", "Ready", "Reserved", "Allocated"}},
}

// The reply has the form of the one in Agones's REST guide, where 64-bit numbers are strings.
const gameServerReply = `{
	"object_meta": {"name": "mine-x7", "namespace": "default", "generation": "3", "annotations": {%s}, "labels": {}},
	"spec": {"health": {"disabled": false, "period_seconds": 5}},
	"status": {"state": %q, "address": %q, "ports": [%s]}
}`

// mockState is a mock's GameServer, and what has happened to it.
type mockState struct {
	state, address, ports string
	allocations           int
	away, failing         bool // it hangs up, or answers with an error

	changes               []string // the calls that changed the state
	pings, reads, refused int
	lastRefused           string
}

// mock is a sidecar, written from Agones's guides to its SDKs. A call that it refuses fails the test.
type mock struct {
	t          *testing.T
	onShutdown func()

	mutex sync.Mutex
	mockState
}

func newMock(t *testing.T) *mock {
	m := &mock{t: t, mockState: mockState{state: "Scheduled", address: "192.0.2.7", ports: `{"name": "default", "port": 7042}`}}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	t.Setenv("AGONES_SDK_HTTP_PORT", strconv.Itoa(server.Listener.Addr().(*net.TCPAddr).Port))
	return m
}

func (m *mock) edit(change func(*mockState)) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	change(&m.mockState)
}

func (m *mock) now() mockState {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.mockState
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.away || m.failing {
		m.refused++
		m.lastRefused = r.URL.Path
		if m.away {
			panic(http.ErrAbortHandler)
		}
		http.Error(w, `{"code": 14, "message": "unavailable"}`, http.StatusServiceUnavailable)
		return
	}
	reply, err := m.answer(r)
	if err != nil {
		m.t.Errorf("the sidecar refuses %s %s: %v", r.Method, r.URL, err)
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	_, _ = io.WriteString(w, reply) // a server that is stopped as it starts hangs up
}

func (m *mock) answer(r *http.Request) (string, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return "", err
	}
	path := r.URL.RequestURI()
	if r.Method == http.MethodGet && path == "/gameserver" && len(body) == 0 {
		m.reads++
		return m.describe(), nil
	}
	if r.Method != http.MethodPost || string(body) != "{}" || r.Header.Get("Content-Type") != "application/json" {
		return "", fmt.Errorf("it is not a POST of {} as JSON: %q, %v", body, r.Header)
	}
	if path == "/health" && m.state != "Shutdown" {
		m.pings++
		return "{}", nil
	}
	transition := transitions[path]
	if !slices.Contains(transition.from, m.state) {
		return "", fmt.Errorf("there is no such call in the state %s", m.state)
	}
	m.state = transition.to
	m.changes = append(m.changes, path)
	if path == "/allocate" {
		m.allocations++
	}
	if path == "/shutdown" && m.onShutdown != nil {
		m.onShutdown()
	}
	return "{}", nil
}

func (m *mock) describe() string {
	annotations := ""
	if m.allocations > 0 {
		annotations = fmt.Sprintf(`"agones.dev/last-allocated": "2026-01-01T00:00:%02dZ"`, m.allocations)
	}
	return fmt.Sprintf(gameServerReply, annotations, m.state, m.address, m.ports)
}

// allocate is an allocation from outside.
func (m *mock) allocate() {
	m.edit(func(s *mockState) {
		s.state = "Allocated"
		s.allocations++
	})
}

func (m *mock) awaitState(state string) {
	m.t.Helper()
	await(m.t, "the state "+state, func() bool { return m.now().state == state })
}

// awaitRounds waits for the server to read its GameServer so many more times, which takes at least 10 ms for each but the first.
func (m *mock) awaitRounds(count int) {
	m.t.Helper()
	target := m.now().reads + count
	await(m.t, "more reads", func() bool { return m.now().reads >= target })
}

func (m *mock) awaitRefusals(count int) {
	m.t.Helper()
	target := m.now().refused + count
	await(m.t, "more tries", func() bool { return m.now().refused >= target })
}

func (m *mock) wantChanges(want ...string) {
	m.t.Helper()
	if got := m.now().changes; !slices.Equal(got, want) {
		m.t.Errorf("the calls were %q, want %q", got, want)
	}
}
