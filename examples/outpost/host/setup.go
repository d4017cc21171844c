package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// setup is what a round needs beside its world. It is a save's note and a journal's header.
type setup struct {
	Map     string `json:"map"` // for maps.Load
	MapName string `json:"mapName"`
	MapHash string `json:"mapHash,omitempty"` // which the first release did not record
	Seed    uint64 `json:"seed"`
	Bots    int    `json:"bots"`
	Served  bool   `json:"served"`          // whether a netsync.Server steps the world
	Trees   []byte `json:"trees,omitempty"` // the bots' behaviour, unless it is the built-in one

	treesFile string // for diagnostics
}

func (s setup) encode() []byte {
	data, _ := json.Marshal(s) // it has only text and numbers
	return data
}

func decodeSetup(data []byte) (s setup, err error) {
	if json.Unmarshal(data, &s) != nil || s.Map == "" {
		return s, errors.New("it is not from Outpost")
	}
	return s, checkBots(s.Bots)
}

// readTrees keeps the text, so that a save or a journal does not depend on the file.
func (s *setup) readTrees(path string) error {
	if path == "" {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	s.treesFile = path
	s.Trees, err = io.ReadAll(io.LimitReader(file, treesBytes+1)) // the parser refuses what is too long
	return errors.Join(err, file.Close())
}

func checkBots(count int) error {
	if count < 0 || count > MaxBots {
		return fmt.Errorf("%d bots is not between 0 and the limit of %d", count, MaxBots)
	}
	return nil
}

// findArena loads the map from where it was, unless moved says where it is now.
func (s setup) findArena(moved string) (*arena, error) {
	a, err := loadArena(cmp.Or(moved, s.Map))
	if err != nil {
		return nil, fmt.Errorf("it needs the map %q: %w", s.MapName, err)
	}
	if a.Name != s.MapName {
		return nil, fmt.Errorf("it is on the map %q, not %q", s.MapName, a.Name)
	}
	if s.MapHash != "" && a.hash() != s.MapHash {
		return nil, fmt.Errorf("it is on another map named %q: that had the SHA-256 %.64s, and %s has %s", s.MapName, s.MapHash, a.spec, a.hash())
	}
	return a, nil
}
