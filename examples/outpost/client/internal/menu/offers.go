package menu

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const digits = "1234567890"

// offer is one tile of a menu of pictures. Its texts last for one frame.
type offer struct {
	title, about string
	portrait     string // a kind's name
	note         string // under the title, such as a price
	noteColor    mgl32.Vec4
	refusal      components.Refusal
	owned        bool
}

// drawOffers draws the menu's offers in a window. It returns the index of one
// that the player chose and may have, or -1.
func (m *Menu) drawOffers(title, funds string, columns int, tile mgl32.Vec2) int {
	const gap, footer = 8, 56
	columns = max(columns, 1)
	u, rows, taken := m.UI, (len(m.offers)+columns-1)/columns, -1
	r := u.Window(title, max(float32(columns)*(tile.X()+gap)-gap, 600)+48, float32(rows)*(tile.Y()+gap)+footer+80)
	u.Right(r.X+r.W, r.Y-48, funds, ui.Bold(20, ui.Gold))
	for i := range m.offers {
		o := &m.offers[i]
		place := ui.Part(canvas.Rect{X: r.X, Y: r.Y + float32(i/columns)*(tile.Y()+gap), W: r.W, H: tile.Y()}, i%columns, columns, gap)
		focused, chosen := u.Tile(place)
		m.drawOffer(place, o)
		if i < len(digits) {
			u.Text(place.X+7, place.Y+4, digits[i:i+1], ui.Bold(16, ui.Grey))
			if u.Take(digits[i : i+1]) {
				chosen, u.Chosen = true, true
				u.Focus(i)
			}
		}
		if focused {
			y := r.Y + float32(rows)*(tile.Y()+gap) + 2
			u.Text(u.Left(r.X, y, o.title, ui.Bold(18, u.Accent))+10, y, o.about, ui.Plain(18, ui.White))
			u.Text(r.X, y+25, game.Explain(o.refusal), ui.Bold(18, ui.Red))
		}
		if chosen && o.refusal != components.RefusalNone {
			m.Sound(assets.CueRefusal)
			u.Chosen = false
		} else if chosen {
			taken = i
		}
	}
	return taken
}

func (m *Menu) drawOffer(r canvas.Rect, o *offer) {
	const caption = 46
	u, color, light := m.UI, ui.White, mgl32.Vec4{1, 1, 1, 1}
	if o.refusal != components.RefusalNone && !o.owned {
		color, light = ui.Grey, mgl32.Vec4{0.8, 0.8, 0.8, 0.7}
	}
	height := min(r.H-caption-4, r.W*3/4)
	middle := ui.Middle(r).X()
	u.Image(canvas.Rect{X: middle - height*2/3, Y: r.Y + 4, W: height * 4 / 3, H: height}, m.Portrait(o.portrait), light)
	u.Center(middle, r.Y+r.H-caption, o.title, ui.Bold(16, color))
	u.Center(middle, r.Y+r.H-caption+20, o.note, ui.Plain(16, o.noteColor))
	if o.owned {
		u.Fill(canvas.Rect{X: r.X, Y: r.Y + r.H - 3, W: r.W, H: 3}, ui.Green)
	}
}
