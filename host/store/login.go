package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
)

// CharacterAttribute is the key in [netsync.Account.Attributes] by which a login
// picks one of an account's characters. Without it, the character's name is "".
const CharacterAttribute = "character"

// maxHandOver is how long a login waits for another zone to free the character.
const maxHandOver = 3 * time.Second

// The refusals of a login that may work a moment later.
const (
	ErrInUse       netsync.Refusal = "your character is in use on another server"
	ErrUnavailable netsync.Refusal = "your character cannot be loaded just now"
)

type loginFunc = func(context.Context, netsync.Login) (netsync.Account, error)

func keyOf(account netsync.Account) characterKey {
	return characterKey{account.ID, account.Attributes[CharacterAttribute]}
}

// loginAfter holds the character of each login that check accepts, until the server releases the account.
func (z *Zone) loginAfter(check loginFunc) loginFunc {
	if check == nil {
		check = func(_ context.Context, login netsync.Login) (netsync.Account, error) {
			return netsync.Account{ID: login.Key.String()}, nil
		}
	}
	return func(ctx context.Context, login netsync.Login) (netsync.Account, error) {
		account, err := check(ctx, login)
		if err != nil || account.ID == "" { // which the server refuses
			return account, err
		}
		release := account.Release
		if release == nil {
			release = func() {}
		}
		c, err := z.hold(ctx, keyOf(account))
		if err != nil {
			release()
			return netsync.Account{}, refusalFor(err)
		}
		account.Release = func() {
			z.letGo(c)
			release()
		}
		return account, nil
	}
}

func refusalFor(err error) error {
	if errors.Is(err, ErrHeld) {
		return ErrInUse
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func (z *Zone) hold(ctx context.Context, key characterKey) (*character, error) {
	if err := errors.Join(checkName("account", key.account), checkName("character", key.name)); err != nil {
		return nil, err
	}
	for start := time.Now(); ; {
		c, err := z.holdKnown(key)
		if c == nil && err == nil {
			c, err = z.load(ctx, key)
		}
		if !errors.Is(err, ErrHeld) {
			if err != nil && ctx.Err() == nil && z.Status().Err == nil { // an outage has been logged once
				z.log.Warn("a character cannot be loaded", "account", key.account, "character", key.name, "err", err)
			}
			return c, err
		}
		if z.mayRevoke() {
			if err := z.lease.revokeHolder(ctx, key); err != nil {
				return nil, err
			}
		}
		if time.Since(start) > maxHandOver || !sleep(ctx, pollInterval) {
			return nil, ErrHeld
		}
	}
}

// holdKnown needs no database, and gives a state that may be newer than that has. It returns nil if the zone does not hold the character.
func (z *Zone) holdKnown(key characterKey) (*character, error) {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	c := z.held[key]
	switch {
	case c == nil:
		return nil, nil
	case c.freed != nil:
		return nil, ErrHeld
	}
	c.logins++
	return c, nil
}

func (z *Zone) letGo(c *character) {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	c.logins--
	if c.isIdle() {
		z.wakeRenewal()
	}
}

// load takes a character's lease, and reads it.
func (z *Zone) load(ctx context.Context, key characterKey) (*character, error) {
	ctx, done, err := z.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	if c, err := z.holdKnown(key); c != nil || err != nil { // another login may have come first
		return c, err
	}
	c := &character{key: key, logins: 1}
	err = z.lease.write(ctx, func(tx *sql.Tx) error { return z.takeCharacter(ctx, tx, c) })
	if err != nil {
		z.strays = z.strays || c.fence != 0
		return nil, err
	}
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.held[key] = c
	return c, nil
}

func (z *Zone) takeCharacter(ctx context.Context, tx *sql.Tx, c *character) error {
	var alive bool
	var hash, data []byte
	err := tx.QueryRowContext(ctx, `INSERT INTO chitin_characters AS c (account, name, zone, fence, alive) VALUES ($1, $2, $3, 1, FALSE)
		ON CONFLICT (account, name) DO UPDATE SET zone = $3, fence = c.fence + 1 WHERE c.zone IS NULL OR c.zone = $3
		RETURNING fence, alive, schema_hash, data`, c.key.account, c.key.name, z.lease.zone).Scan(&c.fence, &alive, &hash, &data)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrHeld
	}
	if err != nil || !alive {
		return err
	}
	schema, err := z.readSchema(ctx, tx, hash)
	if err != nil {
		return err
	}
	c.state = state{schema, data}
	_, err = schema.ParseEntity(data)
	return err
}

func (z *Zone) readSchema(ctx context.Context, tx *sql.Tx, hash []byte) (*save.Schema, error) {
	if len(hash) != sha256.Size {
		return nil, fmt.Errorf("it has no schema: %w", save.ErrCorrupt)
	}
	if schema := z.schemas[[sha256.Size]byte(hash)]; schema != nil {
		return schema, nil
	}
	var data []byte
	if err := tx.QueryRowContext(ctx, `SELECT data FROM chitin_schemas WHERE hash = $1`, hash).Scan(&data); err != nil {
		return nil, fmt.Errorf("its schema: %w", err)
	}
	schema, err := save.ParseSchema(data)
	if err != nil {
		return nil, err
	}
	z.schemas[schema.Hash()] = schema
	return schema, nil
}
