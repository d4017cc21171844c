package sanctions

import (
	"errors"
	"path/filepath"
	"testing"
	"time"
)

func FuzzALineReadsBack(f *testing.F) {
	f.Add("::FFFF:192.0.2.9/120", "until=2001-01-01 is only a reason", int64(0))
	f.Add("Account:a%20b", "two\nlines", int64(3600))
	f.Add("[fe80::1%eth0]:27960", "", int64(1))
	f.Fuzz(func(t *testing.T, word, reason string, seconds int64) {
		target, err := ParseTarget(word)
		if err != nil {
			return
		}
		now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
		added := Sanction{Target: target, Reason: reason}
		if seconds%1e9 > 0 {
			added.Until = now.Add(time.Duration(seconds%1e9) * time.Second)
		}
		path := filepath.Join(t.TempDir(), "bans")
		read := Open(path)
		if err := errors.Join(Open(path).Add(added, now), read.Refresh()); err != nil {
			t.Fatal(err)
		}
		if all := read.All(now); len(all) != 1 || all[0].Target != target || !all[0].Until.Equal(added.Until) {
			t.Errorf("%v reads back as %v", added, all)
		}
	})
}
