package netsync

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Login is what a client presents to [ServerConfig.Login]. It prints and logs without its token and greeting.
type Login struct {
	// Key is proved by the transport. Token and Greeting are any text that the client chose.
	Key      Key
	Token    string
	Greeting string
	// Address is the zero value unless the connection is an [Addresser].
	Address netip.AddrPort
}

func (l Login) String() string { return fmt.Sprintf("key %v at %v", l.Key, l.Address) }

// GoString implements [fmt.GoStringer].
func (l Login) GoString() string { return l.String() }

// LogValue implements [slog.LogValuer].
func (l Login) LogValue() slog.Value { return slog.StringValue(l.String()) }

// Account is who a client is, whatever its key. An account has at most one session on a server.
type Account struct {
	// ID tells accounts apart. It must not be empty.
	ID string
	// Attributes are what the game's hooks need from the login, such as a name or a role.
	// They may hold any bytes, and must not change once the login has returned. Journals
	// record them, and no client is sent them.
	Attributes map[string]string
	// Release, if set, frees what the login took, such as a lease. It is called exactly once: after OnLeave
	// if the login began a session, or else as soon as it is known that it will not. It may run on any
	// goroutine, and must not block. An account that comes with an error is ignored.
	// In [Peer.Account] it is nil.
	Release func()
}

func (a Account) check() error {
	size := len(a.ID)
	for name, value := range a.Attributes {
		size += len(name) + len(value)
	}
	switch {
	case a.ID == "":
		return errors.New("the account has no ID")
	case size > maxAccountBytes:
		return fmt.Errorf("the account has %d bytes, and the limit is %d", size, maxAccountBytes)
	}
	return nil
}

func (a Account) release() {
	if a.Release != nil {
		a.Release()
	}
}

// Refusal is an error of [ServerConfig.Login] whose text the client is shown. If
// another error wraps it, the client gets only the Refusal, and the log the whole.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Account returns the account from the login that began the session. It is
// the zero value on a server with no [ServerConfig.Login].
func (p *Peer) Account() Account { return Account{ID: p.account.ID, Attributes: p.account.Attributes} }

// Address returns where the client's latest connection came from. It is the
// zero value unless that is an [Addresser], and in the replay of a journal.
func (p *Peer) Address() netip.AddrPort { return p.address }

func (p *Peer) describeAccount() string {
	if p.account.ID == "" {
		return ""
	}
	return "account " + printable(p.account.ID)
}

// limiterKey names what a client's limits go with: its account, or with none its key.
func (p *Peer) limiterKey() [32]byte {
	if p.account.ID == "" {
		return p.key
	}
	return sha256.Sum256([]byte(p.account.ID))
}

// SetToken replaces [ClientConfig.Token] for each later [Client.Reconnect], as a server checks every connection.
func (c *Client) SetToken(token string) error {
	if len(token) > packet.MaxTokenBytes {
		return fmt.Errorf("netsync: the token has %d bytes, and the limit is %d", len(token), packet.MaxTokenBytes)
	}
	c.session.Token = token
	return nil
}
