package systems_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

// otherArena rounds more coarsely, and replicates more.
const otherArena = `package: patch
components: {Glow: {state: {level: {type: int, replicate: all}}}}
amend:
  components:
    Transform: {position: {step: 0.5}, velocity: {step: 32}}
    Health: {regen: {replicate: all}}
  entities:
    Human: {components: {Glow: }}
    Torch: {components: {Glow: }}
`

func TestAClientOfAnotherVersionIsNotCorrected(t *testing.T) {
	path := filepath.Join(t.TempDir(), "schema.yaml")
	if err := os.WriteFile(path, []byte(otherArena), 0o600); err != nil {
		t.Fatal(err)
	}
	other, err := dynamic.Load(path, arena.Schema)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ server, client *ecs.Schema }{"older": {other, arena.Schema}, "newer": {arena.Schema, other}} {
		t.Run(name, func(t *testing.T) {
			s := &session{scene: &scene{T: t, w: ecs.NewWorld(c.server)}}
			if err := systems.Add(s.w, parse(t, hall)); err != nil {
				t.Fatal(err)
			}
			s.avatar = s.spawn(arena.KindHuman, vec{0, 0, 24}, components.ArsenalValues{Loadout: ecs.Some([]ecs.Kind{arena.KindBlaster})}.Apply)
			torch := s.spawn(arena.KindTorch, vec{}, components.AttachedTo(s.avatar, vec{-20, -10, 15}))
			steps := systems.Steps()
			onEnter := func(p *netsync.Peer) { p.SetAvatar(s.avatar) }
			s.Game = nettest.NewGame(t, s.w, systems.ServerConfig(s.w, netsync.ServerConfig{Steps: steps, OnEnter: onEnter}))
			s.player = s.ConnectWith(c.client, netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: slowLink})
			components.NewSpace(s.player.World(), components.SpaceOf(s.w).Level())
			s.Run(2 * time.Second)
			missiles := 0
			s.player.OnEnter(func(ecs.Entity) { missiles++ })

			for i := range 6 {
				s.hold(components.Input{Move: forward, Yaw: float32(i) * 70, Jump: i == 3, Fire: true}, 300*time.Millisecond)
				s.hold(components.Input{}, time.Second)
			}
			equal(s.scene, "corrections", s.player.Stats().Corrections, 0)
			equal(s.scene, "missiles shown", missiles, 6)
			equal(s.scene, "the torch is beside its holder", s.drawn(torch).Position.Sub(s.drawn(s.avatar).Position).Len() < 28, true)
			s.Run(10 * time.Second)
			s.Settle()
		})
	}
}
