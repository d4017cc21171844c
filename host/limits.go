package host

import (
	"time"

	"github.com/chitin-ecs/chitin/host/internal/throttle"
)

const (
	defaultMaxClients = 1024
	adminPlaces       = 8 // in each room, beyond its people
	maxRooms          = 1024
	maxWaiting        = 1024 // connections that have yet to say what they want
	helloTime         = 10 * time.Second

	ticketTime = 30 * time.Second
	passTime   = 2 * time.Minute
	// idleTime is how long a room that was opened on demand stays open with nobody in it.
	idleTime  = ticketTime + 5*time.Second
	moveTime  = 10 * time.Second // to find a place
	storeTime = 5 * time.Second  // for a moving character's checkpoint, well within a client's time-out
	// stallTime is how long a room may go without a turn and still count as running.
	stallTime = 5 * time.Second
	// A room that has failed is opened again after the first, and then ever later.
	firstReopenDelay, lastReopenDelay = time.Second, 30 * time.Second
	closingTime                       = 30 * time.Second // for a room's last checkpoint

	consolePeriod = 100 * time.Millisecond
	sweepPeriod   = 100 * time.Millisecond // of a room's look at its people
	reportPeriod  = 500 * time.Millisecond

	maxNameBytes    = 64 // of a server, a room or a player
	maxMOTDBytes    = 1000
	maxMessageBytes = 64 << 10 // between rooms
	waitingMessages = 4096     // for a room
	namesForAKey    = 100
	waitingNames    = 1024 // to be written
	listedLines     = 200  // by one command
	shortestKey     = 4    // digits that name a player
	shownKey        = 16   // digits in the log and in tables

	chatPeriod     = 10 * time.Second
	voteTime       = 30 * time.Second
	votedPauseTime = 2 * time.Minute
	voteBanTime    = 10 * time.Minute
)

var (
	controlLimit  = throttle.Limit{Count: 40, Per: 2 * time.Second} // messages of one connection
	passwordLimit = throttle.Limit{Count: 10, Per: time.Minute}     // wrong ones from one source
	voteLimit     = throttle.Limit{Count: 2, Per: 2 * time.Minute}  // called from one source
	refusalLines  = throttle.Limit{Count: 20, Per: time.Second}     // in the log
)
