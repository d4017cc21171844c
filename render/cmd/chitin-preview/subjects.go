//go:build cgo

package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

const studioFOV = 28

func studio() *scene.Scene {
	s := scene.New(nil)
	s.Look.Background = mgl32.Vec3{0.11, 0.12, 0.145}
	return s
}

func heading(yaw, pitch float32) mgl32.Vec3 {
	return mgl32.SphericalToCartesian(1, mgl32.DegToRad(90-pitch), mgl32.DegToRad(yaw))
}

// framing returns a camera that a ball fills the picture of.
func framing(center mgl32.Vec3, radius float32, from mgl32.Vec3) scene.Camera {
	distance := radius / float32(math.Sin(studioFOV*math.Pi/360))
	return scene.Camera{Position: center.Add(from.Mul(distance)), Forward: from.Mul(-1), FOV: studioFOV, Near: distance / 20}
}

// choose returns the things with some names, or all if there are no names.
func choose[T interface{ Name() string }](all []T, o *options) (chosen []T, err error) {
	var known []string
	for _, thing := range all {
		known = append(known, thing.Name())
	}
	for _, name := range o.names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("%s has no %s%v", o.file, yamldoc.Quote(name), yamldoc.Hint(name, known))
		}
		chosen = append(chosen, all[i])
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has only pieces, whose names start with an underscore", o.file)
	} else if chosen == nil {
		return all, nil
	}
	return chosen, nil
}

// matching returns the files that FILE stands for: itself, those that match it, or a folder's.
func (o *options) matching() (files fs.FS, pattern string) {
	if info, err := os.Stat(o.file); err == nil && info.IsDir() {
		return os.DirFS(o.file), "*.yaml"
	}
	return os.DirFS(filepath.Dir(o.file)), filepath.Base(o.file)
}

func readModels(o *options) ([]*model.Model, error) {
	if extension := strings.ToLower(filepath.Ext(o.file)); extension == ".gltf" || extension == ".glb" {
		m, err := model.ReadGLTF(o.matching())
		if err != nil {
			return nil, err
		}
		if o.pose.Clip != "" && !slices.Contains(m.Clips(), o.pose.Clip) {
			return nil, fmt.Errorf("%s has no animation %s%v", o.file, yamldoc.Quote(o.pose.Clip), yamldoc.Hint(o.pose.Clip, m.Clips()))
		}
		return []*model.Model{m}, nil
	}
	library, err := model.ReadFS(o.matching())
	if err != nil {
		return nil, err
	}
	return choose(library.All(), o)
}

func modelSheet(o *options, _ io.Writer) (sheet, error) {
	models, err := readModels(o)
	result, s := sheet{wide: o.firstPerson}, studio()
	if o.views > 1 {
		result.columns = o.views
	}
	for _, m := range models {
		size := m.Bounds().Size()
		for view := range o.views {
			note := fmt.Sprintf("%.3g × %.3g × %.3g\n%d triangles", size[0], size[1], size[2], m.Triangles())
			result.cells = append(result.cells, cell{m.Name(), note, func() *scene.Scene {
				object := scene.Object{
					Model: m, Pose: o.pose, FirstPerson: o.firstPerson,
					Burn: float32(o.burn), Dim: float32(o.dim), Unbuilt: float32(o.unbuilt), Edge: mgl32.Vec3{0.3, 0.6, 1},
				}
				if o.firstPerson {
					s.Begin(scene.Camera{Forward: mgl32.Vec3{-1, 0, 0}, Near: size.Len() / 100}, o.pose.Time)
				} else {
					// The model turns, so that each view is lit from the front.
					object.Rotation = mgl32.QuatRotate(mgl32.DegToRad(-float32(o.turn)-360*float32(view)/float32(o.views)), draw.Up)
					s.Begin(framing(object.Rotation.Rotate(m.Bounds().Center()), 0.52*size.Len(), heading(0, 18)), o.pose.Time)
				}
				s.Add(object)
				return s
			}})
		}
	}
	return result, err
}

// moments are when an effect is shown, in steps of a hundredth of a second.
var moments = []int{3, 10, 20, 40, 70, 120}

// play runs an effect for some steps. What streams moves as a missile would.
func play(e *particle.Effect, steps int, speed float32) *particle.System {
	const step = 0.01
	system := particle.NewSystem(nil)
	system.Burst(e, particle.Source{})
	for i := range steps {
		system.Step(step)
		at := mgl32.Vec3{0, speed * step * float32(i-steps/2), 0}
		system.Stream(e, particle.Source{Position: at}, at.Sub(mgl32.Vec3{0, speed * step, 0}))
	}
	return system
}

