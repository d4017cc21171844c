package yield

import (
	"syscall/js"
	"time"

	"github.com/chitin-ecs/chitin/internal/dom"
)

// slice is short enough for a loading screen to move, and long enough that drawing that costs the job little.
const slice = 50 * time.Millisecond

type Pacer struct{ since time.Time }

func (p *Pacer) Yield() {
	if p.since.IsZero() {
		p.since = time.Now()
	} else if time.Since(p.since) > slice {
		awaitTask()
		p.since = time.Now()
	}
}

// awaitTask waits for a message to itself. Go's timers would not do: they can fire
// without a return to the browser, and a hidden tab slows them to one a second.
func awaitTask() {
	channel := js.Global().Get("MessageChannel").New()
	receiver := channel.Get("port1")
	defer receiver.Call("close")
	arrived := make(chan struct{})
	var listeners dom.Listeners
	defer listeners.Close()
	listeners.On(receiver, "message", func(js.Value) { close(arrived) })
	receiver.Call("start")
	channel.Get("port2").Call("postMessage", nil)
	<-arrived
}
