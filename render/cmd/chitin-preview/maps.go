//go:build cgo

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/scene"
)

// readMap returns a level with its textures, from FILE's own folder or its packs.
func readMap(o *options) (*level.Level, *scene.Stage, error) {
	var l *level.Level
	files := os.DirFS(filepath.Dir(o.file))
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
	for _, warning := range slices.Concat(l.Warnings(), stage.Warnings()) {
		_, _ = fmt.Fprintln(messages, warning)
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
