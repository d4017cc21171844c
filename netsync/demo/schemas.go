package demo

import (
	"bytes"
	"fmt"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// recordedSchema is that of some of a demo's frames. A client's demo has one for each version of server that it was on.
type recordedSchema struct {
	*model.Schema
	steps  [][]stepSize // by component
	values int
	// Its sections lie between these offsets, and its frames follow.
	start, end int64
}

// appendSchema appends the sections that describe a protocol.
func appendSchema(to []byte, p *layout.Protocol) ([]byte, error) {
	schema := p.Schema().Encode()
	if len(schema) > model.MaxEncodedBytes {
		return nil, fmt.Errorf("its schema has %d bytes, and the limit is %d", len(schema), model.MaxEncodedBytes)
	}
	return stored.AppendSection(stored.AppendSection(to, schema), encodeSteps(stepsOf(p))), nil
}

// writeSchema comes before a world's first frame, and writes its schema if that is another.
func (r *Recorder) writeSchema(p *layout.Protocol) error {
	structure := p.Schema().EncodeStructure()
	if bytes.Equal(structure, r.structure) {
		return nil
	}
	r.structure = structure
	r.schemas++
	if r.schemas > maxSchemas {
		return fmt.Errorf("it has reached the limit of %d schemas", maxSchemas)
	}
	writeMoment(&r.frame, moment{frameType: schemaFrame}, r.last)
	sections, err := appendSchema(stored.AppendSection(nil, r.frame.Append(nil)), p)
	if err == nil {
		_, err = r.to.Write(sections)
	}
	return err
}

// readSchema makes the one whose sections come next the present one.
func (r *frameReader) readSchema() error {
	for _, known := range r.schemas {
		if known.start == r.offset {
			r.schema = known
			return r.moveTo(known.end)
		}
	}
	s := &recordedSchema{start: r.offset}
	content, err := r.readSection(model.MaxEncodedBytes)
	if err != nil {
		return err
	}
	r.schemaBytes += len(content)
	if len(r.schemas) == maxSchemas || r.schemaBytes > maxSchemaBytes {
		return corrupt("it has too many schemas")
	}
	s.Schema, err = stored.DecodeSchema(bytes.Clone(content), r.format)
	if err != nil {
		return corrupt(err.Error())
	}
	values := s.ValueWords()
	if values > maxWords {
		return corrupt("its kinds have too many values")
	}
	s.values = int(values)
	content, err = r.readSection(maxSectionBytes)
	if err != nil {
		return err
	}
	s.steps, err = decodeSteps(content, s.Schema)
	s.end = r.offset
	r.schema = s
	r.schemas = append(r.schemas, s)
	return err
}
