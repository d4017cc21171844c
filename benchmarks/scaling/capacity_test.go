package main

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

func TestCapacityIsTheMostClientsThatKeepUp(t *testing.T) {
	for _, test := range []struct {
		limit  int
		beyond swarmrun.Report
		err    error
		want   string
	}{
		{1010, swarmrun.Report{Rate: 9.5, ClientFrames: 50}, nil, "\n1,000 QUIC clients hold 10 Hz, and 1,025 do not"},
		{360, swarmrun.Report{Rate: 10, ClientFrames: 30}, nil, "\n350 QUIC clients hold 10 Hz, and 375 do not"},
		{400, swarmrun.Report{}, errors.New("overloaded"), "\n400 QUIC clients hold 10 Hz, and 425 do not"},
		{0, swarmrun.Report{Rate: 1}, nil, "\n0 QUIC clients hold 10 Hz, and 25 do not"},
	} {
		var out strings.Builder
		err := printCapacity(&out, func(s size) (swarmrun.Report, error) {
			if s.clients > test.limit {
				return test.beyond, test.err
			}
			return swarmrun.Report{Rate: 10, ClientFrames: 50}, nil
		})
		if err != nil || !strings.Contains(out.String(), test.want) {
			t.Errorf("with a limit of %d: %v\n%s", test.limit, err, &out)
		}
	}
}

func TestASwarmThatNeverWorksIsAnError(t *testing.T) {
	broken := errors.New("broken")
	err := printCapacity(io.Discard, func(size) (swarmrun.Report, error) { return swarmrun.Report{}, broken })
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
