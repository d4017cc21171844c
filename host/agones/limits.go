package agones

import "time"

const maxReplyBytes = 1 << 20 // Kubernetes allows a GameServer 256 KiB of annotations

// timing is a value, so that tests can shorten it.
type timing struct {
	period   time.Duration // between health pings, under Agones's default of 5 seconds
	retry    time.Duration // between tries as the server starts and ends
	call     time.Duration // for one answer
	address  time.Duration // for the sidecar to give the address
	shutdown time.Duration // for the sidecar to accept Shutdown
	settle   time.Duration // for a call to change the state, as the sidecar only queues it
	idle     time.Duration // from the last person's leaving to Ready, longer than a ticket lasts
}

var standardTiming = timing{
	period:   2 * time.Second,
	retry:    250 * time.Millisecond,
	call:     2 * time.Second,
	address:  30 * time.Second,
	shutdown: 3 * time.Second,
	settle:   10 * time.Second,
	idle:     time.Minute,
}
