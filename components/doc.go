// Package components holds the stock components: what any team shooter or
// base-building game would use. A game's schema imports this package's, and
// takes only the parts that it wants.
//
//   - Being somewhere: [Transform], [Body], and [Space] to find and hit bodies.
//   - Holding and moving: [Attachment], [Trajectory], [Pusher], [Door], [Brushwork], and a game's own [Terrain].
//   - Players: [Client], [Team], [Spectator], [Mover], [Input].
//   - Hurting: [Health], [Armor], [Knockback], [FallDamage], [Corpse], [Ignitable], [Strike].
//   - Shooting: [Weapon], [Arsenal], [Shot], [Missile], [Turret].
//   - Bases: [Buildable], [PlanBuilding], [MainBuildable], [Spawner], [Mining].
//
// Handlers and thinkers are here. What runs on every tick or step of input is in
// package systems. docs/components.md is the manual, and docs/reference.md lists every field.
package components

//go:generate go tool chitin gen
//go:generate go tool chitin doc --out ../docs/reference.md
