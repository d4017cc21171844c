package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/spatial"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// eventQueue holds the events of the running tick.
type eventQueue struct {
	list        []event
	values      []int64
	predictedBy *Peer // while a step emits an effect

	// Who may get each, as indexes into list.
	grid       *spatial.Grid[int32]
	everywhere []int32
}

type event struct {
	record      *layout.Record
	subject     ecs.Entity
	about       presence // of the subject, which may be gone by the end of the tick
	first       int      // of its values
	predictedBy *Peer
}

func (q *eventQueue) reset() {
	q.list, q.values, q.everywhere = q.list[:0], q.values[:0], q.everywhere[:0]
}

func (s *Server) noteEvent(info *ecs.RecordInfo, subject ecs.Entity, words []uint64) {
	q := &s.events
	e := event{record: s.protocol.Events[info.ID], subject: subject, first: len(q.values), predictedBy: q.predictedBy}
	q.values, _ = e.record.Quantise(q.values, words) // what is out of bounds is sent limited
	if i, ok := s.find(subject); ok {
		s.locate(i)
		e.about = s.presences[i]
	}
	q.list = append(q.list, e)
}

func (s *Server) indexEvents() {
	q := &s.events
	for i := range q.list {
		e := &q.list[i]
		if index, ok := s.find(e.subject); ok && (e.about.rule == nil || s.presences[index].live) {
			e.about = s.presences[index]
		}
		ownedOrShared := e.about.rule != nil && (e.about.owner != nil || e.about.rule.Interest&Teammates != 0)
		if e.record.To == ecs.Viewers && e.about.rule != nil && !ownedOrShared && s.byPlace(&e.about) {
			q.grid.Add(int32(i), e.about.position)
		} else {
			q.everywhere = append(q.everywhere, int32(i))
		}
	}
	if q.grid != nil {
		q.grid.Fill()
	}
}

func (p *Peer) gets(e *event) bool {
	switch to := e.record.To; {
	case e.predictedBy == p:
		return false
	case to == ecs.Everyone, to == ecs.Viewers && e.subject == ecs.None:
		return true
	case to == ecs.Owner:
		return e.about.owner == p
	case to == ecs.Teammates:
		return p.levelFor(&e.about) >= layout.Team
	}
	if slot, ok := p.link.views.slotOf[e.subject]; ok {
		v := &p.link.views.slots[slot]
		if v.state == visible || v.state == died && v.since == p.server.frame {
			return true
		}
	}
	return e.about.rule != nil && p.interested(&e.about)
}

// writeEvents sends a client's reliable events, and leaves the rest in w.events.
func (w *sender) writeEvents() {
	p, q := w.peer, &w.stage.events
	w.events.Reset()
	if len(q.list) == 0 {
		return
	}
	w.chosenEvents = append(w.chosenEvents[:0], q.everywhere...)
	if q.grid != nil && p.hasView {
		for i := range q.grid.Near(p.viewpoint, p.radius*viewMargin) {
			w.chosenEvents = append(w.chosenEvents, i)
		}
		slices.Sort(w.chosenEvents)
	}

	reliable := &w.packet
	reliable.Reset()
	flush := func() {
		if reliable.Len() > 0 {
			reliable.Bool(false)
			p.sendMessage(reliable, &w.buffer)
			reliable.Reset()
		}
	}
	for _, i := range w.chosenEvents {
		switch e := &q.list[i]; {
		case !p.gets(e):
		case e.record.Reliable:
			if reliable.Len() == 0 {
				startMessage(reliable, eventsMessage).Int(w.frame)
			} else {
				reliable.Bool(true)
			}
			if w.writeEvent(reliable, e); reliable.Len() > 8*maxCommand {
				flush()
			}
		case w.events.Len() < 8*maxEventBytes:
			if w.events.Len() > 0 {
				w.events.Bool(true)
			}
			w.writeEvent(&w.events, e)
		}
	}
	flush()
	if w.events.Len() > 0 {
		w.events.Bool(false)
	}
}

func (w *sender) writeEvent(to *bitio.Writer, e *event) {
	// What died on this tick is still there when the client shows the event.
	refer := func(entity ecs.Entity) int64 { return w.refer(entity, true) }
	to.Small(e.record.ID)
	to.Small(int(refer(e.subject)))
	w.current = append(w.current[:0], w.stage.events.values[e.first:][:len(e.record.Lanes)]...)
	e.record.Translate(w.current, refer)
	e.record.Write(to, w.current, nil)
}
