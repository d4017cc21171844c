package fleet

import (
	"time"

	"github.com/chitin-ecs/chitin/host/internal/throttle"
	"github.com/chitin-ecs/chitin/host/join"
)

const (
	heartbeat = time.Second
	// lifetime is how long a server stays in the directory after its last heartbeat.
	lifetime = 5 * heartbeat
	// memory is how long it is still tried for a move, in case only the bucket was away.
	memory = time.Minute

	answerTime  = 2 * time.Second  // of a server that is asked for a place
	openingTime = 8 * time.Second  // if it may open a room
	searchTime  = 12 * time.Second // for a directory's request
	maxTried    = 4                // servers, for one request
	maxRequests = 256              // that a server works on at once

	waitingMessages = 4096 // to be sent
	maxRequestBytes = 4 << 10
)

// placeLimit bounds the places that one address holds, as a ticket lasts about as long.
var placeLimit = throttle.Limit{Count: 2 * join.MaxParty, Per: 30 * time.Second}
