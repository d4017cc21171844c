package coding

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// walk is the versions of an entity that wanders on a plane, and what has learned from them.
type walk struct {
	delta    Delta
	versions [][]int64
	learner  *Learner
}

const walkSteps = 2000

func newWalk(newLearner func(*Tables) *Learner) *walk {
	p := layout.New(ecs.NewWorld(testgame.Schema))
	kind := p.KindIndex(testgame.KindCrate)
	shape := p.ShapeOf(kind, p.Toggle(kind, nil))
	lane := func(name string) int {
		return slices.IndexFunc(shape.Lanes, func(l layout.Lane) bool { return strings.HasSuffix(l.Name, name) })
	}
	position, velocity, yaw := lane("Body.position"), lane("Body.velocity"), lane("Body.yaw")
	w := &walk{delta: Delta{Shape: shape}, versions: [][]int64{shape.Defaults}, learner: newLearner(NewTables(p.Contexts))}
	w.delta.SetAge(10, 1, 1)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range walkSteps {
		values := slices.Clone(w.versions[i])
		values[yaw] += random.Int64N(161) - 80
		sin, cos := math.Sincos(float64(values[yaw]) * math.Pi / 720)
		for axis, speed := range []float64{800 * cos, 800 * sin} {
			values[velocity+axis] = int64(speed)
			values[position+axis] += int64(speed/10 + random.Float64())
		}
		w.versions = append(w.versions, values)
	}
	for i := range 4 * walkSteps {
		w.learner.SeeEntity(w.step(i))
		w.learner.Learn(MostHeld)
	}
	w.learner.Freeze()
	return w
}

func (w *walk) step(i int) (*Delta, []int64) {
	w.delta.Base = w.versions[i%walkSteps]
	return &w.delta, w.versions[i%walkSteps+1]
}

func BenchmarkWriteEntity(b *testing.B) {
	walk := newWalk(NewSharedLearner)
	var w bitio.Writer
	for i := 0; b.Loop(); i++ {
		if i%walkSteps == 0 {
			w.Reset()
		}
		d, values := walk.step(i)
		walk.learner.Tables().WriteEntity(&w, d, values)
	}
}

func BenchmarkReadEntity(b *testing.B) {
	walk := newWalk(NewSharedLearner)
	var w bitio.Writer
	for i := range walkSteps {
		d, values := walk.step(i)
		walk.learner.Tables().WriteEntity(&w, d, values)
	}
	data := w.Append(nil)
	var r bitio.Reader
	var values []int64
	for i := 0; b.Loop(); i++ {
		if i%walkSteps == 0 {
			r = bitio.NewReader(data)
		}
		d, _ := walk.step(i)
		values = walk.learner.Tables().ReadEntity(&r, d, values, 0)
	}
	b.ReportMetric(float64(w.Len())/walkSteps, "bits/op")
}

func BenchmarkLearn(b *testing.B) {
	walk := newWalk(NewPrivateLearner)
	for i := 0; b.Loop(); i++ {
		walk.learner.SeeEntity(walk.step(i))
		if i%100 == 0 {
			walk.learner.Learn(MostHeld)
		}
	}
}
