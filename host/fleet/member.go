package fleet

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/chitin-ecs/chitin/host"
)

// Config sets up a [Member].
type Config struct {
	// URL is that of a NATS server with JetStream, or those of a cluster of three or more with commas between. It may hold a user and password, or a token.
	URL string
	// Credentials is a file of them, as nsc writes it. It may be empty.
	Credentials string
	// Name tells apart fleets that share NATS. It is letters, digits, - and _.
	Name string
	// Server is the one that joins. With nil, the member only looks on, as for a directory.
	Server *host.Server
	// Log hears when NATS goes away and returns. The default is the server's, or else [slog.Default].
	Log *slog.Logger
}

// Member is one process's part in a fleet. Any goroutine may use it.
type Member struct {
	config  Config
	id      string
	conn    *nats.Conn
	streams jetstream.JetStream

	// isConnected is for ticks, as asking nats.go could wait for its socket.
	isConnected atomic.Bool

	registry registry
	outbox   chan *nats.Msg
	requests chan struct{} // a place for each that is being worked on

	open    context.Context
	shut    func()
	running sync.WaitGroup
}

var plainName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Join makes a server part of a fleet. It does not wait for NATS, and keeps trying for as long as that is away.
func Join(config Config) (*Member, error) {
	m := &Member{config: config, id: rand.Text(), outbox: make(chan *nats.Msg, waitingMessages), requests: make(chan struct{}, maxRequests)}
	if server := config.Server; server != nil {
		report := server.Report()
		if report.Address == "" {
			return nil, errors.New("fleet: others must be told where to find this server; give that address with --advertise")
		}
		m.id = report.ID
		m.config.Log = cmp.Or(config.Log, server.Log())
	}
	m.config.Log = cmp.Or(m.config.Log, slog.Default())
	if !plainName.MatchString(config.Name) {
		return nil, fmt.Errorf("fleet: %.80q cannot name a fleet: use up to 64 letters, digits, - and _", config.Name)
	}
	m.open, m.shut = context.WithCancel(context.Background())
	if err := m.connect(); err != nil {
		return nil, fmt.Errorf("fleet: %w", err)
	}
	if config.Server != nil {
		config.Server.SetFleet(m)
	}
	m.running.Go(m.keepRegistered)
	m.running.Go(m.sendMessages)
	return m, nil
}

var errBadURL = errors.New("the URL of NATS must be like nats://user:password@host:4222; in a user or password, write @ / ? # % , as %40 %2F %3F %23 %25 %2C")

// checkURLs finds what nats.go would report with the password in its text, or take for a host.
func checkURLs(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		parsed, err := url.Parse(strings.TrimSpace(text))
		if err != nil || parsed.Hostname() == "" || strings.Trim(parsed.Path, "/")+parsed.RawQuery+parsed.Fragment != "" || parsed.Scheme != "nats" && parsed.Scheme != "tls" {
			return errBadURL
		}
	}
	return nil
}

func (m *Member) connect() (err error) {
	if err := checkURLs(m.config.URL); err != nil {
		return err
	}
	options := []nats.Option{
		nats.Name(m.config.Name + " " + m.id), nats.NoEcho(),
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(heartbeat / 2), nats.Timeout(heartbeat),
		// A node that hangs is left within seconds, and what is sent while away fails at once.
		nats.PingInterval(heartbeat), nats.MaxPingsOutstanding(2), nats.FlusherTimeout(answerTime), nats.ReconnectBufSize(-1),
		nats.ConnectHandler(m.noteConnection), nats.ReconnectHandler(m.noteConnection),
		nats.DisconnectErrHandler(func(conn *nats.Conn, _ error) { m.noteConnection(conn) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { m.noteError(err) }),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) { m.noteError(err) }),
	}
	if m.config.Credentials != "" {
		options = append(options, nats.UserCredentials(m.config.Credentials))
	}
	m.conn, err = nats.Connect(m.config.URL, options...)
	if err != nil {
		return err
	}
	m.streams, err = jetstream.New(m.conn)
	if err == nil && m.config.Server != nil {
		err = m.subscribe()
	}
	if err != nil {
		m.conn.Close()
	}
	return err
}

func (m *Member) noteConnection(conn *nats.Conn) { m.isConnected.Store(conn.IsConnected()) }

func (m *Member) noteError(err error) {
	if errors.Is(err, nats.ErrSlowConsumer) {
		m.config.Log.Warn("messages of the fleet were dropped, as they came too fast")
		return
	}
	m.registry.noteErrors(err, nil)
}

func (m *Member) subject(parts ...string) string {
	return "chitin." + m.config.Name + "." + strings.Join(parts, ".")
}

func (m *Member) subscribe() error {
	if _, err := m.conn.Subscribe(m.subject("reserve", m.id), m.takeRequest); err != nil {
		return err
	}
	_, err := m.conn.Subscribe(m.subject("messages"), m.takeMessage)
	return err
}

// Close leaves the fleet, after the messages that wait.
func (m *Member) Close() {
	m.shut()
	m.running.Wait()
	_ = m.conn.FlushTimeout(time.Second) // without NATS they are lost anyway
	m.conn.Close()
}
