package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
)

// NewReplay returns a zone with no database, for the replay of a zone's journal. Give it the
// game's config, and let it make the replay's server. Its characters come from the journal, and it stores nothing.
func NewReplay(config Config) (*Zone, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	return newZone(config, config.Log), nil
}

func (z *Zone) isReplay() bool { return z.lease.Store == nil }

func refuseLogin(context.Context, netsync.Login) (netsync.Account, error) {
	return netsync.Account{}, netsync.Refusal("this server replays a journal")
}

// A journal has one of these bytes for each player who enters a world.
const (
	entersNew      = iota // its character is yet to be made, or is in the world
	entersStored          // and then the schema's hash, its length in 4 bytes, the schema unless the journal has it, and the entity
	entersReleased        // it has had a character, and gets no other
	entersRefused         // another session has released its character
)

// recordCharacter describes what [Zone.enter] is about to find.
func (z *Zone) recordCharacter(p *netsync.Peer) []byte {
	if len(z.players) == 0 { // so this may be another journal
		clear(z.journaled)
	}
	if c, known := z.players[p]; known && c == nil {
		return []byte{entersReleased}
	}
	c, _ := z.holdKnown(keyOf(p.Account()))
	if c == nil {
		return []byte{entersRefused}
	}
	defer z.letGo(c)
	if c.state.data == nil {
		return []byte{entersNew}
	}
	hash := c.state.schema.Hash()
	var schema []byte
	if !z.journaled[hash] {
		z.journaled[hash] = true
		schema = c.state.schema.Marshal()
	}
	record := append([]byte{entersStored}, hash[:]...)
	record = binary.LittleEndian.AppendUint32(record, uint32(len(schema)))
	record = append(record, schema...)
	return append(record, c.state.data...)
}

// replayCharacter sets up what [Zone.enter] found.
func (z *Zone) replayCharacter(p *netsync.Peer, record []byte) error {
	var found state
	if record[0] == entersStored {
		var err error
		found, err = z.readRecorded(record[1:])
		if err != nil {
			return fmt.Errorf("store: a recorded character: %w", err)
		}
	}
	key := keyOf(p.Account())
	z.mutex.Lock()
	defer z.mutex.Unlock()
	switch c := z.held[key]; {
	case record[0] > entersRefused:
		return fmt.Errorf("store: a recorded character: %w", save.ErrCorrupt)
	case record[0] == entersReleased:
		z.players[p] = nil
	case record[0] == entersRefused:
		delete(z.held, key)
	case c == nil || !c.inWorld:
		z.held[key] = &character{key: key, state: found}
	}
	return nil
}

func (z *Zone) readRecorded(record []byte) (state, error) {
	const header = sha256.Size + 4
	if len(record) < header {
		return state{}, save.ErrCorrupt
	}
	hash := [sha256.Size]byte(record)
	length := binary.LittleEndian.Uint32(record[sha256.Size:])
	rest := record[header:]
	if int64(length) > int64(len(rest)) {
		return state{}, save.ErrCorrupt
	}
	if length > 0 {
		schema, err := save.ParseSchema(rest[:length])
		if err != nil {
			return state{}, err
		}
		z.schemas[schema.Hash()] = schema
	}
	if z.schemas[hash] == nil {
		return state{}, errors.New("the journal lacks its schema")
	}
	return state{z.schemas[hash], rest[length:]}, nil
}
