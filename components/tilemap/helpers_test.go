package tilemap_test

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/components/tilemap/internal/cave"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

type vec = mgl32.Vec3

// The tiles, and how a picture spells them.
const (
	air = iota
	rock
	water
	lava
	legend = ".#~!"
)

var config = tilemap.Config{Absent: rock, Contents: map[uint8]level.Contents{rock: level.Solid, water: level.Water, lava: level.Lava}}

type scene struct {
	*testing.T
	*tilemap.Map
	w *ecs.World
	// marks has the cell of each letter in the picture.
	marks map[rune]image.Point
	// input is for the player, whom a puppet runs.
	player ecs.Entity
	input  components.Input
}

// newScene makes a world from a picture, whose last line is row 0.
func newScene(t *testing.T, plane components.Plane, picture string, options ...ecs.Option) *scene {
	t.Helper()
	s := &scene{T: t, w: ecs.NewWorld(cave.Schema, options...), marks: map[rune]image.Point{}}
	ecs.Resource[components.Physics](s.w).Plane = plane
	s.Map = must(tilemap.New(s.w, config))
	s.check(systems.Add(s.w, nil))
	rows := strings.Fields(picture)
	for i, row := range rows {
		for x, char := range row {
			cell := image.Pt(x, len(rows)-1-i)
			s.marks[char] = cell
			s.check(s.Fill(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}, uint8(max(strings.IndexRune(legend, char), air))))
		}
	}
	puppet := netsync.NewPuppet(s.w, systems.Steps()...)
	s.w.AddSystem("player", func(tick ecs.Tick) {
		netsync.SetInput(puppet, s.input)
		puppet.Run(tick, s.player)
	})
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *scene) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) spawn(kind ecs.Kind, mark rune) ecs.Entity {
	return must(s.w.Spawn(kind, components.At(s.Center(s.marks[mark]))))
}

func (s *scene) play(input components.Input, d ecs.Duration) {
	s.input = input
	for end := s.w.Now().Add(d); s.w.Now() < end; {
		s.w.Step()
	}
}

func (s *scene) position(e ecs.Entity) vec { return ecs.Get[components.Transform](s.w, e).Position }

func (s *scene) near(what string, got, want vec, tolerance float32) {
	s.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		s.Errorf("%s is %v, want %v", what, got, want)
	}
}

func equal[T comparable](s *scene, what string, got, want T) {
	s.Helper()
	if got != want {
		s.Errorf("%s is %v, want %v", what, got, want)
	}
}
