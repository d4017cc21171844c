package main

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
)

//go:generate go tool chitin gen

// The tiles.
const (
	grass = iota
	rock
	river
)

const reach = 2

var tiles = tilemap.Config{Absent: rock, Contents: map[uint8]level.Contents{rock: level.Solid, river: level.Water}}

// predicted has the commands that run on both sides.
var predicted = []netsync.CommandFunc{netsync.Predict(dig), netsync.Predict(take)}

var errTooFar = errors.New("that is out of reach")

func inReach(w *ecs.World, player ecs.Entity, of mgl32.Vec3) bool {
	t := ecs.Get[components.Transform](w, player)
	return t != nil && detmath.Distance(t.Position, of) <= reach
}

func dig(s *netsync.Step, c Dig) error {
	ground := tilemap.Of(s.World)
	cell := image.Pt(int(c.X), int(c.Y))
	if !inReach(s.World, s.Entity, ground.Center(cell)) {
		return errTooFar
	}
	if ground.At(cell) != rock || !ground.Set(cell, grass) {
		return errors.New("there is nothing to dig")
	}
	return nil
}

func take(s *netsync.Step, c Take) error {
	store, bag := ecs.Get[Store](s.World, c.Chest), ecs.Get[Bag](s.World, s.Entity)
	if store == nil || bag == nil || store.Wood == 0 || !s.Predicting && !s.Peer.Subscribes(c.Chest) {
		return errors.New("there is nothing to take")
	}
	store.Wood--
	bag.Wood++
	return nil
}

// open shows a player what is in a chest, and tells the party.
func open(from *netsync.Peer, c Open) (OpenReply, error) {
	w := from.Server().World()
	store := ecs.Get[Store](w, c.Chest)
	if store == nil || !inReach(w, from.Avatar(), ecs.Get[components.Transform](w, c.Chest).Position) {
		return OpenReply{}, errTooFar
	}
	from.Subscribe(c.Chest)
	netsync.EmitTo(from.Server().Group("party"), from.Avatar(), Found{Wood: store.Wood})
	return OpenReply{}, nil
}

// craft puts a torch in a player's hand. A moth comes with it.
func craft(from *netsync.Peer, _ Craft) (CraftReply, error) {
	w := from.Server().World()
	bag := ecs.Get[Bag](w, from.Avatar())
	if bag == nil || bag.Wood == 0 {
		return CraftReply{}, errors.New("a torch takes wood")
	}
	bag.Wood--
	torch, err := w.Spawn(KindTorch, components.AttachmentValues{To: ecs.Some(from.Avatar())}.Apply)
	if err == nil {
		_, err = w.Spawn(KindMoth, OrbitValues{Around: ecs.Some(torch)}.Apply)
	}
	return CraftReply{Torch: torch}, err
}

// Derive runs on the server's ticks, and in each frame that a client draws.
func (o *Orbit) Derive(d *ecs.Derivation) {
	if centre := ecs.Derived[components.Transform](d, o.Around); centre != nil {
		turned := float32(int64(d.Milliseconds)%1000) * 360 / 1000
		ecs.Derived[components.Transform](d, d.Entity).Position = centre.Position.Add(components.Direction(turned, 0))
	}
}
