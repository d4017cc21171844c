package netsync

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const updateAdvice = "this version of the game cannot play here, so update it or choose another server"

// otherSchema is what a server has worked out for the clients with one schema that is not its own.
type otherSchema struct {
	public  *model.Public
	encoded string // the public form
	refusal string // why they cannot play, if they cannot
}

// otherSchemas is a cache, so that a server compares each version of its game once. It also bounds what strangers can make ticks do.
type otherSchemas struct {
	byHash   map[[sha256.Size]byte]*otherSchema
	ownBytes int
	busy     bool // it has read one in this turn
	rest     int  // the turns until it compares another that is much larger than its own
}

// description is a client's schema as it arrived.
type description struct {
	compressed string
	hash       [sha256.Size]byte
	turns      int // that comparing it counts as, beyond one, once that is known
}

func (all *otherSchemas) startTurn() {
	all.busy = false
	all.rest = max(all.rest-1, 0)
}

// find returns nil if the client must wait for a later turn.
func (all *otherSchemas) find(own *model.Schema, d *description) *otherSchema {
	if known := all.byHash[d.hash]; known != nil || all.busy || all.defers(d) {
		return known
	}
	all.busy = true
	if len(all.byHash) == 0 || len(all.byHash) == maxOtherSchemas {
		all.byHash = map[[sha256.Size]byte]*otherSchema{}
		all.ownBytes = len(own.EncodeStructure())
	}
	encoded, err := packet.Inflate(d.compressed, all.ownBytes+maxExtraSchemaBytes)
	if err != nil {
		return unusableSchema(err)
	}
	d.turns = max(len(encoded)-all.ownBytes, 0) / schemaBytesPerTurn
	if all.defers(d) {
		return nil
	}
	all.rest += d.turns
	all.byHash[d.hash] = compareSchemas(own, encoded)
	return all.byHash[d.hash]
}

func (all *otherSchemas) defers(d *description) bool { return d.turns > 0 && all.rest > 0 }

func unusableSchema(err error) *otherSchema {
	return &otherSchema{refusal: "the client's schema cannot be used: " + err.Error()}
}

// compareSchemas names in a refusal only what the client may be told.
func compareSchemas(own *model.Schema, theirs []byte) *otherSchema {
	client, err := decodeSchema(theirs, own)
	if err != nil {
		return unusableSchema(err)
	}
	public := own.Public(client)
	if breaks := model.Adapt(public.Schema, client).Breaks(); len(breaks) > 0 {
		return &otherSchema{refusal: model.Describe(breaks)}
	}
	encoded := packet.Deflate(public.Schema.EncodeStructure())
	if len(encoded) > packet.MaxSchemaBytes {
		return &otherSchema{refusal: fmt.Sprintf("the server's schema has %d bytes, and the limit is %d", len(encoded), packet.MaxSchemaBytes)}
	}
	return &otherSchema{public: public, encoded: encoded}
}

// decodeSchema takes the other end's, beside one's own.
func decodeSchema(encoded []byte, own *model.Schema) (*model.Schema, error) {
	schema, err := model.DecodeStructure(encoded)
	if err != nil {
		return nil, err
	}
	return schema, schema.CheckRemote(own)
}

// checkVersion returns the hello once the client's schema, if that is another, has been compared.
func (s *Server) checkVersion(h *handshake) (*session.Hello, error) {
	hello := h.hello
	if hello.Version < s.config.LeastVersion {
		return nil, s.incompatible(fmt.Sprintf("the client has version %d, and the server needs %d or later", hello.Version, s.config.LeastVersion))
	}
	if hello.HasOtherSchema {
		if h.description == nil {
			h.description = &description{compressed: hello.Schema, hash: sha256.Sum256([]byte(hello.Schema))}
			hello.Schema = ""
		}
		h.schema = s.schemas.find(s.world.Raw().Model(), h.description)
		if h.schema == nil {
			return nil, nil
		}
		h.description = nil
	}
	return hello, nil
}

// incompatible returns what a client that cannot play is told.
func (s *Server) incompatible(why string) Disconnect {
	return Disconnect{Mismatch, cmp.Or(s.config.UpdateMessage, updateAdvice) + " (" + why + ")"}
}

// tellVersion comes before the client's first world.
func (p *Peer) tellVersion() {
	version := packet.ServerVersion{Steps: p.server.config.StepsVersion}
	if p.schema != nil {
		version.Schema = p.schema.encoded
	}
	if version != (packet.ServerVersion{}) {
		p.link.Send(version.Append(nil))
	}
}

// valuesFor returns those of the kinds' values that the client's form of the schema has.
func (p *Peer) valuesFor(all []uint64) []uint64 {
	if p.schema == nil {
		return all
	}
	return p.schema.public.Values(all)
}
