// Package ecs holds a game's world: entities made of components, stepped at a
// fixed rate.
//
//   - Make a world from a generated schema: [NewWorld].
//   - Create and change entities: [World.Spawn], [World.Despawn], [Add], [Remove], [World.Become].
//   - Read and write them: [Get], [Access], [NewQuery], [Resource].
//   - Read kinds without spawning them: [OfKind], [KindsWith].
//   - Make things happen: [World.AddSystem], [Send], [Thinker], [OnAdd], [OnRemove], [Emit].
//   - Run it: [World.Step], [Loop].
//
// A game needs little else, and can pass over two groups of names:
//
//   - For generated code: [Schema] and all that it is made of, such as
//     [Component], [Field], [Type] and [KindDecl], and [Draft] with [Edit] and [Put].
//   - For tools that work on any schema: [Raw], [Codec], [Observer], [Probe],
//     [EntityRule], [Latest], [ComponentID], [Unpacked] and the types whose names end in Info.
//
// Spawning, despawning, adding and removing take effect after the running
// system, thinker, query loop, [World.Batch] or outermost send, and at once
// where none is running. Until then every pointer and slice in hand stays valid.
//
// A World is for one goroutine at a time; see [Query.Parallel] for the exception.
// Misuse that no data can cause, such as a component that holds a pointer, panics.
// A world is not to be used again after a panic in a system, handler or hook.
// docs/world.md is the manual.
package ecs
