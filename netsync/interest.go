package netsync

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// listing is an entity's index, above flags that spare most clients a look at
// the entity itself. In a large world, each such look is a cache miss.
type listing int32

const (
	touchedListing  listing = 1 << iota // something about it may have changed on this tick
	filteredListing                     // the game has a say in who sees it
	listingFlags    = iota
)

func (l listing) index() int { return int(l >> listingFlags) }

// index sorts the entities by who may see them, so that selecting for a client
// costs what it sees and not the size of the world.
func (s *Server) index() {
	s.everywhere = s.everywhere[:0]
	for team, members := range s.ofTeam {
		if s.ofTeam[team] = members[:0]; len(members) == 0 {
			delete(s.ofTeam, team)
		}
	}
	for i := range s.presences {
		p := &s.presences[i]
		if !p.live {
			continue
		}
		l := listing(i << listingFlags)
		if p.touched {
			l, p.touched = l|touchedListing, false
		}
		if p.Scope&interest.Teammates != 0 && p.Team != 0 {
			s.ofTeam[p.Team] = append(s.ofTeam[p.Team], l)
		}
		if p.rule.Filter != nil || s.config.Visible != nil {
			l |= filteredListing
		}
		switch {
		case s.byPlace(p):
			s.grid.Add(l, p.Position)
		case p.Scope&(interest.Always|interest.Nearby) != 0:
			s.everywhere = append(s.everywhere, l)
		}
	}
	if s.grid != nil {
		s.grid.Fill()
	}
}

// byPlace reports whether distance decides who sees an entity.
func (s *Server) byPlace(p *presence) bool {
	return s.grid != nil && p.Placed && p.Scope&(interest.Always|interest.Nearby) == interest.Nearby
}

// viewTarget returns the entity that the client sees from, or none.
func (p *Peer) viewTarget() ecs.Entity {
	switch {
	case p.fixedView:
		return ecs.None
	case p.server.world.Alive(p.followed):
		return p.followed
	}
	return p.avatar
}

// aim finds a client's viewpoint for the frame that was just captured.
func (p *Peer) aim() {
	s := p.server
	if i, ok := s.find(p.viewTarget()); ok && s.presences[i].Placed {
		p.viewer.Position = s.presences[i].Position
		p.viewer.Placed = true
	}
}

// aimNow finds it between frames, since what it sees from may have moved.
func (p *Peer) aimNow() {
	s, target := p.server, p.viewTarget()
	if s.config.Position.read == nil || !s.world.Alive(target) {
		return
	}
	if position, ok := s.config.Position.read(s.world, target); ok {
		p.viewer.Position = position
		p.viewer.Placed = true
	}
}

// unhidden asks the game's filters.
func (p *Peer) unhidden(e *presence) bool {
	access, _ := interest.Decide(&p.viewer, &e.Subject)
	return p.passesFilter(e, access) && p.hasLineOfSight(e, access)
}

func (p *Peer) passesFilter(e *presence, access interest.Access) bool {
	return access != interest.Denied && (access&interest.IfFilter == 0 || e.rule.Filter == nil || e.rule.Filter(p, e.entity))
}

func (p *Peer) hasLineOfSight(e *presence, access interest.Access) bool {
	visible := p.server.config.Visible
	return access&interest.IfLineOfSight == 0 || visible == nil || visible(p, e.entity, e.Position)
}

var fullView = fmt.Sprint("the limit is ", maxInView)

// selection is what the client in hand sees in this frame.
type selection struct {
	slotAt    []int32   // by entity index: its slot plus one, if the client had it in view
	closeness []float32 // by slot: 0 if it is not seen
	news      []sighting
	regrouped bool // the client has changed team, so any entity's level may have
}

// sighting is an entity that is new to the view, or may have changed.
type sighting struct {
	index     int32
	closeness float32
	margin    bool // it stays if it was in view, and does not enter
}

// selectVisible finds each entity that the client sees. The indexes only
// offer candidates: [interest.Decide] admits each. The first sighting's closeness counts.
func (w *sender) selectVisible() {
	const closest = 4 // how much more the nearest entities count than the farthest
	p, vs := w.peer, &w.link.views
	if missing := len(w.presences) - len(w.slotAt); missing > 0 {
		w.slotAt = append(w.slotAt, make([]int32, missing)...)
	}
	for slot, g := range vs.glances {
		if g.index >= 0 {
			w.slotAt[g.index] = int32(slot) + 1
		}
	}
	clear(resized(&w.closeness, len(vs.glances)))
	w.news = w.news[:0]
	w.regrouped = vs.team != p.Team()
	vs.team = p.Team()

	for _, e := range p.owned {
		if i, ok := w.find(e); ok && w.presences[i].live {
			w.see(sighting{int32(i), closest, false})
		}
	}
	if w.grid != nil && p.viewer.Placed {
		inside := p.viewer.Radius * p.viewer.Radius
		scale := (closest - 1) / max(inside, 1e-30)
		for l, square := range w.grid.Near(p.viewer.Position, p.viewer.Radius*interest.Margin) {
			w.notice(l, 1+scale*max(inside-square, 0), square > inside)
		}
	}
	for _, l := range w.everywhere {
		w.notice(l, 1, false)
	}
	for _, l := range w.ofTeam[p.Team()] {
		w.notice(l, 1, false)
	}

	for _, s := range w.news {
		w.see(s)
	}
}

func (w *sender) notice(l listing, closeness float32, margin bool) {
	slot := w.slotAt[l.index()] - 1
	switch {
	case slot < 0 && margin, l&filteredListing != 0 && !w.peer.unhidden(&w.presences[l.index()]):
	case slot < 0 || l&touchedListing != 0 || w.regrouped:
		if prefetch.Value(&w.presences[l.index()]); slot >= 0 {
			prefetch.Value(&w.link.views.slots[slot])
		}
		w.news = append(w.news, sighting{int32(l.index()), closeness, margin})
	case w.closeness[slot] == 0:
		w.closeness[slot] = closeness
	}
}

func (w *sender) see(s sighting) {
	e, vs := &w.presences[s.index], &w.link.views
	access, level := interest.Decide(&w.peer.viewer, &e.Subject)
	if access == interest.Denied {
		return
	}
	slot := w.slotAt[s.index] - 1
	if slot < 0 || vs.slots[slot].entity != e.entity {
		if s.margin {
			return
		}
		slot = vs.assign(e.entity, w.frame, level == layout.Owner || e.entity == w.world.Resources())
		if slot < 0 {
			w.logs.warnOnce("a client's view is full, so some entities are not sent: set a Radius or Rules", fullView)
			return
		}
		if w.slotAt[s.index] = slot + 1; int(slot) == len(w.closeness) {
			w.closeness = append(w.closeness, 0)
		}
	}
	if w.closeness[slot] != 0 {
		return
	}
	v := &vs.slots[slot]
	if v.state != visible || v.level != level {
		v.restart(visible, w.frame)
	}
	if v.changed <= v.acked {
		v.unchangedAt = w.frame - 1
	}
	v.level = level
	v.refers = e.refers <= level
	v.changed = max(v.changed, e.changed[level])
	v.weight = e.rule.Priority
	w.closeness[slot], vs.glances[slot] = s.closeness, glance{s.index, true}
}
