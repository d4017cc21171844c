package interest

import (
	"testing"

	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func BenchmarkAnEventAmongAThousandViewers(b *testing.B) {
	f := newFixture(b, nil)
	for i := range 1000 {
		f.viewer(0, 0).Avatar = f.spawn(game.KindPlayer, float32(i*radius/2), 0)
	}
	f.frame()
	for b.Loop() {
		game.EmitFired(f.world, f.viewers[0].Avatar, game.Fired{})
		f.store.EndFrame(0)
		for _, v := range f.viewers[:4] {
			v.Events = v.Events[:0]
		}
	}
}
