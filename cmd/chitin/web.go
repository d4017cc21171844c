package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"embed"
	"errors"
	"flag"
	"fmt"
	html "html/template"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/atomicfile"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

//go:embed page
var pageFiles embed.FS

// generatorTag marks a page that may be replaced.
const generatorTag = `<meta name="generator" content="chitin web">`

// drawingPackages need WebGL 2, which the page then checks for before it downloads anything.
var drawingPackages = []string{chitinModule + "/render", "github.com/hajimehoshi/ebiten/v2"}

// webPage is a game's client, built for browsers.
type webPage struct {
	Title, Server string
	client        goPackage
	dir           string
}

func webCommand(flags *flag.FlagSet, args []string, out *strings.Builder) error {
	var p webPage
	flags.StringVar(&p.dir, "out", "", "")
	flags.StringVar(&p.Title, "title", "", "")
	flags.StringVar(&p.Server, "server", "", "")
	var name string
	if err := parseArgs(flags, args, &name); err != nil {
		return err
	}
	if name == "" || p.dir == "" {
		return usageError{errors.New("web needs a main package and a folder, as in: chitin web . --out web")}
	}
	if server, err := url.Parse(p.Server); p.Server != "" && (err != nil || server.Host == "" || !strings.HasPrefix(server.Scheme, "http")) {
		return usageError{errors.New("--server takes a web address, such as https://play.example.org")}
	}
	p.client = packageNamed(name, "GOOS=js", "GOARCH=wasm")
	return p.write(out)
}

// write changes nothing unless the game builds.
func (p webPage) write(out *strings.Builder) error {
	imports, err := p.client.imports()
	if err != nil {
		return err
	}
	p.Title = cmp.Or(p.Title, path.Base(imports[len(imports)-1]))
	program, err := p.compile()
	if err != nil {
		return err
	}
	support, err := p.client.goSupport()
	if err != nil {
		return err
	}
	draws := slices.ContainsFunc(imports, func(name string) bool { return slices.Contains(drawingPackages, name) })
	packed := compressed(program)
	files := []pageFile{{"game.wasm", program}, {"game.wasm.gz", packed}, {"wasm_exec.js", support}, {"chitin.js", script(len(program), draws)}}
	if old, err := os.ReadFile(filepath.Join(p.dir, "index.html")); err == nil && !bytes.Contains(old, []byte(generatorTag)) {
		out.WriteString("index.html is your own, and stays as it is.\n")
	} else {
		files = append(files, pageFile{"index.html", p.html()})
	}
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return err
	}
	for _, file := range files {
		if err := atomicfile.Write(filepath.Join(p.dir, file.name), file.content, 0o666); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "Wrote %s. game.wasm has %.1f MB, or %.1f compressed.\n", yamldoc.Printable(p.dir), float64(len(program))/1e6, float64(len(packed))/1e6)
	return nil
}

type pageFile struct {
	name    string
	content []byte
}

func (p webPage) compile() (program []byte, err error) {
	dir, err := os.MkdirTemp("", "chitin-web")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	file := filepath.Join(dir, "game.wasm")
	// Everyone can download it, so it names no folder of the builder's.
	if _, err := p.client.run("build", "-trimpath", "-ldflags=-s -w", "-o", file); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

func compressed(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer takes all
	_ = w.Close()
	return packed.Bytes()
}

func script(size int, draws bool) []byte {
	text := fmt.Appendf(nil, "// Written by chitin web.\n\"use strict\";\n(() => {\nconst build = { bytes: %d, draws: %t };\n", size, draws)
	for _, name := range []string{"files.js", "players.js", "start.js"} {
		part, _ := pageFiles.ReadFile("page/" + name) // it is embedded
		text = append(append(text, '\n'), part...)
	}
	return append(text, "})();\n"...)
}

func (p webPage) html() []byte {
	var text bytes.Buffer
	_ = html.Must(html.ParseFS(pageFiles, "page/index.html")).Execute(&text, p) // it takes two strings
	return text.Bytes()
}
