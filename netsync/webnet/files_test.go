package webnet

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyThePagesOwnFilesAreServed(t *testing.T) {
	outside := t.TempDir()
	root := filepath.Join(outside, "page")
	wantError(t, checkRoot(root), "chitin web")
	must(t, os.MkdirAll(filepath.Join(root, "sub"), 0o700))
	for _, name := range []string{"index.html", "game.wasm", "game.wasm.gz", "edited.js", "edited.js.gz", ".env", "sub/a.txt", "../server.key"} {
		must(t, os.WriteFile(filepath.Join(root, name), []byte(name), 0o600))
	}
	must(t, os.Chtimes(filepath.Join(root, "edited.js.gz"), time.Time{}, time.Now().Add(-time.Hour)))
	must(t, os.Symlink("../server.key", filepath.Join(root, "link")))
	s := serve(t, ListenConfig{Root: root})

	get := func(path string, header http.Header) (string, http.Header) {
		request, err := http.NewRequest(http.MethodGet, s.URL()+path, nil)
		must(t, err)
		request.Header = header
		response, err := (&http.Client{Transport: &http.Transport{DisableCompression: true, DisableKeepAlives: true}}).Do(request)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		must(t, err)
		must(t, response.Body.Close())
		if response.StatusCode != http.StatusOK {
			return fmt.Sprint(response.StatusCode), response.Header
		}
		return string(body), response.Header
	}
	for _, test := range [][3]string{
		{"/", "gzip", "index.html"}, {"/sub/a.txt", "", "sub/a.txt"}, {"/edited.js", "gzip", "edited.js"},
		{"/game.wasm", "", "game.wasm"}, {"/game.wasm", "br, gzip;q=0", "game.wasm"}, {"/game.wasm", "br, GZIP;q=0.5", "game.wasm.gz"},
		{"/sub/", "", "404"}, {"/sub", "", "404"}, {"/.env", "", "404"}, {"/link", "", "404"}, {"/../server.key", "", "404"}, {"/%2e%2e%2fserver.key", "", "404"},
	} {
		if got, _ := get(test[0], http.Header{"Accept-Encoding": {test[1]}}); got != test[2] {
			t.Errorf("%s with %q gives %s", test[0], test[1], got)
		}
	}
	_, header := get("/game.wasm", http.Header{"Accept-Encoding": {"gzip"}})
	again, _ := get("/game.wasm", http.Header{"Accept-Encoding": {"gzip"}, "If-None-Match": {header.Get("ETag")}})
	if header.Get("Content-Type") != "application/wasm" || header.Get("Content-Encoding") != "gzip" || again != "304" {
		t.Errorf("it has %v, and then gives %s", header, again)
	}
}
