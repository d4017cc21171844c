//go:build cgo

package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/scene"
)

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

// modelWarnings names what the sheet will not show of its files and its options.
func modelWarnings(models []*model.Model, o *options) (warnings []string) {
	var channels, clips []string
	for _, m := range models {
		warnings = append(warnings, m.Warnings()...)
		channels = append(channels, m.Channels()...)
		clips = append(clips, m.Clips()...)
	}
	for _, name := range o.channels {
		if !slices.Contains(channels, name) {
			warnings = append(warnings, fmt.Sprintf("no model here has the channel %s%v", yamldoc.Quote(name), yamldoc.Hint(name, channels)))
		}
	}
	if o.pose.Clip != "" && clips == nil {
		warnings = append(warnings, "-clip is ignored, as only a glTF file has named animations")
	}
	return warnings
}

func modelSheet(o *options, messages io.Writer) (sheet, error) {
	models, err := readModels(o)
	if err != nil {
		return sheet{}, err
	}
	for _, warning := range modelWarnings(models, o) {
		_, _ = fmt.Fprintln(messages, warning)
	}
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
	return result, nil
}
