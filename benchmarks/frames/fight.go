//go:build cgo

package main

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

// view is a player's place, and the kinds that stand in a fan before it.
type view struct {
	name             string
	eye              mgl32.Vec3
	yaw              float32
	buildings, crowd string
	creeps           bool
}

var views = []view{
	{name: "corridor", eye: mgl32.Vec3{-1300, 64, 50}, crowd: "Dretch Dretch Soldier"},
	{name: "cargo", eye: mgl32.Vec3{-600, -300, 50}, yaw: 10, buildings: "Drill MachineGun", crowd: "Tyrant Dragoon Marauder Dretch Dretch Mantis Soldier LightArmour Battlesuit"},
	{
		name: "reactor", eye: mgl32.Vec3{-2130, -60, 50}, yaw: 175, crowd: "Tyrant Dragoon Marauder Dretch Soldier LightArmour MediumArmour Battlesuit",
		buildings: "Reactor Telenode Telenode Armoury Medipad Drill RocketPod" + strings.Repeat(" MachineGun", 8),
	},
	{
		name: "nest", eye: mgl32.Vec3{2100, -130, 50}, yaw: 5, creeps: true, crowd: "Tyrant Granger Mantis Dretch Dretch LightArmour MediumArmour Battlesuit",
		buildings: "Overmind Egg Egg Egg Leech Booster Hive Trapper Spiker Barricade" + strings.Repeat(" AcidTube", 5),
	},
}

const frameTime = 1.0 / 30

var up = mgl32.Vec3{0, 0, 1}

type fight struct {
	view
	art       *assets.Art
	level     *level.Level
	scene     *scene.Scene
	canvas    *canvas.Canvas
	particles *particle.System
	objects   []scene.Object
	looks     []*assets.Look
	standing  int // the first objects are buildings
	frame     int
}

func heading(degrees float32) mgl32.Vec3 {
	return mgl32.SphericalToCartesian(1, math.Pi/2, mgl32.DegToRad(degrees))
}

func newFight(v view, art *assets.Art, l *level.Level, stage *scene.Stage) *fight {
	f := &fight{view: v, art: art, level: l, scene: scene.New(stage), canvas: canvas.New(), particles: particle.NewSystem(l)}
	f.scene.Look.Fog, f.scene.Look.FogDistance = mgl32.Vec3{0.08, 0.1, 0.13}, 3000
	f.standing = len(strings.Fields(v.buildings))
	random := rand.New(rand.NewPCG(1, 1))
	for _, kind := range strings.Fields(v.buildings + " " + v.crowd) {
		look := art.Look(kind)
		reach := l.Ray(v.eye, v.eye.Add(heading(v.yaw+80*random.Float32()-40).Mul(180+480*random.Float32())), level.Solid).Position
		at := reach.Add(v.eye.Sub(reach).Mul(0.1))
		floor := l.Ray(at, at.Sub(up.Mul(200)), level.Solid).Position
		f.looks = append(f.looks, look)
		f.objects = append(f.objects, scene.Object{
			Model: look.Model, Position: floor.Sub(up.Mul(look.Model.Bounds().Min[2])), Shadow: true,
			Rotation: mgl32.QuatRotate(mgl32.DegToRad(v.yaw+120+120*random.Float32()), up),
		})
	}
	return f
}

// fill makes the next frame. The player fires ten shots a second, and a grenade bursts every two.
func (f *fight) fill(width, height int) {
	f.frame++
	seconds := float64(f.frame) * frameTime
	forward := heading(f.yaw + 10*float32(math.Sin(seconds)))
	f.scene.Begin(scene.Camera{Position: f.eye, Forward: forward}, seconds)
	f.particles.Step(frameTime)
	for i, o := range f.objects {
		o.Pose.Time, o.Pose.Walk, o.Pose.Stride = seconds+float64(i), float32(seconds), 1
		f.scene.Add(o)
		if look := f.looks[i]; i < f.standing {
			core, _, _ := f.scene.Locate(o, assets.PartCore)
			f.scene.AddLight(scene.Light{Position: core, Color: look.Light.Color, Radius: look.Light.Radius})
			f.particles.Stream(look.Idle.Effect, particle.Source{Position: core}, core)
			if f.creeps {
				f.scene.AddDecal(scene.Decal{Position: o.Position, Radius: 160, Pattern: scene.Creep, Color: mgl32.Vec4{0.42, 0.5, 0.2, 1}, Glow: 0.5})
			}
		}
	}
	rifle := f.art.Look("Rifle")
	weapon := scene.Object{Model: rifle.View, FirstPerson: true}
	f.scene.Add(weapon)
	if f.frame%3 == 0 {
		muzzle, _, _ := f.scene.Locate(weapon, assets.PartMuzzle)
		hit := f.level.Ray(f.eye, f.eye.Add(forward.Mul(4000)), level.Solid)
		f.particles.Burst(rifle.Fire.Effect, particle.Source{Position: muzzle, Direction: forward})
		f.particles.Stream(rifle.Tracer.Effect, particle.Source{Position: hit.Position}, muzzle)
		f.particles.Burst(rifle.Impact.Effect, particle.Source{Position: hit.Position, Direction: hit.Normal})
	}
	if f.frame%60 == 40 {
		f.particles.Burst(f.art.Look("ThrownGrenade").Impact.Effect, particle.Source{Position: f.objects[len(f.objects)-1].Position})
	}
	f.scene.AddParticles(f.particles)
	f.drawHUD(width, height)
}

func (f *fight) drawHUD(width, height int) {
	c, shade := f.canvas, mgl32.Vec4{0, 0, 0, 0.5}
	c.Begin(width, height)
	size := c.Size()
	for _, x := range []float32{20, size[0] - 260} {
		c.Fill(canvas.Rect{X: x, Y: size[1] - 100, W: 240, H: 80}, shade)
		c.Text(x+20, size[1]-90, "100", canvas.Style{Font: canvas.Bold, Size: 48})
	}
	c.Disc(mgl32.Vec2{100, 100}, 80, shade)
	c.Arc(size.Mul(0.5), 10, 0, 360, 2, canvas.RGB(0xffffff))
	c.Text(size[0]-20, 20, "Ash shot Thorn\nThorn bit Ash\nAn egg was destroyed", canvas.Style{Align: canvas.Right, Shadow: true})
}
