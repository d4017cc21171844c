package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
)

// snapshot is all that is stored at one moment.
type snapshot struct {
	worlds     map[string]*ecs.World // by zone
	characters map[string]*ecs.World // by account, each in a world of its own
	// ended has the zones whose lease has been ended, and not taken again.
	ended map[string]bool
}

// One statement sees one moment. A world this small has no parts.
const snapshotQuery = `
	SELECT w.zone, z.expires = 0, NULL, w.data FROM chitin_worlds w JOIN chitin_zones z ON z.name = w.zone
	UNION ALL
	SELECT c.account, FALSE, s.data, c.data FROM chitin_characters c JOIN chitin_schemas s ON s.hash = c.schema_hash WHERE c.alive`

func (d *database) snapshot(ctx context.Context) (_ snapshot, err error) {
	s := snapshot{worlds: map[string]*ecs.World{}, characters: map[string]*ecs.World{}, ended: map[string]bool{}}
	rows, err := d.QueryContext(ctx, snapshotQuery)
	if err != nil {
		return s, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var name string
		var isEnded bool
		var schema, data []byte
		if err := rows.Scan(&name, &isEnded, &schema, &data); err != nil {
			return s, err
		}
		w := ecs.NewWorld(Schema)
		if schema == nil {
			s.worlds[name] = w
			s.ended[name] = isEnded
			err = loadWorld(w, data)
		} else {
			s.characters[name] = w
			err = loadCharacter(w, schema, data)
		}
		if err != nil {
			return s, fmt.Errorf("what is stored for %q: %w", name, err)
		}
	}
	return s, rows.Err()
}

func loadWorld(w *ecs.World, data []byte) error {
	saved, err := save.Parse(data)
	if err != nil {
		return err
	}
	return saved.Load(w)
}

func loadCharacter(w *ecs.World, encodedSchema, data []byte) error {
	schema, err := save.ParseSchema(encodedSchema)
	if err != nil {
		return err
	}
	saved, err := schema.ParseEntity(data)
	if err != nil {
		return err
	}
	_, err = saved.Spawn(w)
	return err
}
