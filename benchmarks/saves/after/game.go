// Package game is a later schema, to which the saves migrate.
package game

import "github.com/chitin-ecs/chitin/ecs"

//go:generate go tool chitin gen

// ThinkFire counts a shot.
func (g *Gun) ThinkFire(GunContext, ecs.Duration) { g.Shots++ }
