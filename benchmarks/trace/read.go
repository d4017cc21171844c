package main

import (
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// snapshot is one tick of a trace.
type snapshot struct {
	milliseconds int64
	quakeBits    int64
	states       []state
}

func readTrace(dir string) ([]snapshot, error) {
	var trace []snapshot
	err := readTable(filepath.Join(dir, "ticks.csv"), []string{"server_time_ms", "q3_entity_bits"}, false, func(cells []string) error {
		milliseconds, timeErr := strconv.ParseInt(cells[0], 10, 32)
		bits, bitsErr := strconv.ParseInt(cells[1], 10, 32)
		trace = append(trace, snapshot{milliseconds: milliseconds, quakeBits: bits})
		return errors.Join(timeErr, bitsErr)
	})
	if err != nil {
		return nil, err
	}
	if len(trace) == 0 {
		return nil, fmt.Errorf("%s has no ticks", dir)
	}

	names := []string{"tick"}
	for _, c := range columns {
		names = append(names, c.name)
	}
	return trace, readTable(filepath.Join(dir, "entities.csv.gz"), names, true, func(cells []string) error {
		tick, err := strconv.Atoi(cells[0])
		if err != nil || tick < 0 || tick >= len(trace) {
			return fmt.Errorf("tick %q is not in ticks.csv", cells[0])
		}
		var s state
		for i, c := range columns {
			if err := c.parse(&s, cells[i+1]); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
		trace[tick].states = append(trace[tick].states, s)
		return nil
	})
}

// readTable gives row the named cells of each line. With all set, any other column is an error, since it would go unsent.
func readTable(path string, names []string, all bool, row func(cells []string) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var text io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if text, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	table := csv.NewReader(text)
	header, err := table.Read()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	places, cells := make([]int, len(names)), make([]string, len(names))
	for i, name := range names {
		if places[i] = slices.Index(header, name); places[i] < 0 {
			return fmt.Errorf("%s has no column %s", path, name)
		}
	}
	if all && len(header) != len(names) {
		return fmt.Errorf("%s has %d columns, and the schema has %d", path, len(header), len(names))
	}
	for line := 2; ; line++ {
		record, err := table.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			for i, place := range places {
				cells[i] = record[place]
			}
			err = row(cells)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, line, err)
		}
	}
}
