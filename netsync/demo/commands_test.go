package demo_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/internal/cards"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestAClientsDemoHasNoCommandThatWasRefused(t *testing.T) {
	commands := []netsync.CommandFunc{netsync.Predict(func(s *netsync.Step, c cards.Play) error {
		if c.Card == 2 && !s.Predicting {
			return errors.New("not that one")
		}
		ecs.Resource[cards.Table](s.World).Pile.Append(c.Card)
		_, err := s.Spawn(cards.KindSeat)
		return err
	})}
	g := nettest.NewGame(t, ecs.NewWorld(cards.Schema), netsync.ServerConfig{Commands: commands})
	p := g.Join(netsync.ClientConfig{Commands: commands}, nettest.Conditions{RoundTrip: 3 * tick})
	p.OnRefused(func(*netsync.CommandError) {})
	var file bytes.Buffer
	recorder, err := demo.Record(&file, p.Client, nil)
	must(t, err)
	for card := range int32(3) {
		g.Run(time.Second)
		must(t, netsync.Send(p.Client, cards.Play{Card: card + 1}))
	}
	g.Run(time.Second)
	must(t, recorder.Close())

	v := view(t, file.Bytes(), cards.Schema)
	seats := ecs.NewQuery[struct{ Hand []cards.Hand }](v.world)
	seen := map[string]bool{}
	for v.wait(0); v.Position() < v.Length(); v.wait(tick) {
		seen[fmt.Sprint(ecs.Resource[cards.Table](v.world).Pile, seats.Count())] = true
	}
	equal(t, "what it shows", fmt.Sprint(seen), "map[[1 3] 2:true [1] 1:true [] 0:true]")
}
