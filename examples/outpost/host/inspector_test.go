package host_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

func TestInspectorsEditIsInTheJournal(t *testing.T) {
	journals := t.TempDir()
	f := start(t, host.Config{Bots: 1, Inspect: host.InspectAddress, Journals: journals})
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/\w+/`).FindString(f.log.String())
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}
	var scene struct {
		World  int
		Ground []float32
	}
	post := func(route, body string) {
		done := make(chan error, 1)
		go func() {
			response, err := client.Post(url+route, "application/json", strings.NewReader(body))
			if err == nil {
				err = json.NewDecoder(response.Body).Decode(&scene)
				_ = response.Body.Close()
			}
			done <- err
		}()
		f.await(route, func() bool { return len(done) > 0 })
		must(t, <-done)
	}

	if post("scene", "{}"); len(scene.Ground) == 0 {
		t.Error("the inspector has no map")
	}
	bot := host.Standings(f.server.World())[0]
	post("edit", fmt.Sprintf(`{"World": %d, "Entity": "%v", "Field": "Client.name", "Value": "edited"}`, scene.World, bot))
	if f.Tick(); ecs.Get[components.Client](f.server.World(), bot).Name.String() != "edited" {
		t.Error("the edit was not made")
	}
	f.close()
	files, err := filepath.Glob(filepath.Join(journals, "*"))
	must(t, err)
	replayed(t, files[0])
}
