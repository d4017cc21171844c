package client

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync/demo"
)

func TestPositions(t *testing.T) {
	const refused = -1
	for text, want := range map[string]float64{"90": 90, "1:30": 90, "0:02.5": 2.5, "+10": 70, "-10": 50, "-2:00": 0, "": refused, "1:": refused, "5m": refused, "1:2:3": refused} {
		if got, err := parsePosition(text, time.Minute); (err != nil) != (want == refused) || err == nil && got.Seconds() != want {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func FuzzPosition(f *testing.F) {
	f.Add("+9223372036")
	f.Add("-153722867:00")
	f.Fuzz(func(t *testing.T, text string) {
		if got, _ := parsePosition(text, time.Hour); got < 0 || got > demo.MaxLength+time.Hour {
			t.Errorf("%q gave %v", text, got)
		}
	})
}
