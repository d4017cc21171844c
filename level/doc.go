// Package level holds a world's geometry and answers questions about it.
//
// A [Level] is made of convex brushes. It comes from a YAML map ([Parse]), from
// a Quake 3 map (package level/bsp), or from code ([New]). It is immutable and
// safe for concurrent use. Up is +z, and lengths are in any unit: tolerances
// follow the size of the level.
//
//   - Collide: [Level.Trace], [Level.Ray], [Level.Contents], [Level.Unstick].
//   - Jump pads, teleporters and other volumes: [Level.Touching].
//   - Doors, lifts and trains: [Level.Movers], [Mover.Trace], [Level.InMoversWay].
//   - Decide who may see what: [Level.Cluster], [Level.Sees], [Level.AppendClusters].
//   - Place things: [Level.Entities], [Level.AppendFloors].
//   - Draw: [Level.Surfaces], [Level.Materials], [Level.Lights], [Level.Lightmaps].
//   - Find paths: package level/nav.
package level
