package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/chitin-ecs/chitin/codegen"
	"github.com/chitin-ecs/chitin/codegen/schema"
)

// playCommand gives the terminal to the game's server, and returns when that has ended.
func playCommand(flags *flag.FlagSet, args []string) (err error) {
	clientName := flags.String("client", ".", "")
	serverName := flags.String("server", "./server", "")
	var serverFlags []string
	if i := slices.Index(args, "--"); i >= 0 {
		serverFlags = args[i+1:]
		args = args[:i]
	}
	if err := parseArgs(flags, args); err != nil {
		return err
	}
	server := packageNamed(*serverName)
	schemaDirs, err := generateFor(server)
	if err != nil {
		return err
	}

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM) // so that the folder is removed
	defer signal.Stop(signals)
	dir, err := os.MkdirTemp("", "chitin-play")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	client := webPage{client: packageNamed(*clientName, "GOOS=js", "GOARCH=wasm"), dir: filepath.Join(dir, "page")}
	program := filepath.Join(dir, "server.exe")
	fmt.Fprintln(os.Stderr, "Building the server and the page. The first time takes a minute or two.")
	if err := buildBoth(client, server, program); err != nil || len(signals) > 0 {
		return err
	}

	defaults := []string{"--web", "127.0.0.1:8080", "--web-root", client.dir, "--inspect"}
	if len(schemaDirs) > 0 {
		defaults = append(defaults, "--tune", schemaDirs[len(schemaDirs)-1])
	}
	return runServer(exec.Command(program, append(defaults, serverFlags...)...), signals)
}

// generateFor brings up to date the schemas of the user's own that a program is built from, and returns their folders, imported ones first.
func generateFor(program goPackage) (dirs []string, err error) {
	listed, err := program.run("list", "-deps", "-f", `{{if and .Module .Module.Main}}{{.Dir}}{{end}}`)
	if err != nil {
		return nil, err
	}
	for dir := range strings.SplitSeq(listed, "\n") {
		file := filepath.Join(dir, schema.FileName)
		if _, err := os.Stat(file); err != nil || dir == "" {
			continue
		}
		files, err := codegen.Generate(file, codegen.Options{})
		if err != nil {
			return nil, err
		}
		if err := codegen.Write(files); err != nil {
			return nil, err
		}
		dirs = append(dirs, dir)
	}
	return dirs, nil
}

// buildBoth reports one failure, as a mistake in the game would be in both.
func buildBoth(client webPage, server goPackage, program string) error {
	var pageErr error
	var building sync.WaitGroup
	building.Go(func() { pageErr = client.write(&strings.Builder{}) })
	_, err := server.run("build", "-o", program)
	building.Wait()
	return cmp.Or(err, pageErr)
}

func runServer(server *exec.Cmd, signals <-chan os.Signal) error {
	server.Stdin = os.Stdin
	server.Stdout = os.Stdout
	server.Stderr = os.Stderr
	if err := server.Start(); err != nil {
		return err
	}
	go func() {
		// A terminal sends Ctrl-C to the server too, and a second signal would end it before it has stored all.
		if <-signals == os.Interrupt {
			time.Sleep(10 * time.Second)
		}
		_ = server.Process.Signal(syscall.SIGTERM) // it may have ended
	}()
	if err := server.Wait(); err != nil {
		return fmt.Errorf("the server has ended: %w", err)
	}
	return nil
}
