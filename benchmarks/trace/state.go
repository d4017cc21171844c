package main

import (
	"math"
	"strconv"

	"github.com/chitin-ecs/chitin/ecs"
)

// state is one row of a trace.
type state struct {
	Identity Identity
	Motion   Motion
	Pose     Pose
	Signal   Signal
	Status   Status
	Path     Path
	Anchor   Anchor
	Spin     Spin
	Extra    Extra
}

func (s *state) kind() ecs.Kind {
	const firstEvent = 13
	switch t := s.Identity.EType; {
	case t >= firstEvent:
		return KindEvent
	case t >= 1 && t <= 4:
		return [...]ecs.Kind{KindPlayer, KindItem, KindMissile, KindMover}[t-1]
	}
	return KindOther
}

func (s *state) store(w *ecs.World, e ecs.Entity) {
	*ecs.Get[Identity](w, e), *ecs.Get[Motion](w, e), *ecs.Get[Pose](w, e) = s.Identity, s.Motion, s.Pose
	*ecs.Get[Signal](w, e), *ecs.Get[Status](w, e), *ecs.Get[Path](w, e) = s.Signal, s.Status, s.Path
	*ecs.Get[Anchor](w, e), *ecs.Get[Spin](w, e), *ecs.Get[Extra](w, e) = s.Anchor, s.Spin, s.Extra
}

func stateOf(w *ecs.World, e ecs.Entity) state {
	return state{
		*ecs.Get[Identity](w, e), *ecs.Get[Motion](w, e), *ecs.Get[Pose](w, e),
		*ecs.Get[Signal](w, e), *ecs.Get[Status](w, e), *ecs.Get[Path](w, e),
		*ecs.Get[Anchor](w, e), *ecs.Get[Spin](w, e), *ecs.Get[Extra](w, e),
	}
}

// same compares floats by their bits, so that -0 is not 0 and a NaN is itself.
func (s *state) same(other *state) bool {
	for _, c := range columns {
		if c.bits(s) != c.bits(other) {
			return false
		}
	}
	return true
}

type column struct {
	name  string
	parse func(s *state, text string) error
	bits  func(*state) uint64
}

func whole[T int32 | ecs.Time](name string, field func(*state) *T) column {
	return column{name, func(s *state, text string) error {
		n, err := strconv.ParseInt(text, 10, 32)
		*field(s) = T(n)
		return err
	}, func(s *state) uint64 { return uint64(*field(s)) }}
}

func float(name string, field func(*state) *float32) column {
	return column{name, func(s *state, text string) error {
		f, err := strconv.ParseFloat(text, 32)
		*field(s) = float32(f)
		return err
	}, func(s *state) uint64 { return uint64(math.Float32bits(*field(s))) }}
}

var columns = func() []column {
	all := []column{
		whole("number", func(s *state) *int32 { return &s.Identity.Number }),
		whole("e_type", func(s *state) *int32 { return &s.Identity.EType }),
		whole("client_num", func(s *state) *int32 { return &s.Identity.ClientNum }),
		whole("model_index", func(s *state) *int32 { return &s.Identity.ModelIndex }),
		whole("model_index2", func(s *state) *int32 { return &s.Identity.ModelIndex2 }),
		whole("other_entity_num", func(s *state) *int32 { return &s.Identity.OtherEntityNum }),
		whole("other_entity_num2", func(s *state) *int32 { return &s.Identity.OtherEntityNum2 }),
		whole("legs_anim", func(s *state) *int32 { return &s.Pose.LegsAnim }),
		whole("torso_anim", func(s *state) *int32 { return &s.Pose.TorsoAnim }),
		float("angles2_yaw", func(s *state) *float32 { return &s.Pose.Direction }),
		whole("ground_entity_num", func(s *state) *int32 { return &s.Pose.Ground }),
		whole("event", func(s *state) *int32 { return &s.Signal.Event }),
		whole("event_parm", func(s *state) *int32 { return &s.Signal.EventParm }),
		whole("e_flags", func(s *state) *int32 { return &s.Status.EFlags }),
		whole("weapon", func(s *state) *int32 { return &s.Status.Weapon }),
		whole("powerups", func(s *state) *int32 { return &s.Status.Powerups }),
		whole("loop_sound", func(s *state) *int32 { return &s.Status.LoopSound }),
		whole("solid", func(s *state) *int32 { return &s.Status.Solid }),
		whole("generic1", func(s *state) *int32 { return &s.Status.Generic1 }),
		whole("pos_type", func(s *state) *int32 { return &s.Path.Form }),
		whole("pos_time", func(s *state) *ecs.Time { return &s.Path.Start }),
		whole("pos_duration", func(s *state) *int32 { return &s.Path.Length }),
		whole("apos_type", func(s *state) *int32 { return &s.Spin.Form }),
		whole("apos_time", func(s *state) *ecs.Time { return &s.Spin.Start }),
		whole("apos_duration", func(s *state) *int32 { return &s.Spin.Length }),
		whole("time", func(s *state) *ecs.Time { return &s.Extra.Time1 }),
		whole("time2", func(s *state) *ecs.Time { return &s.Extra.Time2 }),
		whole("frame", func(s *state) *int32 { return &s.Extra.Frame }),
		whole("constant_light", func(s *state) *int32 { return &s.Extra.ConstantLight }),
		float("angles2_pitch", func(s *state) *float32 { return &s.Extra.Pitch }),
		float("angles2_roll", func(s *state) *float32 { return &s.Extra.Roll }),
	}
	for i, axis := range []string{"x", "y", "z"} {
		angle := []string{"pitch", "yaw", "roll"}[i]
		all = append(all,
			float("pos_base_"+axis, func(s *state) *float32 { return &s.Motion.Position[i] }),
			float("pos_delta_"+axis, func(s *state) *float32 { return &s.Motion.Velocity[i] }),
			float("apos_base_"+angle, func(s *state) *float32 { return &s.Motion.Facing[i] }),
			float("origin_"+axis, func(s *state) *float32 { return &s.Anchor.Origin[i] }),
			float("angles_"+angle, func(s *state) *float32 { return &s.Anchor.Angles[i] }),
			float("origin2_"+axis, func(s *state) *float32 { return &s.Anchor.Target[i] }),
			float("apos_delta_"+angle, func(s *state) *float32 { return &s.Spin.Turning[i] }),
		)
	}
	return all
}()
