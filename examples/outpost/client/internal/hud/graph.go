package hud

import (
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	graphSamples = 100
	samplePeriod = 0.1 // seconds
	rateSamples  = 20  // that the figures are averaged over
)

// sample is what happened in one period.
type sample struct {
	seconds, slowest float32
	frames           int
	received, sent   int64
	corrected, lost  bool
}

// graph is the last ten seconds of the link and the frames.
type graph struct {
	samples [graphSamples]sample
	next    int
	current sample
	before  netsync.Stats
	// corrections leaves out those of a ghost, which the server moves after the player that it follows.
	corrections int64
}

// Measure counts a frame that took some seconds.
func (h *HUD) Measure(seconds float32) {
	g, now := &h.graph, &h.graph.current
	now.seconds, now.slowest, now.frames = now.seconds+seconds, max(now.slowest, seconds), now.frames+1
	if now.seconds < samplePeriod {
		return
	}
	stats := h.Session.Client.Stats()
	now.received, now.sent = stats.Received-g.before.Received, stats.Sent-g.before.Sent
	now.corrected, now.lost = h.Session.Own && stats.Corrections > g.before.Corrections, stats.Loss > g.before.Loss
	if now.corrected {
		g.corrections += stats.Corrections - g.before.Corrections
	}
	g.samples[g.next], g.next, g.before = *now, (g.next+1)%graphSamples, stats
	*now = sample{}
}

// DrawGraph draws the network graph: bytes received above, and the slowest frames below.
func (h *HUD) DrawGraph() {
	const bar, mostBytes, slowestFrame = 2.6, 600, 0.1
	u, g, client := h.UI, &h.graph, h.Session.Client
	r := canvas.Rect{X: u.Size().X() - margin - 284, Y: gaugeTop - 204, W: 284, H: 192}
	u.Plate(r, canvas.Fade(ui.Ink, 0.75))
	r = r.Inset(12)

	total := sample{seconds: 1e-6}
	for i := range graphSamples {
		s := &g.samples[(g.next+i)%graphSamples]
		if i >= graphSamples-rateSamples {
			total.seconds, total.frames, total.received, total.sent = total.seconds+s.seconds, total.frames+s.frames, total.received+s.received, total.sent+s.sent
		}
		x, color, height := r.X+bar*float32(i), ui.Green, 44*min(float32(s.received)/mostBytes, 1)
		if s.lost {
			color, height = ui.Red, 44
		} else if s.corrected {
			color = ui.Gold
		}
		u.Fill(canvas.Rect{X: x, Y: r.Y + 110 - height, W: bar, H: height}, color)
		height = 30 * min(s.slowest/slowestFrame, 1)
		u.Fill(canvas.Rect{X: x, Y: r.Y + r.H - height, W: bar, H: height}, ui.Blue)
	}

	stats, style := client.Stats(), ui.Plain(16, ui.White)
	u.Text(r.X, r.Y-2, u.Say("Ping ").Int(int(stats.Ping.Milliseconds())).Text(" ms    loss ").Float(100*stats.Loss, 1).
		Text("%\nIn ").Float(float32(total.received)/total.seconds/1000, 1).Text(" kB/s    out ").Float(float32(total.sent)/total.seconds/1000, 1).
		Text(" kB/s\nDelay ").Int(int(client.Delay().Milliseconds())).Text(" ms    corrections ").Int(int(g.corrections)).Done(), style)
	u.Text(r.X, r.Y+115, u.Say("").Int(int(float32(total.frames)/total.seconds+0.5)).Text(" frames a second").Done(), style)
}
