package main

import (
	"runtime"
	"sync"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/chitin-ecs/chitin/ecs"
)

// side is one library's half of a case.
type side struct {
	pass  func()           // does the work once for every entity
	state func() []float32 // all that the work affects
}

// workload builds both halves of a case.
type workload struct {
	name  string
	build func(entities int) (chitin, peer side)
}

var workloads = []workload{
	{"iterate", iterate},
	{"fragmented", fragmented},
	{"parallel", parallel},
	{"parallel_by_hand", parallelByHand},
	{"random", random},
	{"random_get", randomGet},
	{"churn", churn},
	{"churn_batch", churnBatch},
	{"churn_immediate", churnImmediate},
	{"message", message},
}

func iterate(entities int) (chitin, peer side) { return moveAll(newMovers(entities)) }

func fragmented(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	addToSome[Mass](c, a, 0)
	addToSome[Drag](c, a, 1)
	addToSome[Spin](c, a, 2)
	addToSome[Heat](c, a, 3)
	addToSome[Glow](c, a, 4)
	return moveAll(c, a)
}

func moveAll(c *chitinMovers, a *arkMovers) (chitin, peer side) {
	chitin = side{ticking(c.world, c.moveAll), c.state}
	return chitin, side{func() { a.visit(move) }, a.state}
}

func (c *chitinMovers) moveAll() {
	for table := range c.query.Tables() {
		move(table.Position, table.Velocity)
	}
}

func (a *arkMovers) visit(kernel func([]Position, []Velocity)) {
	query := a.filter.Query()
	for query.NextTable() {
		kernel(query.GetColumns())
	}
}

// parallel runs on one thread in Ark, which leaves dividing a query to its user.
func parallel(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	return orbitInParallel(c), side{func() { a.visit(orbit) }, a.state}
}

// parallelByHand gives each processor an equal part of each of Ark's tables.
func parallelByHand(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	workers := runtime.GOMAXPROCS(0)
	divide := func(positions []Position, velocities []Velocity) {
		var group sync.WaitGroup
		for i := 1; i < workers; i++ {
			from, to := len(positions)*i/workers, len(positions)*(i+1)/workers
			group.Go(func() { orbit(positions[from:to], velocities[from:to]) })
		}
		orbit(positions[:len(positions)/workers], velocities)
		group.Wait()
	}
	return orbitInParallel(c), side{func() { a.visit(divide) }, a.state}
}

func orbitInParallel(c *chitinMovers) side {
	visit := func(table moving) { orbit(table.Position, table.Velocity) }
	return side{ticking(c.world, func() { c.query.Parallel(visit) }), c.state}
}

func random(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	positions, order := ecs.NewAccess[Position](c.world), shuffled(c.entities)
	return side{ticking(c.world, func() { nudge(positions, order) }), c.state}, randomInArk(a)
}

// randomGet does without an Access, as a handler does.
func randomGet(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	order := shuffled(c.entities)
	return side{ticking(c.world, func() { nudgeWithGet(c.world, order) }), c.state}, randomInArk(a)
}

func randomInArk(a *arkMovers) side {
	positions, order := ark.NewMap[Position](a.world), shuffled(a.entities)
	return side{func() { nudgeInArk(positions, order) }, a.state}
}

func nudge(positions ecs.Access[Position], order []ecs.Entity) {
	for _, e := range order {
		positions.Get(e).At[1]++
	}
}

func nudgeWithGet(w *ecs.World, order []ecs.Entity) {
	for _, e := range order {
		ecs.Get[Position](w, e).At[1]++
	}
}

func nudgeInArk(positions *ark.Map[Position], order []ark.Entity) {
	for _, e := range order {
		positions.Get(e).At[1]++
	}
}

// replacing returns a pass that replaces every entity with one that has other values.
func replacing(despawn func(), spawn func(first int)) (pass func()) {
	passes := 0
	return func() {
		passes++
		despawn()
		spawn(passes)
	}
}

func churn(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	return side{ticking(c.world, replacing(c.despawn, c.spawn)), c.state}, side{replacing(a.despawn, a.spawn), a.state}
}

// churnBatch clears and fills the whole table with one call each.
func churnBatch(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	chitin = side{ticking(c.world, replacing(c.despawnAll, c.spawnMany)), c.state}
	return chitin, side{replacing(a.despawnAll, a.spawnMany), a.state}
}

// churnImmediate runs outside any system, so that each change takes effect at once.
func churnImmediate(entities int) (chitin, peer side) {
	c, a := newMovers(entities)
	return side{replacing(c.despawn, c.spawn), c.state}, side{replacing(a.despawn, a.spawn), a.state}
}

func message(entities int) (chitin, peer side) {
	w, arkWorld := ecs.NewWorld(Schema), ark.NewWorld()
	soldiers := ark.NewMap3[Armour, Shield, Health](arkWorld)
	targets, arkTargets := make([]ecs.Entity, entities), make([]ark.Entity, entities)
	for i := range entities {
		var err error
		targets[i], err = SpawnSoldier(w, SoldierArgs{})
		must(err)
		arkTargets[i] = soldiers.NewEntity(ecs.OfKind[Armour](w, KindSoldier), ecs.OfKind[Shield](w, KindSoldier), &Health{})
	}
	targets, arkTargets = shuffled(targets), shuffled(arkTargets)

	chitin.pass = ticking(w, func() { damage(w, targets) })
	chitin.state = func() (values []float32) {
		for _, e := range targets {
			values = appendSoldier(values, ecs.Get[Shield](w, e), ecs.Get[Health](w, e))
		}
		return values
	}
	peer.pass = func() { damageInArk(soldiers, arkTargets) }
	peer.state = func() (values []float32) {
		for _, e := range arkTargets {
			_, shield, health := soldiers.Get(e)
			values = appendSoldier(values, shield, health)
		}
		return values
	}
	return chitin, peer
}

func damage(w *ecs.World, targets []ecs.Entity) {
	for i, e := range targets {
		SendDamage(w, e, &Damage{Amount: float32(20 + i&15)})
	}
}

// damageInArk calls the handlers by name, so the compiler inlines all three.
func damageInArk(soldiers *ark.Map3[Armour, Shield, Health], targets []ark.Entity) {
	for i, e := range targets {
		m := Damage{Amount: float32(20 + i&15)}
		armour, shield, health := soldiers.Get(e)
		armour.HandleDamage(ArmourContext{}, &m)
		shield.HandleDamage(ShieldContext{}, &m)
		health.HandleDamage(HealthContext{}, &m)
	}
}

func appendSoldier(values []float32, s *Shield, h *Health) []float32 {
	return append(values, s.Charge, h.Lost, float32(h.Hits))
}
