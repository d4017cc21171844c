package join

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/internal/remote"
)

const (
	// MaxParty is the most players that one request to a directory is for.
	MaxParty = 16

	directoryTime     = 15 * time.Second
	maxDirectoryBytes = 8 << 20
)

// Directory is the URL of a fleet's directory, such as "https://play.example.org". The keys
// that it gives are believed only over HTTPS or loopback. Otherwise they are left out.
type Directory string

// Place says what room is wanted. The zero value is any with room, and one is opened if there is none.
type Place struct {
	// Room is the name of one that is open.
	Room string `json:"room,omitempty"`
	// Map is the one that it plays.
	Map string `json:"map,omitempty"`
	// Private asks for a new room, which nobody else may enter.
	Private bool `json:"private,omitempty"`
}

// Servers lists the fleet.
func (d Directory) Servers(ctx context.Context) ([]Listing, error) {
	listed, trusted, err := request[[]Listing](ctx, d, http.MethodGet, "servers", nil)
	for i := range listed {
		listed[i].clean()
		listed[i].Address = plain.Line(listed[i].Address, 300)
		listed[i].Web = plain.Line(listed[i].Web, 300)
		if !trusted {
			listed[i].Key = ""
		}
	}
	return listed, err
}

// Find finds or opens a room, and holds a place there for each of a party. Give each player one of the results.
func (d Directory) Find(ctx context.Context, place Place, players int) ([]Destination, error) {
	body, _ := json.Marshal(struct { // it has only text and numbers
		Place
		Players int `json:"players"`
	}{place, players})
	found, trusted, err := request[[]Destination](ctx, d, http.MethodPost, "places", body)
	if err == nil && len(found) != players {
		return nil, fmt.Errorf("the directory has given %d places, and not %d", len(found), players)
	}
	for i := range found {
		if !trusted {
			found[i].Key = ""
		}
	}
	return found, err
}

// Finder returns a [Config.Find] for one player.
func (d Directory) Finder(place Place) func(context.Context) (Destination, error) {
	return func(ctx context.Context) (Destination, error) {
		found, err := d.Find(ctx, place, 1)
		if err != nil {
			return Destination{}, err
		}
		return found[0], nil
	}
}

// Check returns an error unless d is a URL of HTTP or HTTPS.
func (d Directory) Check() error {
	_, err := d.parse()
	return err
}

func (d Directory) parse() (*url.URL, error) {
	base, err := url.Parse(strings.TrimSpace(string(d)))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("%.80q is not the URL of a directory, such as https://play.example.org", string(d))
	}
	return base, nil
}

func request[T any](ctx context.Context, d Directory, method, path string, body []byte) (answer T, trusted bool, err error) {
	var none T
	base, err := d.parse()
	if err != nil {
		return none, false, err
	}
	ctx, stop := context.WithTimeout(ctx, directoryTime)
	defer stop()
	asked, err := http.NewRequestWithContext(ctx, method, base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return none, false, err
	}
	asked.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(asked)
	if err != nil {
		return none, false, fmt.Errorf("the directory does not answer: %w", err)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxDirectoryBytes))
	switch err = errors.Join(err, response.Body.Close()); {
	case err != nil:
		return none, false, fmt.Errorf("the directory's answer is cut short: %w", err)
	case response.StatusCode != http.StatusOK:
		return none, false, fmt.Errorf("the directory answers %d: %s", response.StatusCode, plain.Line(string(data), 200))
	case json.Unmarshal(data, &answer) != nil:
		return none, false, fmt.Errorf("%s is not a directory, or its answer is over %d MiB", base.Redacted(), maxDirectoryBytes>>20)
	}
	return answer, isTrusted(base) && isTrusted(response.Request.URL), nil
}

func isTrusted(at *url.URL) bool {
	return at.Scheme == "https" || remote.IsLoopback(at.Hostname())
}
