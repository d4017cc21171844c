package store

import (
	"cmp"
	"errors"
	"log/slog"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
)

// Config sets up a [Zone]. Its times are real ones.
type Config struct {
	// NewCharacter spawns the character of a player who has none, or whose last one died. With
	// nil, the character is the first avatar that the game gives the player.
	NewCharacter func(*netsync.Peer) (ecs.Entity, error)
	// Note, if set, returns the bytes that a checkpoint stores beside the world, for [Zone.Note]. They must not change afterwards.
	Note func(*ecs.World) []byte
	// CharactersOnly leaves the world out of checkpoints, for a game whose worlds start afresh.
	CharactersOnly bool

	// Migrate, if set, is the hook of [save.Migrate] for the world and for each character.
	Migrate func(*save.Migrant) error
	// AcceptLosses loads what today's schema cannot hold whole, and logs what is lost. Without
	// it, such a world is an error, and such a character stays as it is and cannot be played.
	AcceptLosses bool

	// Interval is the longest time between checkpoints. The default is 30 seconds.
	Interval time.Duration
	// MinInterval is the shortest, which those who log out meanwhile wait for. The default is a second, or Interval if that is less.
	MinInterval time.Duration
	// Lease is how long others must wait for the zone and its characters once this
	// server has crashed, or lost the database. The default is 10 seconds.
	Lease time.Duration
	// Timeout bounds each transaction, and how long [Zone.Run] tries to store the last checkpoint. The default is 30 seconds.
	Timeout time.Duration

	// Log hears when the database fails and returns, and of each character that dies or cannot be loaded. The default is [slog.Default].
	Log *slog.Logger
}

func (c Config) withDefaults() (Config, error) {
	if c.Interval < 0 || c.MinInterval < 0 || c.Timeout < 0 || c.Lease != 0 && c.Lease < time.Millisecond {
		return c, errors.New("store: the intervals and the time-out cannot be negative, nor the lease below a millisecond")
	}
	c.Interval = cmp.Or(c.Interval, 30*time.Second)
	c.MinInterval = min(cmp.Or(c.MinInterval, time.Second), c.Interval)
	c.Lease = cmp.Or(c.Lease, 10*time.Second)
	c.Timeout = cmp.Or(c.Timeout, 30*time.Second)
	c.Log = cmp.Or(c.Log, slog.Default())
	return c, nil
}

// retryInterval is how often a database that has failed is tried again.
func (c Config) retryInterval() time.Duration { return min(c.Lease/4, c.MinInterval, time.Second) }
