package components

import "github.com/chitin-ecs/chitin/ecs"

const (
	historySpan  = 50 * ecs.Millisecond
	historySpans = 64
)

// moveHistory bounds how far any body has moved since a moment, at any tick rate.
type moveHistory struct {
	// spans are oldest first. The first takes in all that is too old to be kept apart.
	spans []moveSpan
}

// moveSpan sums the farthest move of each tick from start to end.
type moveSpan struct {
	start, end ecs.Time
	distance   float32
}

func (h *moveHistory) add(now ecs.Time, distance float32) {
	if n := len(h.spans); n > 0 {
		last := &h.spans[n-1]
		switch {
		case now < last.start: // a save was loaded
			h.spans = h.spans[:0]
		case now.Sub(last.start) < historySpan:
			last.end = max(last.end, now)
			last.distance += distance
			return
		case n == historySpans:
			h.spans[1].distance += h.spans[0].distance
			h.spans = append(h.spans[:0], h.spans[1:]...)
		}
	}
	if h.spans == nil {
		h.spans = make([]moveSpan, 0, historySpans)
	}
	h.spans = append(h.spans, moveSpan{now, now, distance})
}

func (h *moveHistory) since(moment ecs.Time) (distance float32) {
	for i := len(h.spans) - 1; i >= 0 && h.spans[i].end >= moment; i-- {
		distance += h.spans[i].distance
	}
	return distance
}
