// Package walking is the rules of the smallest game that browsers are tested with.
package walking

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// Steps move a player east at one unit a second.
var Steps = []netsync.StepFunc{func(s *netsync.Step) {
	if netsync.Input[testgame.Input](s).Move[0] > 0 {
		ecs.Get[testgame.Body](s.World, s.Entity).Position[0] += s.Seconds()
	}
}}

// View is what a client sees.
type View struct {
	Players int
	// Own is how far its player has walked, and Farthest how far any other has.
	Own, Farthest float32
}

// Look returns a client's view.
func Look(client *netsync.Client) (view View) {
	for table := range ecs.NewQuery[struct {
		Entity []ecs.Entity
		Body   []testgame.Body
	}](client.World()).Tables() {
		for i, body := range table.Body {
			view.Players++
			if table.Entity[i] == client.Avatar() {
				view.Own = body.Position[0]
			} else {
				view.Farthest = max(view.Farthest, body.Position[0])
			}
		}
	}
	return view
}
