package systems_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

func TestPlaceSpreadsAPartyOnThisSideOfAWall(t *testing.T) {
	s := newScene(t, 10, "rooms: [{min: [-20, -400, 0], max: [400, 400, 200]}, {min: [-400, -400, 0], max: [-22, 400, 200]}]\n")
	spot := vec{0, 0, 30}
	var party []ecs.Entity
	for i := range 6 {
		e := s.spawn(arena.KindHuman, vec{300, float32(i) * 50, 30})
		get[components.Transform](s, e).Velocity = vec{100, 0, 0}
		get[components.Body](s, e).Solid = i%2 == 0
		equal(s, "found room", systems.Place(s.w, e, spot), true)
		equal(s, "velocity", s.velocity(e), vec{})
		equal(s, "on this side", s.position(e).X() > -20 && s.position(e).X() < 120, true)
		for _, other := range party {
			equal(s, "apart", s.position(e).Sub(s.position(other)).Len() > 30, true)
		}
		party = append(party, e)
	}
	equal(s, "the first", s.position(party[0]), spot)
}

func TestPlaceSpreadsCharactersThatAreLoadedInOneTick(t *testing.T) {
	s := newScene(t, 10, hall)
	data, err := save.MarshalEntity(s.w, s.spawn(arena.KindHuman, vec{500, 0, 30}))
	equal(s, "saving", err, nil)
	saved, err := save.ParseEntity(data)
	equal(s, "parsing", err, nil)
	places := map[vec]bool{}
	for range 3 {
		e, err := saved.Spawn(s.w)
		equal(s, "loading", err, nil)
		systems.Place(s.w, e, vec{0, 0, 30})
		places[s.position(e)] = true
	}
	equal(s, "different places", len(places), 3)
}

func TestPlaceSaysWhenThereIsNoRoom(t *testing.T) {
	s := newScene(t, 10, "rooms: [{min: [-20, -20, 0], max: [20, 20, 200]}]\n")
	spot := vec{0, 0, 30}
	s.spawn(arena.KindHuman, spot)
	late := s.spawn(arena.KindHuman, vec{0, 0, 130})
	equal(s, "found room", systems.Place(s.w, late, spot), false)
	equal(s, "position", s.position(late), spot)
	equal(s, "no entity", systems.Place(s.w, ecs.None, spot), false)
}
