// Package nav finds ways through a level for a body of a given size.
//
// [Build] lays a grid over the level and tests, with the level's own traces,
// where the body can stand and how it gets from place to place: by walking
// (steps and slopes included), dropping, jumping, jump pad, teleporter, lift or
// train, and through doors, by way of their buttons if need be. The grid follows
// the body's width, so any unit of length works.
//
// [Graph.Path] finds waypoints, and a [Follower] turns them into the direction
// to push and the moment to jump. Told where the level's [Movers] are, it waits
// for them. A [Memory] holds a follower in a component, so that it is saved with
// the world.
package nav
