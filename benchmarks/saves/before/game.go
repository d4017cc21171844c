// Package game is the schema that writes the saves.
package game

import "github.com/chitin-ecs/chitin/ecs"

//go:generate go tool chitin gen

// ThinkFire counts a shot.
func (g *Gun) ThinkFire(GunContext, ecs.Duration) { g.Shots++ }
