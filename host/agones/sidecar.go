package agones

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	portVariable = "AGONES_SDK_HTTP_PORT"
	defaultPort  = "9358"
)

// call is the path of a POST.
type call string

const (
	noCall       call = ""
	callReady    call = "/ready"
	callHealth   call = "/health"
	callAllocate call = "/allocate"
	callShutdown call = "/shutdown"
)

// sidecar is a client of Agones's SDK server, for one goroutine at a time.
type sidecar struct {
	url     string
	client  http.Client
	log     *slog.Logger
	failing bool
}

func sidecarURL(port string) (string, error) {
	number, err := strconv.ParseUint(cmp.Or(port, defaultPort), 10, 16)
	if err != nil || number == 0 {
		return "", fmt.Errorf("%s must be a port from 1 to 65535, and is %.80q", portVariable, port)
	}
	return fmt.Sprint("http://127.0.0.1:", number), nil
}

func newSidecar(url string, timeout time.Duration, log *slog.Logger) *sidecar {
	// With a connection for each call, none is left to go stale when the sidecar restarts.
	transport := &http.Transport{DisableKeepAlives: true}
	return &sidecar{url: url, client: http.Client{Transport: transport, Timeout: timeout}, log: log}
}

// post cannot be cancelled, as a call that was given up could still arrive after the next.
func (s *sidecar) post(c call) error {
	_, err := s.exchange(context.Background(), http.MethodPost, string(c), strings.NewReader("{}"))
	return err
}

func (s *sidecar) gameServer(ctx context.Context) (found gameServer, err error) {
	reply, err := s.exchange(ctx, http.MethodGet, "/gameserver", nil)
	if err != nil {
		return found, err
	}
	if err := json.Unmarshal(reply, &found); err != nil {
		return found, fmt.Errorf("GET /gameserver: %w", err)
	}
	return found, nil
}

func (s *sidecar) exchange(ctx context.Context, method, path string, body io.Reader) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	err = errors.Join(err, response.Body.Close())
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s %s: %s: %.200q", method, path, response.Status, reply)
	}
	return reply, err
}

// note takes the result of a round of calls, and logs only the start and the end of an outage.
func (s *sidecar) note(err error) {
	switch {
	case err != nil && !s.failing:
		s.log.Warn("calls to the Agones sidecar fail, and will be tried again", "err", err)
	case err == nil && s.failing:
		s.log.Info("calls to the Agones sidecar work now")
	}
	s.failing = err != nil
}
