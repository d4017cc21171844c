package inspect

import (
	"log/slog"
	"testing"
)

func TestChangesPastTheListAreCounted(t *testing.T) {
	tuner := &Tuner{folder: &folder{}, log: slog.New(slog.DiscardHandler)}
	tuner.status.Store(&tuningStatus{})
	for range 3 {
		tuner.publish(make([]string, 150), nil)
	}
	if status := tuner.status.Load(); len(status.Changes) != 200 || status.Earlier != 250 {
		t.Errorf("%d changes are listed and %d counted, want 200 and 250", len(status.Changes), status.Earlier)
	}
}
