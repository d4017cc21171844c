package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/host/store"
)

var errClosing = errors.New("the server is shutting down")

// openRooms opens the game's. One whose world another server has waits for that to stop.
func (s *Server) openRooms() error {
	if s.config.Load != "" && s.game.storesWorlds() {
		return errors.New("a save would replace the stored world; restore the database in its place")
	}
	for i, config := range s.game.Rooms {
		r, err := s.openRoom(config, i, true)
		if errors.Is(err, store.ErrHeld) {
			s.log.Warn("another server runs the room, and this one will take over when that stops", "room", config.Name)
			s.health.standBy(config.Name, true)
		} else if err != nil {
			return err
		}
		s.workers.Go(func() { s.keepOpen(r, config, i) })
	}
	return nil
}

// keepOpen opens one of the game's rooms again whenever it has ended. r is nil if it is not open.
func (s *Server) keepOpen(r *Room, config RoomConfig, place int) {
	delay := firstReopenDelay
	for {
		if r != nil {
			select {
			case <-s.open.Done():
				return
			case <-r.done:
			}
			if time.Since(r.openedAt) > lastReopenDelay {
				delay = firstReopenDelay
			}
		}
		select {
		case <-s.asked:
			return
		case <-time.After(delay):
		}
		if s.draining() {
			return
		}
		var err error
		r, err = s.openRoom(config, place, false)
		isHeld := errors.Is(err, store.ErrHeld)
		s.health.standBy(config.Name, isHeld)
		delay = min(2*delay, lastReopenDelay)
		if isHeld {
			delay = firstReopenDelay
		} else if err != nil && s.open.Err() == nil {
			logError(s.log.With("room", config.Name), "the room cannot be opened, and will be tried again", err)
		}
	}
}

// onDemand is the place of a room that is not one of the game's.
const onDemand = maxRooms

// openRoom is slow. place is the room's among the game's, and atStart says that a mistake should stop the server.
func (s *Server) openRoom(config RoomConfig, place int, atStart bool) (*Room, error) {
	s.mutex.Lock()
	const matchesInARoom = 1 << 20
	r := newRoom(s, config, place, s.config.Seed+s.roomsMade*matchesInARoom)
	s.roomsMade++
	s.mutex.Unlock()

	err := protect(func() error { return r.open(atStart) })
	if err == nil {
		err = s.addRoom(r)
	}
	if err != nil {
		r.abandon(err)
		return nil, err
	}
	return r, nil
}

func (s *Server) addRoom(r *Room) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.open.Err() != nil {
		return errClosing
	}
	s.rooms = append(s.rooms, r)
	slices.SortStableFunc(s.rooms, func(a, b *Room) int { return cmp.Compare(a.place, b.place) })
	if s.running.Load() {
		r.start()
	}
	return nil
}

func (s *Server) removeRoom(r *Room) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.rooms = slices.DeleteFunc(s.rooms, func(other *Room) bool { return other == r })
	s.finishing = append(slices.DeleteFunc(s.finishing, func(other *Room) bool { return isClosed(other.done) }), r)
	if r.place == onDemand {
		s.tickets.cancel(r.name)
	}
}

// roomNamed needs the mutex.
func (s *Server) roomNamed(name string) *Room {
	for _, r := range s.rooms {
		if r.name == name && r.ending.Load() == nil {
			return r
		}
	}
	return nil
}

func (s *Server) isGamesRoom(name string) bool {
	return slices.ContainsFunc(s.game.Rooms, func(config RoomConfig) bool { return config.Name == name })
}

// spareRooms is how many more may be opened on demand. It needs the mutex.
func (s *Server) spareRooms() int {
	spare := s.settings.Load().extraRooms - len(s.opening)
	for _, r := range s.rooms {
		if r.place == onDemand && s.opening[r.name] == nil {
			spare--
		}
	}
	return max(spare, 0)
}

// startOpening takes a name for a room on demand, or with none the first that is free. It needs the mutex.
func (s *Server) startOpening(name string) (string, error) {
	isTaken := func(name string) bool {
		return s.opening[name] != nil || s.isGamesRoom(name) ||
			slices.ContainsFunc(slices.Concat(s.rooms, s.finishing), func(r *Room) bool { return r.name == name && !isClosed(r.done) })
	}
	switch {
	case s.farewell != nil || !s.drainUntil.IsZero():
		return "", errClosing
	case s.spareRooms() == 0:
		return "", fmt.Errorf("the server has its limit of %d extra rooms", s.settings.Load().extraRooms)
	case isTaken(name):
		return "", fmt.Errorf("there is a room named %s already", name)
	}
	for number := 2; name == "" || isTaken(name); number++ {
		name = fmt.Sprint("room", number)
	}
	s.opening[name] = make(chan struct{})
	s.workers.Add(1)
	return name, nil
}

// finishOpening follows startOpening, without the mutex. It is slow. opened runs with the mutex, before anyone else can have a place.
func (s *Server) finishOpening(config RoomConfig, opened func(*Room)) error {
	defer s.workers.Done()
	r, err := s.openRoom(config, onDemand, false)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	close(s.opening[config.Name])
	delete(s.opening, config.Name)
	if err != nil {
		logError(s.log.With("room", config.Name), "the room cannot be opened", err)
		return err
	}
	opened(r)
	return nil
}
