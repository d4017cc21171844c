package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// findings says what was first seen to be wrong with each thing, by its name.
type findings map[string]string

func (f findings) add(thing, problem string) {
	if f[thing] == "" {
		f[thing] = problem
	}
}

// err is nil if there are none.
func (f findings) err(what string) error {
	if len(f) == 0 {
		return nil
	}
	first := slices.Min(slices.Collect(maps.Keys(f)))
	return fmt.Errorf("%d %s, such as %s, which %s", len(f), what, first, f[first])
}

// audit checks snapshots, in their order. A crash undoes only what was never stored, so each
// must have every holder that an earlier one had, each of their items once, and no count that has fallen.
type audit struct {
	lost, duplicated, stale findings
	snapshots               int
	trades                  int32 // in the last

	births map[int32]int64 // of each holder that has been stored
	counts map[string]int64
}

func newAudit() *audit {
	return &audit{lost: findings{}, duplicated: findings{}, stale: findings{}, births: map[int32]int64{}, counts: map[string]int64{}}
}

func holderName(number int32) string {
	if int(number) < firstHero {
		return fmt.Sprint("chest ", number)
	}
	return "the character of account " + accountOf(int(number)-firstHero)
}

func itemName(serial int32) string { return fmt.Sprint("item ", serial) }

// homeOf returns where a holder must be stored, or nil if that is missing.
func (s snapshot) homeOf(number int32) *ecs.World {
	if int(number) < firstHero {
		return s.worlds[zones[number/chestsPerZone]]
	}
	return s.characters[accountOf(int(number)-firstHero)]
}

func (s snapshot) all() []*ecs.World {
	return slices.AppendSeq(slices.Collect(maps.Values(s.worlds)), maps.Values(s.characters))
}

func (a *audit) check(s snapshot) {
	a.snapshots++
	a.checkHolders(s)
	a.checkItems(s)
	a.checkHistory(s)
}

func (a *audit) checkHolders(s snapshot) {
	present := map[int32]bool{}
	for _, w := range s.all() {
		_, holders := each[Holder](w)
		for _, h := range holders {
			birth, isKnown := a.births[h.Number]
			switch name := holderName(h.Number); {
			case w != s.homeOf(h.Number) || present[h.Number]:
				a.duplicated.add(name, "is stored in another place")
			case isKnown && h.Birth != birth:
				a.lost.add(name, "has been replaced by a new one")
			default:
				present[h.Number] = true
				a.births[h.Number] = h.Birth
				a.checkRising(name, int64(h.Entries))
			}
		}
	}
	for number := range a.births {
		if !present[number] {
			a.lost.add(holderName(number), "is no longer stored")
		}
	}
}

func (a *audit) checkItems(s snapshot) {
	copies := map[int32]int{}
	for _, w := range s.all() {
		_, items := each[Item](w)
		for _, item := range items {
			copies[item.Serial]++
			a.checkRising(itemName(item.Serial), int64(item.Trades))
			if !w.Alive(item.Holder) {
				a.lost.add(itemName(item.Serial), "has no holder")
			}
		}
	}
	for serial, count := range copies {
		if _, isBorn := a.births[serial/itemsPerHolder]; !isBorn {
			a.duplicated.add(itemName(serial), "is stored before its first holder, who will make it again")
		} else if count > 1 {
			a.duplicated.add(itemName(serial), fmt.Sprintf("is stored %d times", count))
		}
	}
	for number := range a.births {
		for serial := number * itemsPerHolder; serial < (number+1)*itemsPerHolder; serial++ {
			if copies[serial] == 0 {
				a.lost.add(itemName(serial), "is stored nowhere")
			}
		}
	}
}

// checkHistory finds a mixture of moments, even one that happens to have each item once.
func (a *audit) checkHistory(s snapshot) {
	a.trades = 0
	for zone, w := range s.worlds {
		a.trades += ecs.Resource[Ledger](w).Trades
		a.checkRising("the world of "+zone, w.Tick())
	}
	var ofItems int32
	for _, w := range s.all() {
		_, items := each[Item](w)
		for _, item := range items {
			ofItems += item.Trades
		}
	}
	if ofItems != a.trades {
		a.stale.add("the count of trades", fmt.Sprintf("is %d by the worlds and %d by the items", a.trades, ofItems))
	}
}

func (a *audit) checkRising(thing string, count int64) {
	if count < a.counts[thing] {
		a.stale.add(thing, fmt.Sprintf("has gone back from %d to %d", a.counts[thing], count))
	}
	a.counts[thing] = count
}

// checkComplete is for the end, when all must have been stored.
func (a *audit) checkComplete(players int) {
	for number := range int32(firstHero + players) {
		if _, isBorn := a.births[number]; !isBorn {
			a.lost.add(holderName(number), "was never stored")
		}
	}
}

// checkFenced takes a zone's world as it was stored when its lease was ended, and again once its room has been opened
// since. Each opening records the tick that it loaded, so a write in between shows even if no snapshot has it.
func (a *audit) checkFenced(zone string, ended, reopened *ecs.World) bool {
	next := ecs.Resource[Ledger](ended).Openings + 1
	loaded := *ecs.Resource[Ledger](reopened).tickOf(next)
	if loaded != ended.Tick() {
		a.stale.add("the woken server of "+zone, fmt.Sprintf("stored tick %d after it had lost its lease with tick %d stored", loaded, ended.Tick()))
		return false
	}
	return true
}
