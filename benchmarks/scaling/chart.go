package main

import (
	"bytes"
	"fmt"
	"math"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

// panel is tick time against one count, which rises from point to point.
type panel struct {
	label  string
	points []point
}

type point struct {
	count int
	swarmrun.Report
}

const (
	panelWidth, height        = 420, 300
	left, right, top, bottom  = 50.0, 375.0, 30.0, 250.0
	gridMilliseconds, tickMax = 25, 100
)

// draw returns an SVG picture of panels side by side, on one scale of time.
func draw(panels ...panel) []byte {
	var longest float64
	for _, p := range panels {
		for _, point := range p.points {
			longest = max(longest, point.P99)
		}
	}
	longest = gridMilliseconds * math.Ceil(longest/gridMilliseconds)

	var svg bytes.Buffer
	line := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	line(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`, len(panels)*panelWidth, height)
	line(`<rect width="100%%" height="100%%" fill="white"/>`)
	for i, p := range panels {
		most := p.points[len(p.points)-1].count
		x := func(count int) float64 { return left + (right-left)*float64(count)/float64(most) }
		y := func(milliseconds float64) float64 { return bottom - (bottom-top)*milliseconds/longest }
		text := func(x, y float64, anchor, colour, text string) {
			line(`<text x="%.0f" y="%.0f" text-anchor="%s" fill="%s">%s</text>`, x, y, anchor, colour, text)
		}
		line(`<g transform="translate(%d)">`, i*panelWidth)
		text(left-6, top-14, "end", "#333", "ms")
		text((left+right)/2, bottom+38, "middle", "#333", p.label)
		for quarter := range 5 {
			text(x(most*quarter/4), bottom+18, "middle", "#333", grouped(most*quarter/4))
		}
		for ms := 0.0; ms <= longest; ms += gridMilliseconds {
			colour := "#ddd"
			if ms == tickMax {
				colour = "#333"
				text(left+4, y(ms)-5, "start", colour, "a tick at 10 Hz")
			}
			line(`<path d="M%.0f %.0fH%.0f" stroke="%s"/>`, left, y(ms), right, colour)
			text(left-6, y(ms)+4, "end", "#333", fmt.Sprint(ms))
		}
		series := func(name, colour string, of func(point) float64) {
			var corners string
			for _, point := range p.points {
				corners += fmt.Sprintf("%.1f,%.1f ", x(point.count), y(of(point)))
				line(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`, x(point.count), y(of(point)), colour)
			}
			line(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`, corners, colour)
			text(right+8, y(of(p.points[len(p.points)-1]))+4, "start", colour, name)
		}
		series("p50", "#1668b0", func(p point) float64 { return p.P50 })
		series("p99", "#c8531a", func(p point) float64 { return p.P99 })
		line(`</g>`)
	}
	line(`</svg>`)
	return svg.Bytes()
}
