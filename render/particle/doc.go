// Package particle reads effects from YAML and runs them. It needs no GPU.
//
// An [Effect] is any of particles, a trail, a flash of light and a mark on the
// level; docs/models.md gives the format. A [System] holds all that is alive.
// Each frame, call [System.Step], then [System.Burst] for what has just
// happened and [System.Stream] for what goes on, and give the system to a scene.
package particle
