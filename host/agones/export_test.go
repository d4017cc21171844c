package agones

import (
	"time"

	"github.com/chitin-ecs/chitin/host/cli"
)

// quickIdle is how long a [Quick] server is empty before it is Ready again.
const quickIdle = 100 * time.Millisecond

// Quick is [Extension] with short periods, and with time-outs that a loaded machine does not reach.
// It waits for a sidecar that is away for as long as patience.
func Quick(patience time.Duration) cli.Extension {
	return newExtension(timing{
		period: 10 * time.Millisecond, retry: 10 * time.Millisecond, idle: quickIdle,
		call: time.Minute, settle: time.Minute, address: patience, shutdown: patience,
	})
}
