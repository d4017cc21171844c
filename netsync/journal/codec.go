package journal

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const (
	magic   = "\x89CHJOUR\n"
	version = 2

	kindBits = 5
)

// codec writes or reads a journal's actions, each against those before it.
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
	valueWords := schema.ValueWords()
	c := &codec{schema: schema, valueWords: int(valueWords), places: map[[32]byte]int{}}
	for _, input := range schema.Input {
		c.inputWords += input.Words
	}
	return c
}

func arrives(kind session.ActionKind) bool { return kind == session.Carried || kind == session.Joined }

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

func (c *codec) rekey(from, to [32]byte) {
	place := c.places[from]
	delete(c.places, from)
	c.places[to] = place
	c.clients[place].key = to
}

func (c *codec) write(w *bitio.Writer, action session.Action) {
	if action.Account != nil {
		w.Bits(uint64(session.LoggedIn), kindBits)
		writeAccount(w, action.Account)
	}
	if action.State != "" {
		w.Bits(uint64(session.Stated), kindBits)
		w.Text(action.State)
	}
	w.Bits(uint64(action.Kind), kindBits)
	if arrives(action.Kind) {
		for part := range slices.Chunk(action.Key[:], 8) {
			w.Bits(binary.LittleEndian.Uint64(part), 64)
		}
		c.add(action.Key)
	} else if action.Kind.HasKey() {
		w.Small(c.places[action.Key])
	}

	switch action.Kind {
	case session.Carried, session.Left:
		w.Int(action.Number)
		w.Text(action.Text)
	case session.Joined, session.Reconnected, session.Entry, session.Grouped:
		w.Text(action.Text)
	case session.Rekeyed:
		w.Text(action.Text)
		c.rekey(action.Key, action.NewKey())
	case session.Pinged:
		w.Int(action.Number)
	case session.Command:
		w.Small(int(action.Number))
		writeWords(w, nil, action.Words)
		if c.schema.Commands[action.Number].Predicted {
			w.Int(action.Step - c.clients[c.places[action.Key]].step)
		}
	case session.Step:
		last := c.clients[c.places[action.Key]]
		w.Int(action.Number - last.step - 1)
		w.Int(action.Age - last.age)
		last.step = action.Number
		last.age = action.Age
		last.input = writeWords(w, last.input, action.Words)
	case session.Tuned:
		c.values = writeWords(w, c.values, action.Words)
	case session.Ticked, session.Ended:
		w.Bits(uint64(action.Number), 64)
	}
	if action.Kind == session.Left {
		c.remove(action.Key)
	}
}

// read reverses write. The words hold until the next call. If the reader fails, the action means nothing.
func (c *codec) read(r *bitio.Reader) session.Action {
	action := session.Action{Kind: session.ActionKind(r.Bits(kindBits))}
	if action.Kind == session.LoggedIn {
		action.Account = readAccount(r)
		action.Kind = session.ActionKind(r.Bits(kindBits))
	}
	if action.Kind == session.Stated {
		action.State = r.Text()
		action.Kind = session.ActionKind(r.Bits(kindBits))
	}
	if (action.Account != nil || action.State != "") && !arrives(action.Kind) {
		r.Fail()
		return action
	}
	if arrives(action.Kind) {
		for part := range slices.Chunk(action.Key[:], 8) {
			binary.LittleEndian.PutUint64(part, r.Bits(64))
		}
		if _, present := c.places[action.Key]; present || len(c.clients) == MaxClients {
			r.Fail()
			return action
		}
		c.add(action.Key)
	} else if action.Kind.HasKey() {
		place := r.Small(len(c.clients) - 1)
		if r.Failed() {
			return action
		}
		action.Key = c.clients[place].key
	}

	switch action.Kind {
	case session.Carried, session.Left:
		action.Number = r.Int()
		action.Text = r.Text()
	case session.Joined, session.Reconnected, session.Entry, session.Grouped:
		action.Text = r.Text()
	case session.Rekeyed:
		action.Text = r.Text()
		if _, present := c.places[action.NewKey()]; present || len(action.Text) != len(action.Key) {
			r.Fail()
			return action
		}
		c.rekey(action.Key, action.NewKey())
	case session.Pinged:
		action.Number = r.Int()
	case session.Command:
		if id := r.Small(len(c.schema.Commands) - 1); !r.Failed() {
			c.words = readWords(r, c.words[:0], c.schema.Commands[id].Words)
			action.Number = int64(id)
			action.Words = c.words
			action.Step = c.clients[c.places[action.Key]].step
			if c.schema.Commands[id].Predicted {
				action.Step += r.Int()
			}
		}
	case session.Step:
		last := c.clients[c.places[action.Key]]
		last.step += r.Int() + 1
		last.age += r.Int()
		last.input = readWords(r, last.input, c.inputWords)
		action.Number = last.step
		action.Age = last.age
		action.Words = last.input
	case session.Tuned:
		c.values = readWords(r, c.values, c.valueWords)
		action.Words = c.values
	case session.Ticked, session.Ended:
		action.Number = int64(r.Bits(64))
	case session.Disconnected, session.Rounded, session.Entered, session.Ticking, session.Settled:
	default:
		r.Fail()
	}
	if action.Kind == session.Left {
		c.remove(action.Key)
	}
	return action
}

func writeAccount(w *bitio.Writer, account *session.Account) {
	w.Text(account.ID)
	for _, name := range slices.Sorted(maps.Keys(account.Attributes)) {
		w.Bool(true)
		w.Text(name)
		w.Text(account.Attributes[name])
	}
	w.Bool(false)
}

func readAccount(r *bitio.Reader) *session.Account {
	account := &session.Account{ID: r.Text(), Attributes: map[string]string{}}
	for r.Bool() && !r.Failed() {
		name := r.Text()
		account.Attributes[name] = r.Text()
	}
	return account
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
