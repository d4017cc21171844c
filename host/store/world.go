package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/save"
)

// partBytes is the most of a world that one transaction writes, so that logins and renewals come in between.
const partBytes = 1 << 20

// stagedWorld is a save whose parts are in the database, but for the last. They
// are in the one of two slots that the stored world does not use.
type stagedWorld struct {
	slot, parts int
	last        []byte
}

func (z *Zone) writeParts(ctx context.Context, data []byte) (stagedWorld, error) {
	world := stagedWorld{last: data}
	for len(world.last) > partBytes {
		err := z.writeInTurn(ctx, func(ctx context.Context, tx *sql.Tx) error {
			return tx.QueryRowContext(ctx, `INSERT INTO chitin_world_parts (zone, slot, number, data)
				VALUES ($1, COALESCE((SELECT 1 - slot FROM chitin_worlds WHERE zone = $1), 0), $2, $3)
				ON CONFLICT (zone, slot, number) DO UPDATE SET data = excluded.data RETURNING slot`,
				z.lease.zone, world.parts, world.last[:partBytes]).Scan(&world.slot)
		})
		if err != nil {
			return world, err
		}
		world.parts++
		world.last = world.last[partBytes:]
	}
	return world, nil
}

// writeWorld makes a staged world the stored one. It leaves the other slot's parts for the next to overwrite.
func (z *Zone) writeWorld(ctx context.Context, tx *sql.Tx, world stagedWorld) error {
	if world.last == nil {
		return nil
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM chitin_world_parts WHERE zone = $1 AND number >= $2`, z.lease.zone, world.parts)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO chitin_worlds (zone, saved, slot, data) VALUES ($1, `+z.lease.dialect.now+`, $2, $3)
		ON CONFLICT (zone) DO UPDATE SET saved = excluded.saved, slot = excluded.slot, data = excluded.data`, z.lease.zone, world.slot, world.last)
	return err
}

func (z *Zone) readWorld(ctx context.Context) error {
	if z.config.CharactersOnly {
		return nil
	}
	data, err := z.lease.worldOf(ctx, z.lease.zone)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	z.stored, err = save.Parse(data)
	if err != nil {
		return err
	}
	z.note = z.stored.Note()
	return nil
}

// worldOf reads a part at a time, which is sound while no other server can write the zone.
func (s *Store) worldOf(ctx context.Context, zone string) ([]byte, error) {
	var slot int
	var last []byte
	if err := s.db.QueryRowContext(ctx, `SELECT slot, data FROM chitin_worlds WHERE zone = $1`, zone).Scan(&slot, &last); err != nil {
		return nil, err
	}
	var parts [][]byte
	for {
		var part []byte
		err := s.db.QueryRowContext(ctx, `SELECT data FROM chitin_world_parts WHERE zone = $1 AND slot = $2 AND number = $3`, zone, slot, len(parts)).Scan(&part)
		if errors.Is(err, sql.ErrNoRows) {
			return slices.Concat(append(parts, last)...), nil
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
}
