// Package ecs holds a game's world: entities made of components, stepped at a
// fixed rate.
//
//   - Make a world from a generated schema: [NewWorld].
//   - Create and change entities: [World.Spawn], [World.Despawn], [Add], [Remove], [World.Become].
//   - Create and end many at once: [SpawnMany], [Query.DespawnAll].
//   - Read and write them: [Get], [Access], [NewQuery], [Resource].
//   - Find what names an entity: [World.Children], [Referrers], [NewRelation]; and [World.DescendsFrom], [OnCycle].
//   - Read kinds without spawning them: [OfKind], [KindsWith].
//   - Make things happen: [World.AddSystem], [Send], [Thinker], [OnAdd], [OnRemove], [Emit].
//   - Run it: [World.Step], [Loop].
//
// A game needs little else. Replication and tools, which work on any schema, use [Raw],
// [Codec], [Observer], [Probe], [EntityRule], [Latest], [ComponentID] and [Unpacked].
// Package ecs/dynamic reads a schema at run time, and ecs/gensupport is for generated code.
//
// Spawning, despawning, adding and removing take effect after the running
// system, thinker, query loop, [World.Batch] or outermost send, and at once
// where none is running. Until then every pointer and slice stays valid.
//
// A World is for one goroutine at a time; see [Query.Parallel] for the exception.
// Misuse that no data can cause, such as a component that holds a pointer, panics.
// A world is not to be used again after a panic in a system, handler or hook.
// docs/world.md is the manual.
package ecs
