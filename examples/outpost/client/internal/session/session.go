// Package session is a match as the client takes part in it: on a server of its
// own, on another's, or in a demo. All three give the same [View].
package session

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

// localKey is the player's on their own server. It never crosses a network.
var localKey = netsync.Key{1}

// Host is a local game's server. As an interface, it keeps the server's code out of a page, which never starts one.
type Host interface {
	Run(ctx context.Context) error
	Close(reason string) error
	FindMap(hash [32]byte) (*maps.Map, bool)
}

// Session is one connection or demo.
type Session struct {
	View
	Client *netsync.Client
	// Link reaches the server's host. It is nil in a demo.
	Link *join.Session
	// OnOutput, if set, gets what the server's console answers.
	OnOutput func(line string)
	Host     Host // nil unless the game is local
	// Downloads has a remote server's maps, and is otherwise nil.
	Downloads *content.Client
	Demo      *demo.Player // nil unless it is a demo

	recording *recording
	closers   []func() error // run last first
}

// join takes all of config but for what is Outpost's own.
func (s *Session) join(ctx context.Context, config join.Config, name string) (err error) {
	config.Schema = game.Schema
	config.Client = netsync.ClientConfig{Greeting: name, Steps: game.Steps()}
	config.OnOutput = func(line string) {
		if s.OnOutput != nil {
			s.OnOutput(line)
		}
	}
	s.Link, err = join.Dial(ctx, config)
	if err != nil {
		return errors.Join(err, s.Close())
	}
	s.Client = s.Link.Client
	s.World = s.Client.World()
	s.onClose(func() error { s.Link.Close(); return nil })
	return nil
}

func (s *Session) onClose(closer func() error) { s.closers = append(s.closers, closer) }

// Local joins a server in this process, and will close it. Call Serve, or step its loop.
func Local(server *host.Server, name string) (*Session, error) {
	s := &Session{Host: server}
	s.onClose(func() error { return server.Close("the host left") })
	connect := func(context.Context, join.Destination) (netsync.Conn, error) { return server.Connect(localKey), nil }
	if err := s.join(context.Background(), join.Config{Dialer: connect}, name); err != nil {
		return nil, err
	}
	content.Skip(s.Client) // it has the server's own map
	return s, nil
}

// Serve runs a local game's server on a goroutine of its own, so that a slow
// frame does not hold up other players, nor a slow tick a frame.
func (s *Session) Serve() {
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = s.Host.Run(ctx)               // a restart ends a local game too
		_ = s.Host.Close("the host left") // the session's own call gets the error
	}()
	s.onClose(func() error { stop(); <-done; return nil })
}

// Dial joins a server on another machine, or in another program.
func Dial(ctx context.Context, config join.Config, name string) (*Session, error) {
	s := &Session{}
	return s, s.join(ctx, config, name)
}

// Download has the session fetch its server's maps. Call it before the first Update. done runs once config is no longer used.
func (s *Session) Download(config content.Config, done func()) (err error) {
	s.onClose(func() error { done(); return nil })
	s.Downloads, err = content.NewClient(s.Client, config)
	if err != nil {
		return errors.Join(err, s.Close())
	}
	s.onClose(func() error { s.Downloads.Wait(); return nil })
	return nil
}

// Files returns those that a remote server has sent for the present match, or nil.
func (s *Session) Files() *content.Files {
	if s.Downloads == nil {
		return nil
	}
	return s.Downloads.Files()
}

// Play opens a demo.
func Play(path string) (*Session, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	player, err := demo.NewPlayer(file, game.Schema)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	s := &Session{Client: player.Client(), Demo: player, closers: []func() error{file.Close}}
	s.World = s.Client.World()
	s.Client.OnWorld(s.lookAgain)
	return s, nil
}

// Update moves on to now, and runs the client's hooks. Its error says why the session is over.
func (s *Session) Update(now time.Time) error {
	defer s.refresh(s.Client, s.Demo != nil)
	if s.Demo == nil {
		return s.Link.Update(now)
	}
	s.Demo.Update(now)
	return s.Client.Err()
}

// Pace returns how many of the match's seconds pass in a real one.
func (s *Session) Pace() float32 {
	switch {
	case s.Demo == nil:
		return 1
	case s.Demo.Paused() || s.Demo.Position() >= s.Demo.Length():
		return 0
	}
	return float32(s.Demo.Speed())
}

// Order sends a command. If the rules refuse it, the event game.Refused follows.
func Order[C game.Command](s *Session, command C) error {
	if s.Demo != nil || s.Player == ecs.None {
		return errors.New("you are not in a match")
	}
	return netsync.Send(s.Client, command)
}

// Close leaves, ends any recording, and stops a local server.
func (s *Session) Close() error {
	_, err := s.StopRecording()
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	s.closers = nil
	return err
}
