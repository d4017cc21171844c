package pvs

import "math/bits"

// slopeSteps is how many ranges the slopes from 0 to 1 are divided into. More
// make narrower beams, and cost more by their square.
const slopeSteps = 3

// sets is a symmetric matrix of bits.
type sets struct {
	bits     []byte
	rowBytes int32
}

func (s sets) join(a, b int32) {
	s.bits[a*s.rowBytes+b>>3] |= 1 << (b & 7)
	s.bits[b*s.rowBytes+a>>3] |= 1 << (a & 7)
}

func (s sets) has(a, b int32) bool { return s.bits[a*s.rowBytes+b>>3]&(1<<(b&7)) != 0 }

// A fan is a range of directions within one octant. Along any line in it, each
// of four linear measures of position never falls: with x the main axis and
// slopes of y from s to t, they are y-sx and tx-y, and likewise for z.
type fan [4]struct {
	main, side         int
	perMain, perAcross float32
}

// beam holds the least that each measure can be on the lines still in sight.
type beam [4]float32

func fansOf(signs [3]float32) []fan {
	var fans []fan
	for main := range 3 {
		for steps := range slopeSteps * slopeSteps {
			var f fan
			for i, step := range [...]int{steps % slopeSteps, steps / slopeSteps} {
				side := (main + 1 + i) % 3
				low, high := &f[2*i], &f[2*i+1]
				low.main, low.side, high.main, high.side = main, side, main, side
				low.perMain, low.perAcross = -signs[main]*float32(step)/slopeSteps, signs[side]
				high.perMain, high.perAcross = signs[main]*float32(step+1)/slopeSteps, -signs[side]
			}
			fans = append(fans, f)
		}
	}
	return fans
}

// over returns the least and the greatest value of each measure within a box.
func (f *fan) over(b Box) (least, greatest beam) {
	for i, m := range f {
		a0, a1 := m.perMain*b.Min[m.main], m.perMain*b.Max[m.main]
		b0, b1 := m.perAcross*b.Min[m.side], m.perAcross*b.Max[m.side]
		least[i], greatest[i] = min(a0, a1)+min(b0, b1), max(a0, a1)+max(b0, b1)
	}
	return least, greatest
}

// exit is a portal as the lines of one fan pass it.
type exit struct {
	portal          *portal
	to              int32 // a rank
	least, greatest beam
}

// flow follows the lines of one octant. They pass the cells in a fixed order,
// their rank, so each cell is handled once, after all beams into it have merged.
type flow struct {
	order   []int32  // the cell of each rank
	exits   [][]exit // by rank
	beams   []beam   // by rank
	waiting []uint64 // a bit for each rank that a beam has reached
}

// see returns the cells' sets, or false once they promise to take too long.
func (g *graph) see(root *region, tolerance float32) (sets, bool) {
	const passesPerFan = maxPasses / (4 * 3 * slopeSteps * slopeSteps)
	allowance := 2 * passesPerFan
	count := int32(len(g.cells))
	result := sets{rowBytes: (count + 7) / 8}
	result.bits = make([]byte, count*result.rowBytes)
	// Sight is mutual, so the four upward octants cover every line.
	for _, signs := range [...][3]float32{{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {-1, -1, 1}} {
		fl := g.newFlow(root, signs)
		for _, f := range fansOf(signs) {
			for _, exits := range fl.exits {
				for i := range exits {
					e := &exits[i]
					e.least, e.greatest = f.over(e.portal.Box)
					for m := range e.greatest {
						e.greatest[m] += 2 * tolerance
					}
				}
			}
			allowance += passesPerFan
			for rank, cell := range fl.order {
				fl.beams[rank], _ = f.over(g.cells[cell].Box)
				if allowance -= fl.follow(rank, result); allowance < 0 {
					return sets{}, false
				}
			}
		}
	}
	return result, true
}

func (g *graph) newFlow(root *region, signs [3]float32) *flow {
	count := len(g.cells)
	fl := &flow{exits: make([][]exit, count), beams: make([]beam, count), waiting: make([]uint64, (count+63)/64)}
	ranks := make([]int32, count)
	var visit func(r *region)
	visit = func(r *region) {
		switch {
		case r.unused():
		case r.below == nil:
			ranks[r.cell] = int32(len(fl.order))
			fl.order = append(fl.order, r.cell)
		case signs[r.cut.axis] > 0:
			visit(r.below)
			visit(r.above)
		default:
			visit(r.above)
			visit(r.below)
		}
	}
	visit(root)
	for i := range g.portals {
		p := &g.portals[i]
		from, to := ranks[p.below], ranks[p.above]
		if signs[p.axis] < 0 {
			from, to = to, from
		}
		fl.exits[from] = append(fl.exits[from], exit{portal: p, to: to})
	}
	return fl
}

// follow joins the cell of a rank to all that its beam reaches.
func (fl *flow) follow(source int, result sets) (passes int) {
	fl.waiting[source/64] = 1 << (source % 64)
	for word := source / 64; word < len(fl.waiting); word++ {
		for fl.waiting[word] != 0 {
			rank := word*64 + bits.TrailingZeros64(fl.waiting[word])
			fl.waiting[word] &= fl.waiting[word] - 1
			result.join(fl.order[source], fl.order[rank])
			for i := range fl.exits[rank] {
				fl.pass(&fl.beams[rank], &fl.exits[rank][i])
			}
			passes += len(fl.exits[rank])
		}
	}
	return passes
}

// pass narrows a beam to an exit and merges it into the cell beyond.
func (fl *flow) pass(b *beam, e *exit) {
	if b[0] > e.greatest[0] || b[1] > e.greatest[1] || b[2] > e.greatest[2] || b[3] > e.greatest[3] {
		return
	}
	word, bit := &fl.waiting[e.to>>6], uint64(1)<<(e.to&63)
	first := *word&bit == 0
	*word |= bit
	beyond := &fl.beams[e.to]
	for m := range b {
		least := b[m]
		if e.least[m] > least {
			least = e.least[m]
		}
		if first || least < beyond[m] {
			beyond[m] = least
		}
	}
}

// joinRim covers sight lines with an end beyond space. Such a line leaves
// space through a cell on its rim, so every rim cell sees what any of them does.
func (g *graph) joinRim(s sets, space Box) {
	var rim []int32
	for i, cell := range g.cells {
		for axis := range 3 {
			if cell.Min[axis] == space.Min[axis] || cell.Max[axis] == space.Max[axis] {
				rim = append(rim, int32(i))
				break
			}
		}
	}
	for cell := range int32(len(g.cells)) {
		for _, r := range rim {
			if s.has(r, cell) {
				for _, other := range rim {
					s.join(other, cell)
				}
				break
			}
		}
	}
}
