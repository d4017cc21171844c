//go:build cgo

package main

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/scene"
)

const (
	usualWidth = 1600
	mostPixels = 1 << 26
)

// sheet is labelled pictures in rows.
type sheet struct {
	cells   []cell
	wide    bool // 16 by 9, not square
	columns int  // or zero for any number
}

type cell struct {
	label, note string
	fill        func() *scene.Scene
}

func (s sheet) draw(o *options) (*image.NRGBA, error) {
	aspect := 1.0
	if s.wide {
		aspect = 16.0 / 9
	}
	columns := min(cmp.Or(o.columns, s.columns, int(math.Ceil(math.Sqrt(float64(len(s.cells))*1.4/aspect)))), len(s.cells))
	rows := (len(s.cells) + columns - 1) / columns
	height := cmp.Or(o.cell, min(max(int(usualWidth/aspect)/columns, 160), 540))
	if float64(len(s.cells)+columns)*float64(height)*float64(height)*aspect > mostPixels {
		return nil, fmt.Errorf("the sheet would have more than %d pixels; name fewer things, or give a smaller -size", mostPixels)
	}
	size := image.Pt(int(float64(height)*aspect), height)
	window, err := render.Open(render.Config{Offscreen: true, Quality: o.quality, Width: 16, Height: 16})
	if err != nil {
		return nil, err
	}
	defer window.Close()

	whole := image.NewNRGBA(image.Rect(0, 0, columns*size.X, rows*size.Y))
	draw.Draw(whole, whole.Rect, image.Black, image.Point{}, draw.Src)
	labels := canvas.New()
	for i, c := range s.cells {
		labels.Begin(size.X, size.Y)
		style := canvas.Style{Size: 14 * canvas.Height / float32(size.Y), Shadow: true}
		labels.Text(style.Size/2, canvas.Height-1.6*style.Size, c.label, style)
		style.Size, style.Color = 0.8*style.Size, canvas.RGB(0x8c96a4)
		if !o.bare {
			labels.Text(style.Size/2, style.Size/3, c.note, style)
		}
		picture, err := window.Capture(c.fill(), labels, size.X, size.Y)
		if err != nil {
			return nil, err
		}
		draw.Draw(whole, picture.Rect.Add(image.Pt(i%columns*size.X, i/columns*size.Y)), picture, image.Point{}, draw.Src)
	}
	return whole, nil
}
