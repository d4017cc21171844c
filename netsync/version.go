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

// otherSchemas is a cache, so that a server compares each version of its game once.
type otherSchemas struct {
	byHash   map[[sha256.Size]byte]*otherSchema
	compared bool // in this turn. One is enough to bound what strangers can make a tick do
	ownBytes int
}

// find returns nil if the client must wait for a later turn.
func (all *otherSchemas) find(own *model.Schema, description string) *otherSchema {
	hash := sha256.Sum256([]byte(description))
	if known := all.byHash[hash]; known != nil || all.compared {
		return known
	}
	all.compared = true
	if len(all.byHash) == 0 || len(all.byHash) == maxOtherSchemas {
		all.byHash = map[[sha256.Size]byte]*otherSchema{}
		all.ownBytes = len(own.EncodeStructure())
	}
	all.byHash[hash] = all.compare(own, description)
	return all.byHash[hash]
}

// compare names in a refusal only what the client may be told.
func (all *otherSchemas) compare(own *model.Schema, description string) *otherSchema {
	client, err := readSchema(description, own, all.ownBytes)
	if err != nil {
		return &otherSchema{refusal: "the client's schema cannot be used: " + err.Error()}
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

// readSchema takes the other end's, beside one's own and the size of that when encoded.
func readSchema(compressed string, own *model.Schema, ownBytes int) (*model.Schema, error) {
	encoded, err := packet.Inflate(compressed, ownBytes+maxExtraSchemaBytes)
	if err != nil {
		return nil, err
	}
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
		h.schema = s.schemas.find(s.world.Raw().Model(), hello.Schema)
		if h.schema == nil {
			return nil, nil
		}
		hello.Schema = ""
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
