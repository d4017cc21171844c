package host

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

// ticket holds a place in a room. The server that has the room signs it, so no secret is shared, and it ends with that run.
type ticket struct {
	id      string
	room    string
	account netsync.Account // that it logs in as, if it has an ID
	isMove  bool
	expires time.Duration
	// key is the only one that may use it. Without one, that is the first to present it.
	key *netsync.Key
}

// tickets are those that have been neither used nor outlived.
type tickets struct {
	secret string
	byID   map[string]*ticket
}

func newTickets() tickets { return tickets{secret: rand.Text(), byID: map[string]*ticket{}} }

// issue voids any earlier ticket of the same key, as after a request that timed out.
func (all tickets) issue(t ticket) string {
	maps.DeleteFunc(all.byID, func(_ string, old *ticket) bool { return t.key != nil && old.key != nil && *old.key == *t.key })
	t.id = rand.Text()
	all.byID[t.id] = &t
	return all.signed(&t)
}

func (all tickets) signed(t *ticket) string {
	mac := hmac.New(sha256.New, []byte(all.secret))
	mac.Write([]byte(t.id + " " + t.room))
	return t.id + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// present returns nil for a ticket that is forged, used, too old or another's. It stays good until its player has joined, as a login may need a second try.
func (all tickets) present(text string, key netsync.Key, now time.Duration) *ticket {
	id, _, _ := strings.Cut(text, ".")
	t := all.byID[id]
	if t == nil || now > t.expires || !hmac.Equal([]byte(text), []byte(all.signed(t))) || t.key != nil && *t.key != key {
		return nil
	}
	t.key = &key
	return t
}

// use takes nil too.
func (all tickets) use(t *ticket) {
	if t != nil {
		delete(all.byID, t.id)
	}
}

// count returns how many places are held in a room.
func (all tickets) count(room string, now time.Duration) (held int) {
	maps.DeleteFunc(all.byID, func(_ string, t *ticket) bool { return now > t.expires })
	for _, t := range all.byID {
		if t.room == room {
			held++
		}
	}
	return held
}

// cancel voids the tickets for a room that has ended, whose name another may get.
func (all tickets) cancel(room string) {
	maps.DeleteFunc(all.byID, func(_ string, t *ticket) bool { return t.room == room })
}

// passFor lets a player back into a private room that has ended under them. Unlike a ticket, it outlasts a restart.
func (s *Server) passFor(room string, key netsync.Key, until int64) string {
	mac := hmac.New(sha256.New, s.identity.Secret("host pass"))
	mac.Write(fmt.Appendf(nil, "%s %s %d", room, key, until))
	return fmt.Sprint(until, ".", base64.RawURLEncoding.EncodeToString(mac.Sum(nil)))
}

func (s *Server) isPass(text, room string, key netsync.Key) bool {
	digits, _, _ := strings.Cut(text, ".")
	until, err := strconv.ParseInt(digits, 10, 64)
	return err == nil && time.Now().Unix() <= until && hmac.Equal([]byte(text), []byte(s.passFor(room, key, until)))
}

// countGuests returns how many places strangers hold in a room.
func (all tickets) countGuests(room string) (held int) {
	for _, t := range all.byID {
		if t.room == room && !t.isMove {
			held++
		}
	}
	return held
}
