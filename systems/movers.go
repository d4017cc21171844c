package systems

import (
	"math"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

type trajectoryColumns struct {
	Entity     []ecs.Entity
	Transform  []components.Transform
	Trajectory []components.Trajectory
	Pusher     ecs.Optional[components.Pusher]
}

// movers runs trajectories. Every start and stop is dated to the tick that tells clients of it, so that they draw no jump.
type movers struct {
	world        *ecs.World
	space        *components.Space
	trajectories *ecs.Query[trajectoryColumns]
	doors        doors
	push         push
	started      bool
}

func newMovers(w *ecs.World, space *components.Space) *movers {
	return &movers{
		world: w, space: space, trajectories: ecs.NewQuery[trajectoryColumns](w),
		doors: newDoors(w, space), push: push{world: w, space: space},
	}
}

func (m *movers) run(tick ecs.Tick) {
	if !m.started { // a save from before the level had movers may have been loaded since Add
		m.started = true
		spawnMovers(m.world, m.space)
	}
	for table := range m.trajectories.Tables() {
		for i := range table.Pusher {
			m.advance(table.Entity[i], &table.Trajectory[i], &table.Pusher[i], tick)
		}
	}
	m.world.Derive()
	m.doors.run(tick)
	for table := range m.trajectories.Tables() {
		for i, e := range table.Entity {
			m.steer(e, &table.Trajectory[i], tick)
		}
	}
}

// advance pushes what is in the way over the tick, and stops where something cannot be.
func (m *movers) advance(e ecs.Entity, trajectory *components.Trajectory, pusher *components.Pusher, tick ecs.Tick) {
	if trajectory.Going == 0 {
		return
	}
	reached, blocker := m.push.plan(e, trajectory, float64(tick.Now.Add(-tick.Elapsed)), float64(tick.Now))
	m.push.apply()
	if blocker == ecs.None {
		return
	}
	// It stops at a whole millisecond, short of where the bodies were pushed to.
	direction := trajectory.Going
	trajectory.Progress = int64(trajectory.ProgressAt(math.Floor(reached)))
	trajectory.Going = 0
	trajectory.Since = tick.Now
	m.block(e, pusher, direction, blocker, tick)
}

// steer has a trajectory go in its Direction from now on, unless that way is blocked.
func (m *movers) steer(e ecs.Entity, trajectory *components.Trajectory, tick ecs.Tick) {
	now := float64(tick.Now)
	direction := min(max(trajectory.Direction, -1), 1)
	pusher := ecs.Get[components.Pusher](m.world, e)
	if pusher != nil && direction == 0 {
		pusher.BlockedFor = 0
	}
	if direction == trajectory.Going {
		return
	}
	next := *trajectory
	next.Progress = int64(trajectory.ProgressAt(now))
	next.Going = direction
	next.Since = tick.Now
	if pusher == nil || direction == 0 {
		*trajectory = next
		return
	}
	reached, blocker := m.push.plan(e, &next, now, now+float64(tick.Elapsed))
	switch {
	case blocker == ecs.None || reached > now && pusher.BlockedFor == 0:
		pusher.BlockedFor = 0
		*trajectory = next
	case trajectory.Going != 0:
		next.Going = 0
		*trajectory = next
	case trajectory.Since != tick.Now: // or it has just been blocked
		m.block(e, pusher, direction, blocker, tick)
	}
}

func (m *movers) block(e ecs.Entity, pusher *components.Pusher, direction int8, blocker ecs.Entity, tick ecs.Tick) {
	const turning = 100 * ecs.Millisecond // that turning back counts as, at any tick rate
	w := m.world
	pusher.BlockedFor += tick.Elapsed
	amount := pusher.Damage * tick.Seconds()
	if door := ecs.Get[components.Door](w, e); door != nil && pusher.Blocking == components.BlockingTurnBack {
		amount = pusher.Damage * turning.Seconds()
		m.doors.turnBack(e, door, direction)
	}
	if health := ecs.Get[components.Health](w, blocker); health != nil && pusher.Blocking == components.BlockingCrush {
		amount = max(amount, health.Health)
	}
	components.SendBlocked(w, e, &components.Blocked{By: blocker, Lasted: pusher.BlockedFor})
	if amount > 0 {
		harm := components.HarmPure | components.HarmUnprotected
		components.SendDamage(w, blocker, &components.Damage{Amount: amount, Source: e, Via: w.KindOf(e), Harm: harm})
	}
}
