package coding

import (
	"math"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Tables is a code, or nil, for each context. It never changes.
type Tables struct{ codes []*Code }

// NewTables returns tables with no codes.
func NewTables(contexts int) *Tables { return &Tables{make([]*Code, contexts)} }

// WriteChanges writes what turns older tables into these.
func (b *Tables) WriteChanges(w *bitio.Writer, older *Tables) {
	next := 0
	for context, code := range b.codes {
		if code == older.codes[context] {
			continue
		}
		w.Small(context - next)
		w.Bool(code != nil)
		if code != nil {
			code.writeTable(w)
		}
		next = context + 1
	}
}

// ReadChanges reads the rest of the input, and returns the tables that it makes of these.
func (b *Tables) ReadChanges(r *bitio.Reader) *Tables {
	codes := slices.Clone(b.codes)
	for next := 0; r.Left() > 0; next++ {
		next += r.Small(len(codes) - 1 - next)
		if r.Failed() {
			break
		}
		codes[next] = nil
		if r.Bool() {
			codes[next] = readTable(r)
		}
	}
	return &Tables{codes}
}

func (c *Code) writeTable(w *bitio.Writer) {
	w.Uint(c.support)
	c.writeWords(w)
	for _, part := range c.parts {
		w.Bool(part != nil)
		if part != nil {
			part.writeWords(w)
		}
	}
	w.Small(len(c.cases))
	for _, k := range c.cases {
		w.Uint(uint64(k.from))
		k.code.writeWords(w)
	}
}

func readTable(r *bitio.Reader) *Code {
	support := r.Uint()
	if support>>layout.MaskLanes != 0 {
		r.Fail()
	}
	code := readWords(r, support, maxSymbols)
	if code == nil {
		return nil
	}
	code.parts = make([]*Code, partsOf(support))
	for i := range code.parts {
		if r.Bool() {
			code.parts[i] = readWords(r, 0, 1<<partLanes+1)
		}
	}
	room := maxSymbols - len(code.words)
	for range r.Small(maxCases) {
		from := r.Uint()
		sub := readWords(r, 0, room)
		if sub == nil || from > math.MaxUint32 {
			r.Fail()
			return nil
		}
		room -= len(sub.words)
		code.cases = append(code.cases, codeCase{uint32(from), sub})
	}
	return code
}

func (c *Code) writeWords(w *bitio.Writer) {
	w.Small(int(c.predictor))
	words := c.words
	length := int64(4)
	for class := range classes {
		count := 0
		for count < len(words) && words[count].symbol.class() == class {
			count++
		}
		w.Small(count)
		var next uint64
		for _, word := range words[:count] {
			payload := word.symbol.payload()
			if c.support != 0 {
				payload = gather(payload, c.support)
			}
			w.Uint(payload - next)
			w.Small(int(bitio.Zigzag(int64(word.length) - length)))
			next = payload + 1
			length = int64(word.length)
		}
		words = words[count:]
	}
}

// readWords returns nil if it fails.
func readWords(r *bitio.Reader, support uint64, most int) *Code {
	p := predictor(r.Small(int(sibling) + maxSiblings - 1))
	payloads := uint64(1) << payloadBits
	if support != 0 {
		payloads = 1 << min(bits.OnesCount64(support), payloadBits)
	}
	var words []word
	length := int64(4)
	for class := range classes {
		var next uint64
		for range r.Small(most - len(words)) {
			gap := r.Uint()
			length += bitio.Unzigzag(uint64(r.Small(2 * maxLength)))
			if gap >= payloads-next || length < 1 || length > maxLength {
				r.Fail()
				return nil
			}
			payload := next + gap
			next = payload + 1
			if support != 0 {
				payload = scatter(payload, support)
			}
			words = append(words, word{symbol: class.with(payload), length: uint8(length)})
		}
	}
	code := newCode(words, p, support)
	if code == nil {
		r.Fail()
	}
	return code
}
