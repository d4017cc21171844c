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
	if len(description) > all.ownBytes+maxExtraSchemaBytes {
		return &otherSchema{refusal: fmt.Sprintf("the client's schema has %d bytes, which is too much more than the server's", len(description))}
	}
	client, err := model.DecodeStructure([]byte(description))
	if err == nil {
		err = client.CheckRemote(own)
	}
	if err != nil {
		return &otherSchema{refusal: "the client's is unfit: " + err.Error()}
	}
	public := own.Public(client)
	if breaks := model.Adapt(public.Schema, client).Breaks(); len(breaks) > 0 {
		return &otherSchema{refusal: model.Describe(breaks)}
	}
	encoded := public.Schema.EncodeStructure()
	if len(encoded) > packet.MaxSchemaBytes {
		return &otherSchema{refusal: fmt.Sprintf("the server's schema has %d bytes, and the limit is %d", len(encoded), packet.MaxSchemaBytes)}
	}
	return &otherSchema{public: public, encoded: string(encoded)}
}

// checkVersion returns the hello once the client's schema, if that is another, has been compared.
func (s *Server) checkVersion(h *handshake) (*session.Hello, error) {
	hello := h.hello
	if hello.Version < s.config.LeastVersion {
		return nil, s.incompatible(h, fmt.Sprintf("the client has version %d, and the server needs %d or later", hello.Version, s.config.LeastVersion))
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

// incompatible logs why a client cannot play, and returns what it is told.
func (s *Server) incompatible(h *handshake, why string) Disconnect {
	s.logs.warn("a client of another version is refused", h.conn.Key(), printable(why))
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
