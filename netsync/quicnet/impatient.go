package quicnet

import (
	"context"
	"time"
)

// impatient is a context that ends as soon as anything waits on it, which turns a call that blocks
// into one that polls. One that had ended before would not do: quic-go checks that before its queue.
type impatient struct {
	waited bool
	ended  chan struct{}
}

func newImpatient() impatient {
	ended := make(chan struct{})
	close(ended)
	return impatient{ended: ended}
}

func (*impatient) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*impatient) Value(any) any               { return nil }

func (i *impatient) Done() <-chan struct{} {
	i.waited = true
	return i.ended
}

func (i *impatient) Err() error {
	if i.waited {
		return context.Canceled
	}
	return nil
}
