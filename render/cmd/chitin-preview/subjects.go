//go:build cgo

package main

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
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
