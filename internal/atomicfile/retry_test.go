package atomicfile

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestRetryWaitsOnlyForABusyFile(t *testing.T) {
	busy, broken := errors.New("busy"), errors.New("broken")
	for _, c := range []struct {
		busyFor, takes time.Duration
		then, want     error
	}{
		{},
		{then: broken, want: broken},
		{busyFor: 50 * time.Millisecond, takes: 50 * time.Millisecond},
		{busyFor: time.Hour, takes: patience, want: busy},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := retry(func() error {
				if time.Since(start) < c.busyFor {
					return busy
				}
				return c.then
			}, func(err error) bool { return errors.Is(err, busy) })
			if took := time.Since(start); !errors.Is(err, c.want) || took != c.takes {
				t.Errorf("%+v: got %v after %v", c, err, took)
			}
		})
	}
}
