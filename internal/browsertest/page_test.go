package browsertest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/internal/chromium"
	"github.com/chitin-ecs/chitin/netsync"
)

const panel = `text("#chitin-panel")`

// serveStatic is a web server that knows nothing of games.
func serveStatic(t *testing.T, handler http.Handler) string {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s.URL
}

func TestAPagesFilesOutlastAReload(t *testing.T) {
	const kept = `home/kept/config="né";home/kept/empty="";home/kept/sub/log="onetwo\x00.";` + "\n"
	page := open(chromium.Start(t), serveStatic(t, http.FileServer(http.Dir(pageOf(t, "./files")))), "")
	page.Await(panel, "The game has")
	page.Reload()
	page.Await(panel, "The game has")
	if got := page.Console(); got != "written\n"+kept+kept {
		t.Errorf("it printed:\n%s", got)
	}
}

func TestAPageSaysWhyItCannotPlay(t *testing.T) {
	root := pageOf(t, "./walker")
	files := http.FileServer(http.Dir(root))
	game := serve(t, walkingGame(netsync.ServerConfig{}), host.Config{})
	closed := httptest.NewServer(files)
	closed.Close()
	pointedAt := func(server string) string {
		index, err := os.ReadFile(filepath.Join(root, "index.html"))
		must(t, err)
		routes := http.NewServeMux()
		routes.Handle("/", files)
		routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write([]byte(strings.Replace(string(index), `content=""`, `content="`+server+`"`, 1)))
		})
		return serveStatic(t, routes)
	}
	withoutProgram := http.NewServeMux()
	withoutProgram.Handle("/", files)
	withoutProgram.Handle("/game.wasm", http.NotFoundHandler())

	b := chromium.Start(t)
	for name, test := range map[string]struct{ url, script, want string }{
		"no-webassembly": {game.WebURL(), "delete window.WebAssembly", "needs WebAssembly"},
		"from-a-file":    {"file://" + root + "/index.html", "", "must be opened from a server"},
		"no-program":     {serveStatic(t, withoutProgram), "", "could not be loaded"},
		"no-game":        {serveStatic(t, files), "", "there is no game server at"},
		"server-away":    {pointedAt(closed.URL), "", "does not answer"},
		"other-origin":   {pointedAt(game.WebURL()), "", "may not connect"},
		"unknown-name":   {strings.Replace(game.WebURL(), "127.0.0.1", "proxy.test", 1), "", "give it as its web URL"},
		"no-storage":     {game.WebURL(), "delete window.indexedDB", "you will be a new player next time"},
	} {
		page := open(b, test.url, test.script)
		page.Await(`text("body")`, test.want)
		page.Screenshot(name)
		page.Close()
	}
}

func TestAPageShowsItsProgress(t *testing.T) {
	root := pageOf(t, "./walker")
	program, err := os.ReadFile(filepath.Join(root, "game.wasm"))
	must(t, err)
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(root)))
	routes.HandleFunc("/game.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/wasm")
		_, _ = w.Write(program[:len(program)*405/1000])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	url := serveStatic(t, routes)
	page := open(chromium.Start(t), url, "")
	page.Await(panel, "Loading: 40%")
	page.Screenshot("loading")
}
