// Package arena is a small shooter, for the tests of the stock components and systems.
package arena

import "github.com/chitin-ecs/chitin/components"

//go:generate go tool chitin gen

// HandleFire counts.
func (l *Log) HandleFire(LogContext, *components.Fire) { l.Shots++ }

// HandleStruck adds up.
func (l *Log) HandleStruck(_ LogContext, m *components.Struck) { l.Dealt += m.Dealt }

// HandleDie counts.
func (l *Log) HandleDie(LogContext, *components.Die) { l.Deaths++ }

// HandleFinishConstruction counts.
func (l *Log) HandleFinishConstruction(LogContext, *components.FinishConstruction) { l.Finished++ }

// HandlePowerUp counts.
func (l *Log) HandlePowerUp(LogContext, *components.PowerUp) { l.PowerChanges++ }

// HandlePowerDown counts.
func (l *Log) HandlePowerDown(LogContext, *components.PowerDown) { l.PowerChanges++ }

// HandleExplode counts.
func (l *Log) HandleExplode(LogContext, *components.Explode) { l.Explosions++ }

// HandleBlocked notes for how long.
func (l *Log) HandleBlocked(_ LogContext, m *components.Blocked) { l.Blocked = m.Lasted }

// HandleTouch notes what.
func (l *Log) HandleTouch(_ LogContext, m *components.Touch) { l.Touched = m.Other }

// HandleTriggered notes which.
func (l *Log) HandleTriggered(_ LogContext, m *components.Triggered) { l.Triggered = m.Index }

// HandleRateTarget refuses one target.
func (v *Veto) HandleRateTarget(_ VetoContext, m *components.RateTarget) {
	m.Refuse = m.Target == v.Shunned
}

// HandleAim holds fire.
func (v *Veto) HandleAim(_ VetoContext, m *components.Aim) { m.Hold = v.Hold }

// HandleSteer holds a course along +x.
func (v *Veto) HandleSteer(_ VetoContext, m *components.Steer) {
	if v.Hold {
		m.Direction = components.Direction(0, 0)
	}
}
