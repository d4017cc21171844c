package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// NATS is a NATS server inside this process.
type NATS struct {
	server *server.Server
	user   *url.Userinfo
	dir    string
}

// StartNATS starts one at a URL such as nats://127.0.0.1:4222, where port 0 is any. It demands the URL's
// user and password, or its token. Without those it listens only on loopback, and refuses any other address.
func StartNATS(address string, log *slog.Logger) (*NATS, error) {
	options, user, err := embeddedOptions(address)
	if err != nil {
		return nil, fmt.Errorf("fleet: %w", err)
	}
	// JetStream needs a folder, though the fleet keeps all in memory. A new one holds nothing of an earlier run.
	options.StoreDir, err = os.MkdirTemp("", "chitin-nats-")
	if err != nil {
		return nil, fmt.Errorf("fleet: %w", err)
	}
	n := &NATS{user: user, dir: options.StoreDir}
	n.server, err = server.NewServer(options)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("fleet: %w", err), os.RemoveAll(n.dir))
	}
	failed := make(chan string, 1)
	n.server.SetLogger(natsLog{cmp.Or(log, slog.Default()), failed}, false, false)
	n.server.Start()
	select {
	case why := <-failed:
		return nil, errors.Join(errors.New("fleet: NATS cannot start: "+why), n.Close())
	default:
	}
	if !n.server.ReadyForConnections(10 * time.Second) {
		return nil, errors.Join(errors.New("fleet: NATS did not start"), n.Close())
	}
	return n, nil
}

func embeddedOptions(address string) (*server.Options, *url.Userinfo, error) {
	at, err := url.Parse(address)
	if err != nil || at.Scheme != "nats" || checkURLs(address) != nil {
		return nil, nil, errBadURL
	}
	options := &server.Options{Host: at.Hostname(), Port: server.DEFAULT_PORT, JetStream: true, NoSigs: true}
	if port, err := strconv.Atoi(at.Port()); err == nil {
		options.Port = cmp.Or(port, server.RANDOM_PORT)
	}
	password, hasPassword := at.User.Password()
	ip, _ := netip.ParseAddr(options.Host) // a name gives the zero value
	switch {
	case at.User.Username() != "" && password != "":
		options.Username = at.User.Username()
		options.Password = password
	case at.User.Username() != "" && !hasPassword:
		options.Authorization = at.User.Username()
	case at.User != nil:
		return nil, nil, errors.New("the URL for NATS to listen at has an empty user or password")
	case options.Host == "localhost":
		options.Host = "127.0.0.1"
	case !ip.IsLoopback():
		return nil, nil, fmt.Errorf("NATS listens on %s only with credentials, as in nats://user:password@%s", options.Host, at.Host)
	}
	return options, at.User, nil
}

// URL returns where this machine reaches it, with its credentials.
func (n *NATS) URL() string {
	at := *n.server.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return (&url.URL{Scheme: "nats", User: n.user, Host: at.String()}).String()
}

// Close stops it.
func (n *NATS) Close() error {
	n.server.Shutdown()
	n.server.WaitForShutdown()
	return os.RemoveAll(n.dir)
}

// natsLog passes on only what has gone wrong.
type natsLog struct {
	log    *slog.Logger
	failed chan<- string
}

func (natsLog) Noticef(string, ...any) {}
func (natsLog) Debugf(string, ...any)  {}
func (natsLog) Tracef(string, ...any)  {}

func (l natsLog) Warnf(format string, args ...any) {
	// It advises bcrypt, for a password that is only in memory.
	if text := fmt.Sprintf(format, args...); !strings.HasPrefix(text, "Plaintext passwords") {
		l.log.Warn("NATS", "says", text)
	}
}

func (l natsLog) Errorf(format string, args ...any) {
	l.log.Error("NATS", "says", fmt.Sprintf(format, args...))
}

func (l natsLog) Fatalf(format string, args ...any) {
	select {
	case l.failed <- fmt.Sprintf(format, args...):
	default:
		l.Errorf(format, args...)
	}
}
