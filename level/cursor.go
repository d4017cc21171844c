package level

import "github.com/go-gl/mathgl/mgl32"

// Cursor answers as its level does, and more quickly for a run of short moves in
// one place, such as a body's steps: it remembers the brushes around the last.
// The zero value is ready to use. It is for one goroutine at a time.
type Cursor struct {
	level  *Level
	region Box
	hulls  []int32 // all that reach into the region
}

// Trace is [Level.Trace].
func (c *Cursor) Trace(l *Level, box Box, from, to mgl32.Vec3, mask Contents) Hit {
	first, h := l.firstContact(c, box, from, to, mask)
	return l.hit(first, h, from, to)
}

// Contents is [Level.Contents].
func (c *Cursor) Contents(l *Level, box Box, at mgl32.Vec3) Contents { return l.contents(c, box, at) }

// along is the tree's, from memory where the sweep is short. A nil cursor remembers nothing.
func (c *Cursor) along(l *Level, s *sweep, mask Contents, visit func(index int32)) {
	if c == nil || !s.short {
		l.world.along(s, mask, visit)
		return
	}
	if r := &c.region; c.level != l || !(r.Min[0] <= s.swept.Min[0] && r.Min[1] <= s.swept.Min[1] && r.Min[2] <= s.swept.Min[2] &&
		r.Max[0] >= s.swept.Max[0] && r.Max[1] >= s.swept.Max[1] && r.Max[2] >= s.swept.Max[2]) {
		c.level, c.region, c.hulls = l, s.swept.Grow(3*max(s.reach[0], s.reach[1])), c.hulls[:0]
		l.world.along(&sweep{swept: c.region, short: true}, ^Contents(0), func(i int32) { c.hulls = append(c.hulls, i) })
	}
	for _, i := range c.hulls {
		if h := &l.world.hulls[i]; h.contents&mask != 0 && s.nears(&h.bounds) {
			visit(i)
		}
	}
}
