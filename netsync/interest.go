package netsync

import (
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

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
		switch {
		case s.byPlace(p):
			s.grid.Add(int32(i), p.position)
		case p.rule.Interest&(Always|Nearby) != 0:
			s.everywhere = append(s.everywhere, int32(i))
		}
		if p.rule.Interest&Teammates != 0 && p.team != 0 {
			s.ofTeam[p.team] = append(s.ofTeam[p.team], int32(i))
		}
	}
	if s.grid != nil {
		s.grid.Fill()
	}
}

// byPlace reports whether distance decides who sees an entity.
func (s *Server) byPlace(p *presence) bool {
	return s.grid != nil && p.placed && p.rule.Interest&(Always|Nearby) == Nearby
}

// aim finds a client's viewpoint for this tick.
func (p *Peer) aim() {
	s, target := p.server, p.followed
	if !s.world.Alive(target) {
		target = p.avatar
	}
	if i, ok := s.find(target); ok && !p.fixedView && s.presences[i].placed {
		p.viewpoint, p.hasView = s.presences[i].position, true
	}
}

// unhidden asks the game's filters.
func (p *Peer) unhidden(e *presence) bool {
	visible := p.server.config.Visible
	return (e.rule.Filter == nil || e.rule.Filter(p, e.entity)) &&
		(visible == nil || !e.placed || e.rule.Interest&Always != 0 || visible(p, e.entity, e.position))
}

func (p *Peer) levelFor(e *presence) layout.Level {
	switch {
	case e.owner == p:
		return layout.Owner
	case e.team == p.team && p.team != 0:
		return layout.Team
	}
	return layout.Public
}

// interested answers for one entity what selectVisible does for all.
func (p *Peer) interested(e *presence) bool {
	level := p.levelFor(e)
	switch {
	case level == layout.Owner, level == layout.Team && e.rule.Interest&Teammates != 0:
		return true
	case e.rule.Interest&(Always|Nearby) == 0:
		return false
	case p.server.byPlace(e) && !(p.hasView && e.position.Sub(p.viewpoint).Len() <= p.radius):
		return false
	}
	return p.unhidden(e)
}

// selectVisible marks each entity that the client sees in this frame.
func (p *Peer) selectVisible() {
	const closest = 4 // how much more the nearest entities count than the farthest
	s, v := p.server, &p.link.views
	p.dropUnowned(0)
	for _, e := range p.owned {
		if i, ok := s.find(e); ok && s.presences[i].live {
			v.see(&s.presences[i], layout.Owner, closest, s.frame)
		}
	}
	if s.grid != nil && p.hasView {
		inside := p.radius * p.radius
		for i, square := range s.grid.Near(p.viewpoint, p.radius*viewMargin) {
			e := &s.presences[i]
			if (square <= inside || v.sees(e.entity)) && p.unhidden(e) {
				v.see(e, p.levelFor(e), 1+(closest-1)*max(inside-square, 0)/inside, s.frame)
			}
		}
	}
	for _, i := range s.everywhere {
		if e := &s.presences[i]; p.unhidden(e) {
			v.see(e, p.levelFor(e), 1, s.frame)
		}
	}
	for _, i := range s.ofTeam[p.team] {
		e := &s.presences[i]
		v.see(e, p.levelFor(e), 1, s.frame)
	}
}
