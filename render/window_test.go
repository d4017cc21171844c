//go:build cgo

package render_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

// This keeps the example on the main thread, as macOS needs.
func init() { runtime.LockOSThread() }

func TestDrawCallsDoNotGrowWithCopies(t *testing.T) {
	r := newRig(t, render.Config{Quality: render.Low})
	with := func(copies int) render.Stats {
		r.shoot(downHall, func(s *scene.Scene) {
			for i := range copies {
				o := scene.Object{Model: r.models.Get("Arm"), Position: vec{8, 3 + float32(i%20)/10, 0.1 + float32(i)/400}, Shadow: true}
				o.Pose.Set("yaw", float32(i))
				s.Add(o)
			}
		})
		return r.window.Stats()
	}
	one, many := with(1), with(1000)
	if many.DrawCalls != one.DrawCalls || many.Triangles < one.Triangles+999*12 {
		t.Errorf("one copy takes %+v, and a thousand take %+v", one, many)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	r := newRig(t, render.Config{})
	system, c := particle.NewSystem(nil), canvas.New()
	frame := func() {
		r.window.Poll()
		r.window.SetRelativeMouse(false)
		r.scene.Begin(downHall, 1)
		system.Step(0.25)
		system.Burst(r.effects.Get("puff"), particle.Source{Position: ahead})
		r.scene.AddParticles(system)
		r.scene.Add(scene.Object{Model: r.models.Get("Arm"), Position: vec{6, 4, 0.2}, Shadow: true})
		r.scene.AddLight(scene.Light{Position: ahead, Radius: 2, Color: vec{1, 1, 1}})
		r.scene.AddBeam(scene.Beam{From: ahead, To: vec{9, 2, 1}, Width: 0.1, Jitter: 0.2, Color: red})
		c.Begin(r.window.Size())
		c.Text(10, 10, "100", canvas.Style{Shadow: true})
		if err := r.window.Draw(r.scene, c); err != nil {
			t.Fatal(err)
		}
	}
	qualities := []render.Quality{render.Low, render.Medium, render.High, render.Low}
	if testing.Short() {
		qualities = qualities[:1]
	}
	for _, quality := range qualities {
		r.window.SetQuality(quality)
		for range 5 {
			frame()
		}
		if n := testing.AllocsPerRun(5, frame); n != 0 {
			t.Errorf("a frame at quality %d allocates %v times", quality, n)
		}
	}
}

func TestShaderCache(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "shaders")
	run := func() (render.Stats, []uint8) {
		window, c := open(t, render.Config{ShaderCache: folder}), canvas.New()
		defer window.Close()
		c.Text(0, 0, "cached", canvas.Style{Size: 200})
		shot := capture(t, window, c, width, height)
		return window.Stats(), shot.Pix
	}
	first, want := run()
	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	if len(files) == 0 && os.Getenv("MESA_SHADER_CACHE_DISABLE") != "" {
		t.Skip("without its own cache, Mesa gives no binaries")
	}
	if first.ShadersCompiled != 1 || first.ShadersCached != 0 || len(files) != 1 {
		t.Fatalf("the first run gives %+v and keeps %v", first, files)
	}
	if second, got := run(); second.ShadersCompiled != 0 || second.ShadersCached != 1 || !bytes.Equal(got, want) {
		t.Errorf("the second run gives %+v, or another picture", second)
	}
	if err := os.Truncate(files[0], 100); err != nil {
		t.Fatal(err)
	}
	if third, got := run(); third.ShadersCompiled != 1 || !bytes.Equal(got, want) {
		t.Errorf("with a damaged cache a run gives %+v, or another picture", third)
	}
}

func TestSizes(t *testing.T) {
	r := newRig(t, render.Config{Quality: render.Low})
	r.window.Resize(200, 120)
	if w, h := r.window.Size(); w != 200 || h != 120 {
		t.Errorf("the window is %d by %d after a resize", w, h)
	}
	r.scene.Begin(downHall, 0)
	r.scene.Add(scene.Object{Model: r.models.Get("Cube"), Position: ahead, Tint: red})
	// The tall ones are drawn smaller, and enlarged.
	for _, size := range [][2]int{{1, 1}, {301, 7}, {1, 1001}, {40, 700}} {
		shot, err := r.window.Capture(r.scene, nil, size[0], size[1])
		if err != nil {
			t.Fatal(err)
		}
		if c := shot.NRGBAAt(size[0]/2, size[1]/2); c.R < 2*c.G+30 {
			t.Errorf("at %v the middle is %v", size, c)
		}
	}
	for _, side := range []int{0, -1, 1 << 20} {
		if _, err := r.window.Capture(nil, nil, side, 10); err == nil || !strings.Contains(err.Error(), "each side") {
			t.Errorf("capturing %d pixels gives %v", side, err)
		}
	}
}

func TestNoDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems always have a desktop")
	}
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"} {
		t.Setenv(name, "")
		if err := os.Unsetenv(name); err != nil {
			t.Fatal(err)
		}
	}
	window, err := render.Open(render.Config{})
	if err == nil {
		window.Close()
		t.Skip("SDL can draw on this machine's console")
	}
	if !errors.Is(err, render.ErrNoDisplay) {
		t.Errorf("got %v", err)
	}
}
