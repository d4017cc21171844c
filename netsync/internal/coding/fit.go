package coding

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// maxLiterals leaves a code room for every bucket that is likely beside them.
const maxLiterals = 256

func (c *samples) number(s *sample, p predictor) number {
	n := number{value: s.value, guess: s.value, float: c.float, fraction: s.fraction}
	switch {
	case p < sibling:
		n.guess = s.guesses[p]
	case s.siblings>>(p-sibling)&1 == 0:
		n.guess -= 1 << 40 // a sibling that differs is not kept, so count on nothing from it
	}
	return n
}

// predictors returns those that are worth a try.
func (c *samples) predictors() []predictor {
	worthwhile := []predictor{unchanged}
	if c.alternatives {
		worthwhile = append(worthwhile, atNewRate, atMeanRate)
	}
	var counts [maxSiblings]int
	for i := range c.recent {
		for siblings := c.recent[i].siblings; siblings != 0; siblings &= siblings - 1 {
			counts[bits.TrailingZeros64(siblings)]++
		}
	}
	if most := slices.Max(counts[:]); most > len(c.recent)/2 {
		worthwhile = append(worthwhile, sibling+predictor(slices.Index(counts[:], most)))
	}
	return worthwhile
}

// size returns the bits that a code, which may be nil, takes for the samples.
func (c *samples) size(code *Code) (size int) {
	var w bitio.Writer
	for i := range c.recent {
		switch s := &c.recent[i]; {
		case !c.mask:
			code := code.given(s.from)
			size += code.numberSize(c.number(s, code.predictorOrDefault()))
		case !code.writeFrequentMask(&w, s.mask()):
			code.writeRareMask(&w, s.mask(), s.expected())
		}
	}
	return size + w.Len()
}

func (c *Code) tableSize() int {
	var w bitio.Writer
	c.writeTable(&w)
	return w.Len()
}

// fit returns a good code for the samples, each of which stands for weight values to come.
// Without literals it names no value, and no difference between two.
func (c *samples) fit(weight float64, literals bool) *Code {
	if c.mask {
		return c.fitMasks(weight)
	}
	code := c.fitNumbers(weight, literals)
	if literals {
		return c.fitCases(code, weight)
	}
	return code
}

func (c *samples) fitNumbers(weight float64, literals bool) *Code {
	p, counts, binarise := c.bestBuckets()
	rough := huffman(counts, p, 0)
	if !literals {
		return rough
	}

	candidates := map[symbol]tally{}
	for i := range c.recent {
		n := c.number(&c.recent[i], p)
		binarised := binarise(n)
		size := int(rough.find(binarised.symbol).length) + binarised.count
		for _, s := range [...]symbol{n.literalOf(), n.residualOf()} {
			candidates[s] += use(size)
		}
	}
	c.addLiterals(counts, candidates, weight, func(s symbol) int { return bitio.UintLen(s.payload()) + 4 })

	// Literals and buckets compete for the same samples, so count again what each really gets.
	code := huffman(counts, p, 0)
	for range 2 {
		clear(counts)
		for i := range c.recent {
			word, _, _ := code.shortest(c.number(&c.recent[i], p))
			counts[word.symbol]++
		}
		code = huffman(counts, p, 0)
	}
	return code
}

// bestBuckets chooses the predictor, and the way to bucket numbers, with the least entropy.
func (c *samples) bestBuckets() (best predictor, bestCounts map[symbol]int, bestBinarise func(number) binarisation) {
	binarisations := [...]func(number) binarisation{
		func(n number) binarisation { relative, _ := n.buckets(); return relative },
		func(n number) binarisation { _, absolute := n.buckets(); return absolute },
		func(n number) binarisation {
			relative, absolute := n.buckets()
			if absolute.count < relative.count {
				return absolute
			}
			return relative
		},
	}
	least := math.Inf(1)
	for _, p := range c.predictors() {
		for _, binarise := range binarisations {
			var counts [classes][1 << (32 - mantissaBits)]int32
			var size float64
			for i := range c.recent {
				s := binarise(c.number(&c.recent[i], p))
				counts[s.symbol.class()][s.symbol.payload()]++
				size += float64(s.count)
			}
			used := map[symbol]int{}
			for class := range classes {
				for payload, count := range &counts[class] {
					if count > 0 {
						used[class.with(uint64(payload))] = int(count)
						size += c.entropy(int(count))
					}
				}
			}
			if size < least {
				least = size
				best = p
				bestCounts = used
				bestBinarise = binarise
			}
		}
	}
	return best, bestCounts, bestBinarise
}

// entropy returns the ideal bits for all uses of a symbol.
func (c *samples) entropy(count int) float64 {
	return float64(count) * detmath.Log2(float64(len(c.recent))/float64(count))
}

// tally is how often a value came, and the bits that it took without a symbol of its own.
// Both are in one integer, so that adding to a map's takes one look-up.
type tally uint64

func use(bits int) tally   { return 1<<32 | tally(bits) }
func (t tally) count() int { return int(t >> 32) }
func (t tally) bits() int  { return int(uint32(t)) }

// addLiterals gives a symbol to each candidate that pays for its place in the table.
func (c *samples) addLiterals(counts map[symbol]int, candidates map[symbol]tally, weight float64, tableBits func(symbol) int) {
	gains := map[symbol]float64{}
	for s, t := range candidates {
		if t.count() == 1 {
			continue
		}
		// A value came to notice by being frequent here, so expect one use fewer.
		saving := (float64(t.bits()) - c.entropy(t.count())) * float64(t.count()-1) / float64(t.count())
		if gain := float64(weight*saving) - float64(tableBits(s)); gain > 0 && s != 0 {
			gains[s] = gain
		}
	}
	chosen := slices.SortedFunc(maps.Keys(gains), func(a, b symbol) int {
		return cmp.Or(cmp.Compare(gains[b], gains[a]), cmp.Compare(a, b))
	})
	for _, s := range chosen[:min(len(chosen), maxLiterals)] {
		counts[s] = candidates[s].count()
	}
}
