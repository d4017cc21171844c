// Package hamlet is a small game with relations and unsaved state, for tests and examples.
package hamlet

import "github.com/chitin-ecs/chitin/ecs"

//go:generate go tool chitin gen

// HandleGive changes the holder through its receiver.
func (h *Held) HandleGive(_ HeldContext, m *Give) { h.By = m.To }

// ThinkPass changes the holder through its receiver.
func (h *Held) ThinkPass(HeldContext, ecs.Duration) { h.By = h.Next }

// HandleShake changes the holder through a required component.
func (*Grip) HandleShake(ctx GripContext, _ *Shake) { ctx.Held().By = ctx.Held().Next }

// OnCreate counts its calls.
func (r *Route) OnCreate(RouteContext) { r.Created++ }

// ThinkPlan counts its calls.
func (r *Route) ThinkPlan(RouteContext, ecs.Duration) { r.Plans++ }
