//go:build cgo

// Command frames draws staged fights in Outpost's station, with its art, and
// times each frame. It needs no display. docs/render.md has the figures.
package main

import (
	"flag"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/scene"
)

func init() { runtime.LockOSThread() }

var qualities = map[string]render.Quality{"low": render.Low, "medium": render.Medium, "high": render.High}

// warmUp is the frames before the timing, in which shaders compile and particles spread.
const warmUp = 20

func main() {
	log.SetFlags(0)
	quality := flag.String("quality", "low", "low, medium or high")
	height := flag.Int("height", 360, "of the window, which is 16 by 9, in `pixels`")
	frames := flag.Int("frames", 90, "how many to time in each view")
	pictures := flag.String("pictures", "", "a `folder` to keep each view's last frame in")
	flag.Parse()
	if flag.NArg() != 0 || qualities[*quality] == 0 || *height < 9 || *frames < 1 {
		log.Fatal("usage: frames [--quality low|medium|high] [--height PIXELS] [--frames N] [--pictures FOLDER]")
	}
	if err := run(qualities[*quality], *height, *frames, *pictures); err != nil {
		log.Fatal(err)
	}
}

func run(quality render.Quality, height, frames int, pictures string) error {
	art, err := assets.Load()
	if err != nil {
		return err
	}
	station, err := maps.Load(maps.Builtin)
	if err != nil {
		return err
	}
	start := time.Now()
	stage := scene.NewStage(station.Level, nil)
	baking := time.Since(start)
	window, err := render.Open(render.Config{Offscreen: true, Quality: quality, Width: height * 16 / 9, Height: height})
	if err != nil {
		return err
	}
	defer window.Close()
	window.SetVSync(false)
	fmt.Printf("%s, %d cores. The station is textured and lit in %.2f s.\n", window.Stats().Driver, runtime.NumCPU(), baking.Seconds())
	fmt.Println("view      objects  particles  calls  triangles  frames/s  median ms  worst ms")
	for _, v := range views {
		f := newFight(v, art, station.Level, stage)
		var times []time.Duration
		var total time.Duration
		for i := range warmUp + frames {
			start := time.Now()
			f.fill(window.Size())
			if err := window.Draw(f.scene, f.canvas); err != nil {
				return err
			}
			if i >= warmUp {
				times = append(times, time.Since(start))
				total += times[len(times)-1]
			}
		}
		slices.Sort(times)
		stats := window.Stats()
		fmt.Printf("%-9s %7d %10d %6d %10d %9.1f %10.1f %9.1f\n", v.name, len(f.objects), f.particles.Len(), stats.DrawCalls, stats.Triangles,
			float64(frames)/total.Seconds(), 1000*times[frames/2].Seconds(), 1000*times[frames-1].Seconds())
		if pictures != "" {
			if err := keep(window, f, filepath.Join(pictures, v.name+".png")); err != nil {
				return err
			}
		}
	}
	return nil
}

func keep(window *render.Window, f *fight, path string) error {
	width, height := window.Size()
	picture, err := window.Capture(f.scene, f.canvas, width, height)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := png.Encode(file, picture); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}
