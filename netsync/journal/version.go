package journal

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/internal/stored"
)

// simulationVersion tells apart the releases of Chitin that compute different hashes from one journal.
// Raise it, once in a release, for any change to what a tick does or to what World.Hash
// covers: in ecs, in how a server applies input and commands, or in detmath, the stock
// components, systems and collision. Then write testdata/current.journal again, with the tests' -keep.
const simulationVersion = 2

func appendSimulation(data []byte) []byte {
	return stored.AppendSection(data, binary.LittleEndian.AppendUint32(nil, simulationVersion))
}

func cutSimulation(data []byte, format uint32) (simulation uint32, rest []byte, err error) {
	if format == 1 { // it has no such section, and only version 1 wrote it
		return 1, data, nil
	}
	content, rest, err := stored.CutSection(data)
	if err != nil {
		return 0, nil, err
	}
	if len(content) != 4 {
		return 0, nil, corrupt(errors.New("it does not give the version of its simulation"))
	}
	return binary.LittleEndian.Uint32(content), rest, nil
}

// whyUnchecked says why a journal's hashes do not compare with today's, or is empty if they do.
func (j *Journal) whyUnchecked(sameStorage bool) string {
	switch {
	case j.simulation != simulationVersion:
		return fmt.Sprintf("the journal is from version %d of Chitin's simulation, and this program has version %d", j.simulation, simulationVersion)
	case !sameStorage:
		return "the schema has changed since the journal was written"
	}
	return ""
}
