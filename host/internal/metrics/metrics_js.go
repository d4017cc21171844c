package metrics

import (
	"net/http"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

// Metrics keeps nothing in a browser, where nobody could read it and Prometheus would add megabytes to the page.
type Metrics struct {
	Joins, Refusals, Moves, FailedMoves, RoomFailures counter
}

type counter struct{}

func (counter) Inc()        {}
func (counter) Add(float64) {}

func New(string, string, func() State) *Metrics { return &Metrics{} }

func (*Metrics) Handler() http.Handler                     { return http.NotFoundHandler() }
func (*Metrics) NoteTick(time.Duration, netsync.TickTimes) {}
func (*Metrics) NoteClient(_, _ netsync.Stats, _ bool)     {}
func (*Metrics) NoteCheckpoints(int, time.Duration)        {}
