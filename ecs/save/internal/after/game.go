// Package game is a game's second release, for tests of migration.
package game

import "github.com/chitin-ecs/chitin/ecs"

//go:generate go tool chitin gen

// ThinkTick counts.
func (c *Clock) ThinkTick(ClockContext, ecs.Duration) { c.Ticks++ }

// ThinkChime counts.
func (c *Clock) ThinkChime(ClockContext, ecs.Duration) { c.Chimes++ }

// OnCreate gives a bag its first coin.
func (b *Bag) OnCreate(BagContext) { b.Coins++ }

// OnCreate fits the armour.
func (a *Armour) OnCreate(ArmourContext) { a.Fitted = true }

// ThinkMend adds a plate.
func (a *Armour) ThinkMend(ArmourContext, ecs.Duration) { a.Plates++ }