// reach returns the radius around the origin that holds most of an effect.
func reach(e *particle.Effect) float32 {
	var seen draw.Effects
	for _, steps := range moments {
		play(e, steps, 0).AddTo(&seen)
	}
	distances := []float32{1e-3}
	for _, sprite := range seen.Sprites {
		distances = append(distances, sprite.Position.Len()+2*sprite.Radius[0])
	}
	slices.Sort(distances)
	return distances[len(distances)*3/4]
}

func effectSheet(o *options, _ io.Writer) (sheet, error) {
	library, err := particle.ReadFS(o.matching())
	if err != nil {
		return sheet{}, err
	}
	effects, err := choose(library.All(), o)
	result, s := sheet{columns: len(moments)}, studio()
	for _, e := range effects {
		radius, speed := reach(e), float32(0)
		if spacing := e.Spacing(); spacing > 0 {
			radius = 4 * max(radius, spacing)
			speed = 1.5 * radius
		}
		for _, steps := range moments {
			note := fmt.Sprintf("%d ms, %.3g across", 10*steps, 2*radius)
			result.cells = append(result.cells, cell{e.Name(), note, func() *scene.Scene {
				s.Begin(framing(mgl32.Vec3{}, radius, heading(0, 18)), 0)
				s.AddParticles(play(e, steps, speed))
				return s
			}})
		}
	}
	return result, err
}

// readMap returns a level with its textures, from FILE's own folder or its packs.
func readMap(o *options) (*level.Level, *scene.Stage, error) {
	var l *level.Level
	var files fs.FS = os.DirFS(filepath.Dir(o.file))
	info, err := os.Stat(o.file)
	switch extension := strings.ToLower(filepath.Ext(o.file)); {
	case err != nil:
	case extension == ".bsp":
		l, err = bsp.Load(files, filepath.Base(o.file))
	case !info.IsDir() && extension != ".pk3" && extension != ".dpk":
		l, err = level.ReadFile(o.file)
	default:
		names := []string{filepath.Base(o.file)}
		if info.IsDir() {
			files = os.DirFS(o.file)
			if names, _ = yamldoc.Glob(files, "*.[pd][kp][3k]"); names == nil {
				return nil, nil, fmt.Errorf("%s has no packs, whose names end in .pk3 or .dpk", o.file)
			}
		}
		var packs *bsp.Packs
		if packs, err = bsp.OpenPacks(files, names...); err != nil {
			break
		}
		defer func() { _ = packs.Close() }()
		if len(o.names) != 1 {
			return nil, nil, fmt.Errorf("name one of the maps in %s: %s", o.file, strings.Join(bsp.Maps(packs), " "))
		}
		files = packs
		l, err = bsp.Load(packs, o.names[0])
	}
	if err != nil {
		return nil, nil, err
	}
	return l, scene.NewStage(l, files), nil
}

// lookouts returns views from some of a level's entities, each down its longest line of sight.
func lookouts(l *level.Level) (cameras [][]float32) {
	const most = 6
	far := l.Bounds().Size().Len()
	entities := slices.DeleteFunc(slices.Clone(l.Entities()), func(e level.Entity) bool {
		return e.Class == "light" || l.Cluster(e.Position) == level.NoCluster || e.Position == mgl32.Vec3{}
	})
	for i := range min(most, len(entities)) {
		at := entities[i*len(entities)/min(most, len(entities))].Position
		at = draw.Mix(at, l.Ray(at, at.Add(draw.Up.Mul(far/100)), level.Solid).Position, 0.5)
		var yaw, longest float32
		for turn := float32(15); turn < 360; turn += 30 {
			if free := l.Ray(at, at.Add(heading(turn, 0).Mul(far)), level.Solid).Fraction; free > longest {
				yaw, longest = turn, free
			}
		}
		cameras = append(cameras, []float32{at[0], at[1], at[2], yaw, 0})
	}
	return cameras
}

func mapSheet(o *options, messages io.Writer) (sheet, error) {
	l, stage, err := readMap(o)
	if err != nil {
		return sheet{}, err
	}
	for _, name := range stage.Missing() {
		_, _ = fmt.Fprintf(messages, "the texture %s is missing, and has a stand-in\n", yamldoc.Quote(name))
	}
	if o.cameras == nil {
		if o.cameras = lookouts(l); o.cameras == nil {
			return sheet{}, errors.New("the map has no entities to look from; give a -camera")
		}
	}
	result, s := sheet{wide: true, columns: 2}, scene.New(stage)
	for _, c := range o.cameras {
		result.cells = append(result.cells, cell{note: fmt.Sprintf("%.5g,%.5g,%.5g,%g,%g", c[0], c[1], c[2], c[3], c[4]), fill: func() *scene.Scene {
			s.Begin(scene.Camera{Position: mgl32.Vec3(c), Forward: heading(c[3], c[4])}, 0)
			return s
		}})
	}
	return result, nil
}
