package coding

import (
	"math"
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// number is a value to code, and what the reader will guess it to be.
type number struct {
	// value and guess are a float's bits if fraction is set, and otherwise
	// integers. A float that is a whole number counts as that integer.
	value, guess    int64
	float, fraction bool
}

const (
	largestWhole = 1 << 24
	mantissaBits = 23
)

func floatNumber(value int64) number {
	f := wire.Float(uint64(value))
	if f > -largestWhole && f < largestWhole && wire.FromFloat(float32(int32(f))) == uint64(value) {
		return number{value: int64(f), float: true}
	}
	return number{value: value, float: true, fraction: true}
}

// binarisation is one way to write a number: a symbol, then raw bits.
type binarisation struct {
	symbol symbol
	raw    uint64
	count  int
}

func bucket(c class, n int64) binarisation {
	sign := uint64(n) >> 63
	magnitude := uint64(n) ^ -sign + sign
	length := bits.Len64(magnitude)
	count := max(length-1, 0)
	return binarisation{c.with(uint64(length)<<1 | sign), magnitude & (1<<count - 1), count}
}

func readBucket(r *bitio.Reader, payload uint64) int64 {
	length := payload >> 1
	sign := payload & 1
	if length > 64 {
		r.Fail()
	}
	if length == 0 || length > 64 {
		return 0
	}
	return int64((1<<((length-1)%64) | r.Bits(int(length-1))) ^ -sign + sign)
}

// literalOf returns the symbol that is the whole number, or the escape if it is too long for one.
func (n number) literalOf() symbol {
	payload := bitio.Zigzag(n.value)
	switch {
	case n.fraction:
		payload = uint64(n.value)<<1 | 1
	case n.float:
		payload <<= 1
	}
	return shortSymbol(literal, payload)
}

func (n number) residualOf() symbol {
	if n.fraction {
		return 0
	}
	return shortSymbol(residualLiteral, bitio.Zigzag(n.value-n.guess))
}

func shortSymbol(c class, payload uint64) symbol {
	if payload>>payloadBits != 0 {
		return 0
	}
	return c.with(payload)
}

// buckets binarises the number relative to the guess, and on its own.
func (n number) buckets() (relative, absolute binarisation) {
	if n.fraction {
		return bucket(nearBucket, n.value-n.guess),
			binarisation{exponent.with(uint64(n.value) >> mantissaBits), uint64(n.value) & (1<<mantissaBits - 1), mantissaBits}
	}
	return bucket(residualBucket, n.value-n.guess), bucket(absoluteBucket, n.value)
}

// shortest returns the word and raw bits that write a number in the fewest bits.
func (c *Code) shortest(n number) (best *word, raw uint64, count int) {
	best = &c.escape
	size := math.MaxInt
	try := func(s binarisation) {
		if c.present>>s.symbol.class()&1 == 0 || s.symbol == 0 {
			return
		}
		if w := c.find(s.symbol); w.length != 0 && int(w.length)+s.count < size {
			best = w
			raw = s.raw
			count = s.count
			size = int(w.length) + s.count
		}
	}
	try(binarisation{symbol: n.residualOf()})
	try(binarisation{symbol: n.literalOf()})
	relative, absolute := n.buckets()
	try(relative)
	try(absolute)
	return best, raw, count
}

// writeNumber uses the fixed code if c is nil.
func (c *Code) writeNumber(w *bitio.Writer, n number) {
	if p := c.pack(n.value, n.guess); p != noPackedCode && !n.fraction {
		w.Bits(p.bits(), p.size())
		return
	}
	if c != nil {
		word, raw, count := c.shortest(n)
		w.Bits(uint64(word.bits), int(word.length))
		if word.symbol != 0 {
			w.Bits(raw, count)
			return
		}
	}
	if n.float {
		w.Bool(n.fraction)
	}
	if n.fraction {
		w.Bits(uint64(n.value), 32)
		return
	}
	residual := bitio.Zigzag(n.value - n.guess)
	absolute := bitio.Zigzag(n.value)
	w.Bool(residual < absolute)
	w.Uint(min(residual, absolute))
}

// numberSize returns how many bits writeNumber takes.
func (c *Code) numberSize(n number) (size int) {
	if c != nil {
		word, _, count := c.shortest(n)
		size = int(word.length) + count
		if word.symbol != 0 {
			return size
		}
	}
	if n.fraction {
		return size + 33
	}
	return size + int(wire.FromBool(n.float)) + 1 + bitio.UintLen(min(bitio.Zigzag(n.value-n.guess), bitio.Zigzag(n.value)))
}

// readInteger is readNumber for a lane that is no float, and is quicker for a short difference.
func (c *Code) readInteger(r *bitio.Reader, guess int64) int64 {
	if c == nil {
		return c.readNumber(r, false, guess, 0)
	}
	input := r.Peek()
	quick := c.quick[input%(1<<quickBits)]
	if quick.bucket == 0 {
		return c.readNumber(r, false, guess, 0)
	}
	sign := uint64(quick.bucket-1) & 1
	length := (quick.bucket - 1) / 2 % 64
	count := max(length, 1) - 1
	r.Skip(int(quick.length + count))
	magnitude := 1<<length>>1 | input>>(quick.length%64)&(1<<(count%64)-1)
	return guess + int64(magnitude^-sign+sign)
}

// readNumber returns a lane's value. near is the guess for a float that is not whole.
func (c *Code) readNumber(r *bitio.Reader, float bool, guess, near int64) int64 {
	var s symbol
	if c != nil {
		s = c.read(r)
	}
	value := int64(0)
	fraction := false
	switch payload := s.payload(); s.class() {
	case escape:
		fraction = float && r.Bool()
		if fraction {
			value = int64(r.Bits(32))
			break
		}
		if r.Bool() {
			value = guess
		}
		value += r.Int()
	case literal:
		if float {
			fraction = payload&1 == 1
			payload >>= 1
		}
		value = bitio.Unzigzag(payload)
		if fraction {
			value = int64(payload)
		}
	case residualLiteral:
		value = guess + bitio.Unzigzag(payload)
	case residualBucket:
		value = guess + readBucket(r, payload)
	case absoluteBucket:
		value = readBucket(r, payload)
	case nearBucket:
		value = near + readBucket(r, payload)
		fraction = true
	default:
		value = int64(payload<<mantissaBits | r.Bits(mantissaBits))
		fraction = true
	}
	switch {
	case fraction:
		return int64(uint32(value))
	case float:
		return int64(wire.FromFloat(float32(value)))
	}
	return value
}
