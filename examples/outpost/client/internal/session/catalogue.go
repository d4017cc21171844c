package session

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// Catalogue is what one side's menus offer, cheapest first. Wares are grouped by where they are carried.
type Catalogue struct {
	Starters, Classes, Wares, Structures []ecs.Kind
	// Items is all of them.
	Items []ecs.Kind
}

// Catalogue returns a side's. The lists are kept, because making them allocates.
func (v *View) Catalogue(side uint8) *Catalogue {
	w, c := v.World, &v.catalogues[min(side, game.Humans)]
	if c.Items == nil && side != game.Neutral {
		c.Starters, c.Structures = game.Catalogue[game.Starter](w, side), game.Catalogue[game.Structure](w, side)
		c.Classes, c.Wares = game.Catalogue[game.Alien](w, side), game.Catalogue[game.Ware](w, side)
		slices.SortStableFunc(c.Wares, func(a, b ecs.Kind) int {
			return cmp.Compare(ecs.OfKind[game.Ware](w, a).Place, ecs.OfKind[game.Ware](w, b).Place)
		})
		c.Items = slices.Concat(c.Classes, c.Wares, c.Structures)
	}
	return c
}
