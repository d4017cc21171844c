package netsync

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"time"
)

// loginCheck is one call of [ServerConfig.Login], on a goroutine of its own.
type loginCheck struct {
	login    Login
	deadline time.Time
	cancel   context.CancelFunc
	done     chan struct{}

	// These are the server's. returned and overdue are as of the start of its turn.
	startedAt         time.Duration
	returned, overdue bool

	// These are the goroutine's until done is closed.
	failure *loginFailure
	stack   string // of a panic

	mutex     sync.Mutex
	account   Account // until the server takes it
	abandoned bool
}

// loginFailure is what the client and the log are told of a check that has failed.
type loginFailure struct {
	shown   Disconnect
	logged  string
	refused bool // by the game's choice
}

var lateLogin = loginFailure{shown: loginTimedOut, logged: "it took longer than LoginTimeout"}

func (s *Server) startCheck(login Login) *loginCheck {
	c := &loginCheck{login: login, deadline: time.Now().Add(s.config.LoginTimeout), done: make(chan struct{}), startedAt: s.clock.Now()}
	ctx, cancel := context.WithDeadline(context.Background(), c.deadline)
	c.cancel = cancel
	go c.run(ctx, s.config.Login)
	return c
}

func (c *loginCheck) run(ctx context.Context, check func(context.Context, Login) (Account, error)) {
	defer close(c.done)
	defer c.cancel()
	panicked := true // unless it returns, as runtime.Goexit gives recover no value
	defer func() {
		if panicked {
			c.fail(fmt.Errorf("panic: %v", recover()))
			c.stack = string(debug.Stack())
		}
	}()
	account, err := check(ctx, c.login)
	if err == nil {
		err = account.check()
		c.keep(account)
	}
	if c.isLate() {
		c.failure = new(lateLogin)
	} else if err != nil {
		c.fail(err)
	}
	panicked = false
}

// fail runs on the check's goroutine, as the methods of a game's error may panic too.
func (c *loginCheck) fail(err error) {
	c.failure = &loginFailure{shown: loginFailed, logged: c.redacted(err.Error())}
	if refusal, refused := errors.AsType[Refusal](err); refused {
		c.failure.shown = Disconnect{Refused, refusal.Error()}.cleaned()
		c.failure.refused = true
	}
}

// keep holds an account for the server, or releases it if the server has given up.
func (c *loginCheck) keep(account Account) {
	c.mutex.Lock()
	abandoned := c.abandoned
	if !abandoned {
		c.account = account
	}
	c.mutex.Unlock()
	if abandoned {
		account.release()
	}
}

// take ends the check, and returns the account that it has given so far, for the caller to release.
func (c *loginCheck) take() Account {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	account := c.account
	c.account = Account{}
	c.abandoned = true
	c.cancel()
	return account
}

func (c *loginCheck) isLate() bool { return !time.Now().Before(c.deadline) }

func (c *loginCheck) isDone() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// wait returns when the check has, or at its deadline.
func (c *loginCheck) wait() {
	timer := time.NewTimer(time.Until(c.deadline))
	defer timer.Stop()
	select {
	case <-c.done:
	case <-timer.C:
	}
}

// redacted returns a text of the game's without the token, also where %q or a URL has escaped that.
func (c *loginCheck) redacted(text string) string {
	const mask = "[token]"
	const leastSecret = 4 // bytes. A shorter one would match within ordinary words
	token := c.login.Token
	if len(token) < leastSecret {
		return text
	}
	quoted := strconv.Quote(token)
	return strings.NewReplacer(quoted[1:len(quoted)-1], mask, url.QueryEscape(token), mask, url.PathEscape(token), mask, token, mask).Replace(text)
}
