//go:build !js

package webnet

import (
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

const (
	indexFile = "index.html"
	// stallTime is how long a download may make no progress.
	stallTime = 30 * time.Second
)

func checkRoot(root string) error {
	if _, err := os.Stat(filepath.Join(root, indexFile)); err != nil {
		return fmt.Errorf("%s has no page; `chitin web` writes one: %w", root, err)
	}
	return nil
}

// serveFile lists no folder, and serves no hidden file and none outside the root. It sends
// NAME.gz in place of NAME to a browser that takes it, unless that is the older.
func (l *Listener) serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if strings.HasSuffix(name, "/") {
		name += indexFile
	}
	file, info, ok := openFile(l.config.Root, name)
	if !ok {
		http.NotFound(w, r)
		return
	}
	defer closeFile(file)
	if packed, packedInfo, ok := openFile(l.config.Root, name+".gz"); ok {
		defer closeFile(packed)
		w.Header().Set("Vary", "Accept-Encoding")
		if takesGzip(r) && !packedInfo.ModTime().Before(info.ModTime().Add(-time.Second)) {
			file = packed
			info = packedInfo
			w.Header().Set("Content-Encoding", "gzip")
			w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		}
	}
	// Browsers ask each time whether a file has changed, so that a reload gets an upgrade.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, info.ModTime().UnixNano(), info.Size()))
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(w, r, name, info.ModTime(), pacedFile{file, http.NewResponseController(w)})
}

func openFile(root, name string) (*os.File, fs.FileInfo, bool) {
	if strings.Contains(name, "/.") || strings.Contains(name, `\`) {
		return nil, nil, false
	}
	file, err := os.OpenInRoot(root, strings.TrimPrefix(name, "/"))
	if err != nil {
		return nil, nil, false
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		closeFile(file)
		return nil, nil, false
	}
	return file, info, true
}

func closeFile(file *os.File) { _ = file.Close() } // it was only read

func takesGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, options, _ := mime.ParseMediaType(coding); name == "gzip" {
			return options["q"] == "" || strings.Trim(options["q"], "0.") != ""
		}
	}
	return false
}

// pacedFile moves the response's deadline on with each piece, so that a slow link can finish a large file.
type pacedFile struct {
	io.ReadSeeker
	response *http.ResponseController
}

func (f pacedFile) Read(to []byte) (int, error) {
	if err := f.response.SetWriteDeadline(time.Now().Add(stallTime)); err != nil {
		return 0, err
	}
	return f.ReadSeeker.Read(to)
}
