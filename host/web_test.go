package host_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chitin-ecs/chitin/host"
)

func TestAServerDoesNotServeItsOwnFiles(t *testing.T) {
	root := t.TempDir()
	write(t, filepath.Join(root, "index.html"), "")
	must(t, os.Mkdir(filepath.Join(root, "sub"), 0o700))
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(filepath.Join(root, "sub"), link))
	for _, config := range []host.Config{{Dir: root}, {Dir: link}, {Journals: filepath.Join(root, "not", "yet")}, {Demo: filepath.Join(link, "demo")}} {
		config.Web = host.WebConfig{Listen: "127.0.0.1:0", Root: root}
		_, err := host.New(mine(), config)
		wantError(t, err, "anyone could download it")
	}
	_, err := host.New(mine(), host.Config{Web: host.WebConfig{Root: root}})
	wantError(t, err, "--web 127.0.0.1:8080")

	var out transcript
	s, _, _ := listen(t, mine(), host.Config{Dir: filepath.Dir(link), Out: &out, Web: host.WebConfig{Listen: "127.0.0.1:0", Root: root}})
	wantText(t, out.String(), "open http://"+s.WebAddress().String()+" ")
}
