package main

import (
	"slices"
	"sync"
	"time"
)

// nowhere is in place of a zone's index.
const nowhere = -1

// span is a stretch of time.
type span struct{ start, end time.Time }

func (s span) overlaps(other span) bool {
	return s.start.Before(other.end) && other.start.Before(s.end)
}

// transfer lasts from a player's command until it has its avatar in the zone that it asked for.
type transfer struct {
	span
	player, to int
}

// board is what the players and the run tell each other. Any goroutine may use it.
type board struct {
	mutex     sync.Mutex
	transfers []transfer
	stayZone  int
	isStaying []bool // by player
	// These count requests to travel that a server refused or an outage cut short, and sessions that gave up.
	refused, interrupted, ended int
}

func newBoard(players int) *board {
	return &board{isStaying: make([]bool, players), stayZone: nowhere}
}

func (b *board) add(t transfer) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.transfers = append(b.transfers, t)
}

// count takes one of the board's own counters.
func (b *board) count(counter *int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	*counter++
}

// since returns the transfers that started after a moment.
func (b *board) since(moment time.Time) []transfer {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(b.transfers), func(t transfer) bool { return t.start.Before(moment) })
}

// hasEachZoneBeenReached and hasEachPlayerMoved count the transfers that started after a moment.
func (b *board) hasEachZoneBeenReached(since time.Time) bool {
	reached := map[int]bool{}
	for _, t := range b.since(since) {
		reached[t.to] = true
	}
	return len(reached) == len(zones)
}

func (b *board) hasEachPlayerMoved(since time.Time) bool {
	moved := map[int]bool{}
	for _, t := range b.since(since) {
		moved[t.player] = true
	}
	return len(moved) == len(b.isStaying)
}

// stayIn has the players in a zone trade on, and not leave.
func (b *board) stayIn(zone int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.stayZone = zone
}

// noteIdleIn reports whether a player should stay in its zone. That is nowhere while it is on its way.
func (b *board) noteIdleIn(player, zone int) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.isStaying[player] = zone != nowhere && zone == b.stayZone
	return b.isStaying[player]
}

// staying returns the players who do.
func (b *board) staying() (players []int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for player, isStaying := range b.isStaying {
		if isStaying {
			players = append(players, player)
		}
	}
	return players
}

// haveLeft reports whether each of some players has made a transfer, since a moment, to another zone than one.
func (b *board) haveLeft(players []int, zone int, since time.Time) bool {
	left := map[int]bool{}
	for _, t := range b.since(since) {
		if t.to != zone && slices.Contains(players, t.player) {
			left[t.player] = true
		}
	}
	return len(left) == len(players)
}
