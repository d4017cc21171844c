package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

const (
	defaultServer = "./server"
	// A browser keeps a player's key for each port, so the page is on the same one whenever that is free.
	firstWebPort, webPorts = 8080, 20
)

// playCommand gives the terminal to the game's server, and returns when that has ended.
func playCommand(flags *flag.FlagSet, args []string) (err error) {
	clientName := flags.String("client", ".", "")
	serverName := flags.String("server", defaultServer, "")
	var serverFlags []string
	if i := slices.Index(args, "--"); i >= 0 {
		serverFlags = args[i+1:]
		args = args[:i]
	}
	if err := parseArgs(flags, args); err != nil {
		return fmt.Errorf("%w; the server's flags go after --", err)
	}
	if _, err := os.Stat(*serverName); err != nil && *serverName == defaultServer {
		return errors.New("there is no ./server here; run play in the top folder of a game, or name its packages with --server and --client")
	}
	server := packageFromHere(*serverName)
	schemaDirs, err := generateFor(server, os.Stderr)
	if err != nil {
		return err
	}

	signals := catchSignals() // so that the folder is removed
	defer signal.Stop(signals)
	dir, err := os.MkdirTemp("", "chitin-play")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	scratch := "GOTMPDIR=" + dir // an interrupted go command leaves its files
	server.env = append(server.env, scratch)
	client := webPage{client: packageFromHere(*clientName, "GOOS=js", "GOARCH=wasm", scratch), dir: filepath.Join(dir, "page")}
	program := filepath.Join(dir, "server.exe")
	fmt.Fprintln(os.Stderr, "Building the server and the page. The first time takes a minute or two.")
	err = buildBoth(client, server, program)
	if len(signals) > 0 {
		return errors.New("the build was interrupted")
	}
	if err != nil {
		return err
	}

	defaults := []string{"--web-root", client.dir, "--inspect"}
	if !slices.ContainsFunc(serverFlags, webFlag.MatchString) {
		defaults = append(defaults, "--web", freeAddress(firstWebPort))
	}
	if len(schemaDirs) > 0 {
		defaults = append(defaults, "--tune", schemaDirs[len(schemaDirs)-1])
	}
	return runServer(exec.Command(program, append(defaults, serverFlags...)...), signals)
}

// packageFromHere has the go command run in this folder if it can, so that the paths in its messages lead from here.
func packageFromHere(name string, env ...string) goPackage {
	here := goPackage{given: name, name: name, env: env}
	if _, err := here.run("list", "-find"); err == nil && strings.HasPrefix(name, ".") {
		return here
	}
	return packageNamed(name, env...)
}

var webFlag = regexp.MustCompile(`^--?web(=|$)`)

// freeAddress returns one on loopback, from a TCP port on. If all are taken, the server will say so of the first.
func freeAddress(first int) string {
	for port := first; port < first+webPorts; port++ {
		socket, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err == nil && socket.Close() == nil {
			return socket.Addr().String()
		}
	}
	return fmt.Sprint("127.0.0.1:", first)
}

func catchSignals() chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	return signals
}

// generateFor brings up to date the schemas of the user's own that a program is built from, and returns their folders, imported ones first.
func generateFor(program goPackage, out io.Writer) (dirs []string, err error) {
	listed, err := program.run("list", "-deps", "-f", `{{if and .Module .Module.Main}}{{.Dir}}{{end}}`)
	if err != nil {
		return nil, err
	}
	for dir := range strings.SplitSeq(listed, "\n") {
		file := filepath.Join(dir, schema.FileName)
		if _, err := os.Stat(file); err != nil || dir == "" {
			continue
		}
		if err := generate(file, out); err != nil {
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

const portAdvice = "If a port is taken, stop what has it, or choose others: go tool chitin play -- --listen 127.0.0.1:0 --web 127.0.0.1:0"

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
	err := server.Wait()
	switch {
	case err == nil:
		return nil
	case server.ProcessState.ExitCode() == 1: // as when it cannot start
		return fmt.Errorf("the server has ended: %w\n%s", err, portAdvice)
	}
	return fmt.Errorf("the server has ended: %w", err)
}
