package components

import (
	"github.com/chitin-ecs/chitin/ecs"
)

// Active reports whether the building is finished, alive and powered.
func (b *Buildable) Active() bool { return b.Stage == StageStanding && b.Powered }

// Intact reports whether the building is constructing or standing.
func (b *Buildable) Intact() bool { return b.Stage == StageStanding || b.Stage == StageConstructing }

// Progress returns how much of it has been built, from 0 to 1. Death does not change that.
func (b *Buildable) Progress() float32 {
	if b.Built >= b.BuildTime {
		return 1
	}
	return float32(b.Built) / float32(b.BuildTime)
}

// OnCreate starts a construction weak. Whatever else is spawned, as by a map, is finished.
func (b *Buildable) OnCreate(ctx BuildableContext) {
	if b.Stage == StageConstructing {
		ctx.Health().Health *= b.StartHealth
	} else {
		b.Built = b.BuildTime
	}
}

// HandleDie lights the fuse.
func (b *Buildable) HandleDie(ctx BuildableContext, m *Die) {
	b.Stage, b.Marked = StageDying, false
	if m.Deconstructed {
		ctx.Body().Solid = false
		return
	}
	var fuse ecs.Duration
	if health := ctx.Health(); b.Progress() == 1 && !(b.Volatile && health.Health <= -health.MaxHealth) {
		fuse = b.MinFuse + ecs.Duration(ctx.World.Rand().Int64N(int64(max(b.MaxFuse-b.MinFuse, 0))+1))
	}
	BuildableExplode.Once(ctx.World, ctx.Entity, fuse)
}

// ThinkExplode blasts what is near, and leaves a wreck.
func (b *Buildable) ThinkExplode(ctx BuildableContext, _ ecs.Duration) {
	w, self, t := ctx.World, ctx.Entity, ctx.Transform()
	b.Stage, ctx.Body().Solid = StageWrecked, false
	if b.Progress() == 1 || b.Volatile {
		blast, at := Strike{b.Blast, self, w.KindOf(self)}, ctx.Body().Bounds(t).Center()
		EmitBurst(w, self, Burst{Via: blast.Via, At: at, Normal: t.Up})
		blast.Splash(w, at, self)
	}
	SendExplode(w, self)
	BuildableVanish.Once(w, self, b.WreckTime)
}

// ThinkVanish despawns the wreck.
func (b *Buildable) ThinkVanish(ctx BuildableContext, _ ecs.Duration) { ctx.World.Despawn(ctx.Entity) }

// HandleDamage warns the team of each new threshold, and repeats itself only after a while.
func (m *MainBuildable) HandleDamage(ctx MainBuildableContext, _ *Damage) {
	var level int32
	for _, share := range m.WarnBelow.Items() {
		if ctx.Health().Share() < share {
			level++
		}
	}
	if level > 0 && ctx.Buildable().Stage == StageStanding && (level > m.WarnedLevel || ctx.Now().Sub(m.WarnedAt) >= m.WarnEvery) {
		m.WarnedLevel, m.WarnedAt = level, ctx.Now()
		EmitMainWarning(ctx.World, ctx.Entity, MainWarning{Level: uint8(level)})
	}
}
