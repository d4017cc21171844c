package journal

import (
	"encoding/binary"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

const (
	magic   = "\x89CHJOUR\n"
	version = 2

	kindBits = 5
)

// codec writes or reads a journal's acts, each against those before it.
type codec struct {
	schema     *model.Schema
	inputWords int
	valueWords int
	values     []uint64 // nil until the first tuning
	clients    []*client
	places     map[[32]byte]int // in clients
	words      []uint64
}

// client is what the next step of a client is coded against.
type client struct {
	key       [32]byte
	step, age int64
	input     []uint64
}

func newCodec(schema *model.Schema) *codec {
	_, valueWords := schema.ValueStarts()
	c := &codec{schema: schema, valueWords: int(valueWords), places: map[[32]byte]int{}}
	for _, input := range schema.Input {
		c.inputWords += input.Words
	}
	return c
}

func arrives(kind acts.Kind) bool { return kind == acts.Carried || kind == acts.Joined }

func (c *codec) add(key [32]byte) {
	c.places[key] = len(c.clients)
	c.clients = append(c.clients, &client{key: key})
}

// remove gives a client's place to the last one.
func (c *codec) remove(key [32]byte) {
	place := c.places[key]
	last := c.clients[len(c.clients)-1]
	c.clients[place] = last
	c.places[last.key] = place
	c.clients = c.clients[:len(c.clients)-1]
	delete(c.places, key)
}

func (c *codec) write(w *bitio.Writer, act acts.Act) {
	w.Bits(uint64(act.Kind), kindBits)
	if arrives(act.Kind) {
		for part := range slices.Chunk(act.Key[:], 8) {
			w.Bits(binary.LittleEndian.Uint64(part), 64)
		}
		c.add(act.Key)
	} else if act.Kind.HasKey() {
		w.Small(c.places[act.Key])
	}

	switch act.Kind {
	case acts.Carried, acts.Left:
		w.Int(act.Number)
		w.Text(act.Text)
	case acts.Joined, acts.Reconnected, acts.Entry:
		w.Text(act.Text)
	case acts.Pinged:
		w.Int(act.Number)
	case acts.Command:
		w.Small(int(act.Number))
		writeWords(w, nil, act.Words)
	case acts.Step:
		last := c.clients[c.places[act.Key]]
		w.Int(act.Number - last.step - 1)
		w.Int(act.Age - last.age)
		last.step = act.Number
		last.age = act.Age
		last.input = writeWords(w, last.input, act.Words)
	case acts.Tuned:
		c.values = writeWords(w, c.values, act.Words)
	case acts.Ticked, acts.Ended:
		w.Bits(uint64(act.Number), 64)
	}
	if act.Kind == acts.Left {
		c.remove(act.Key)
	}
}

// read reverses write. The words hold until the next call. If the reader fails, the act means nothing.
func (c *codec) read(r *bitio.Reader) acts.Act {
	act := acts.Act{Kind: acts.Kind(r.Bits(kindBits))}
	if arrives(act.Kind) {
		for part := range slices.Chunk(act.Key[:], 8) {
			binary.LittleEndian.PutUint64(part, r.Bits(64))
		}
		if _, present := c.places[act.Key]; present || len(c.clients) == MaxClients {
			r.Fail()
			return act
		}
		c.add(act.Key)
	} else if act.Kind.HasKey() {
		place := r.Small(len(c.clients) - 1)
		if r.Failed() {
			return act
		}
		act.Key = c.clients[place].key
	}

	switch act.Kind {
	case acts.Carried, acts.Left:
		act.Number = r.Int()
		act.Text = r.Text()
	case acts.Joined, acts.Reconnected, acts.Entry:
		act.Text = r.Text()
	case acts.Pinged:
		act.Number = r.Int()
	case acts.Command:
		if id := r.Small(len(c.schema.Commands) - 1); !r.Failed() {
			c.words = readWords(r, c.words[:0], c.schema.Commands[id].Words)
			act.Number = int64(id)
			act.Words = c.words
		}
	case acts.Step:
		last := c.clients[c.places[act.Key]]
		last.step += r.Int() + 1
		last.age += r.Int()
		last.input = readWords(r, last.input, c.inputWords)
		act.Number = last.step
		act.Age = last.age
		act.Words = last.input
	case acts.Tuned:
		c.values = readWords(r, c.values, c.valueWords)
		act.Words = c.values
	case acts.Ticked, acts.Ended:
		act.Number = int64(r.Bits(64))
	case acts.Disconnected, acts.Rounded, acts.Entered, acts.Ticking:
	default:
		r.Fail()
	}
	if act.Kind == acts.Left {
		c.remove(act.Key)
	}
	return act
}

// writeWords writes how words differ from those before, or from zeros, and returns a copy of them.
func writeWords(w *bitio.Writer, before, words []uint64) []uint64 {
	before = padded(before, len(words))
	for i, word := range words {
		w.Bool(word != before[i])
		if word != before[i] {
			w.Int(int64(word - before[i]))
		}
		before[i] = word
	}
	return before
}

// readWords reverses writeWords, in place.
func readWords(r *bitio.Reader, words []uint64, count int) []uint64 {
	if count > r.Left() { // so that a schema cannot claim memory that the file does not pay for
		r.Fail()
		return words
	}
	words = padded(words, count)
	for i := range words {
		if r.Bool() {
			words[i] += uint64(r.Int())
		}
	}
	return words
}

func padded(words []uint64, count int) []uint64 {
	return append(words, make([]uint64, count-len(words))...)
}
