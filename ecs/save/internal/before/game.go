// Package game is a game's first release, for tests of migration.
package game

import "github.com/chitin-ecs/chitin/ecs"

//go:generate go tool chitin gen

// ThinkTick counts.
func (c *Clock) ThinkTick(ClockContext, ecs.Duration) { c.Ticks++ }

// ThinkRing starts the count again.
func (c *Clock) ThinkRing(ClockContext, ecs.Duration) { c.Ticks = 0 }

// OnCreate gives a bag its first coin.
func (b *Bag) OnCreate(BagContext) { b.Coins++ }
