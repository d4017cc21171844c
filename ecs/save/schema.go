package save

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// Schema is what gives saved entities their meaning. Those from [Extract] and [Copy.Split] hold
// only its hash, so that storage can keep it once for them all. Any goroutine may use it.
type Schema struct {
	model   *model.Schema
	encoded []byte
	hash    [sha256.Size]byte
}

// SchemaOf returns the schema that a world's entities are saved with. Call it on the world's goroutine.
func SchemaOf(w *ecs.World) *Schema {
	s, ok := ecs.Service[*Schema](w)
	if !ok {
		described := w.Raw().Model()
		s = newSchema(described, described.Encode())
		ecs.Provide(w, s)
	}
	return s
}

func newSchema(described *model.Schema, encoded []byte) *Schema {
	return &Schema{model: described, encoded: encoded, hash: sha256.Sum256(encoded)}
}

// Marshal returns the schema for [ParseSchema].
func (s *Schema) Marshal() []byte {
	return stored.AppendSection(stored.AppendHeader(nil, schemaMagic, version), s.encoded)
}

// Hash identifies the schema.
func (s *Schema) Hash() [sha256.Size]byte { return s.hash }

// ParseSchema reads what [Schema.Marshal] returned. It does not keep data.
func ParseSchema(data []byte) (*Schema, error) {
	var s *Schema
	sections, err := cutSections(data, schemaMagic, 1)
	if err == nil {
		s, err = decodeSchema(sections[0])
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the schema: %w", err)
	}
	return s, nil
}

func decodeSchema(encoded []byte) (*Schema, error) {
	described, err := stored.DecodeSchema(encoded, version)
	if err != nil {
		return nil, corrupt(err)
	}
	return newSchema(described, bytes.Clone(encoded)), nil
}

// mappings is a world's service that keeps the matches of saved schemas with its own.
type mappings struct {
	tuned  *model.Schema
	byHash map[[sha256.Size]byte]*model.Mapping
}

// mappingTo matches the schema with a world's once, until that is tuned.
func (s *Schema) mappingTo(w *ecs.World) *model.Mapping {
	const mostKept = 32
	known, _ := ecs.Service[mappings](w)
	tuned := w.Raw().Tuned()
	if known.tuned != tuned || len(known.byHash) > mostKept {
		known = mappings{tuned, map[[sha256.Size]byte]*model.Mapping{}}
		ecs.Provide(w, known)
	}
	if known.byHash[s.hash] == nil {
		known.byHash[s.hash] = model.Match(s.model, tuned)
	}
	return known.byHash[s.hash]
}
