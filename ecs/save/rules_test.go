package save_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	before "github.com/chitin-ecs/chitin/ecs/save/internal/before"
	"github.com/chitin-ecs/chitin/internal/testgame"
)

func ruleOf(w *ecs.World, e ecs.Entity) ecs.Opt[ecs.EntityRule] {
	rule, ok := w.Raw().Rule(e)
	return ecs.Opt[ecs.EntityRule]{Value: rule, OK: ok}
}

func TestRulesAreSavedWithoutTheirFilters(t *testing.T) {
	w := ecs.NewWorld(testgame.Schema)
	ruled, free := spawn(t, w, testgame.KindCrate), spawn(t, w, testgame.KindCrate)
	w.Raw().SetRule(ruled, ecs.EntityRule{Interest: 3, Priority: 0.5, SendRate: 20, FarSendRate: 300, Far: 1.5, Filtered: true, Filter: func() {}})
	s := saved(t, w)

	want := ecs.Some(ecs.EntityRule{Interest: 3, Priority: 0.5, SendRate: 20, FarSendRate: 300, Far: 1.5, Filtered: true})
	w.Raw().SetRule(free, ecs.EntityRule{Interest: 4})
	var inHook ecs.Opt[ecs.EntityRule]
	ecs.OnAdd(w, func(ecs.Entity, *testgame.Body) { inHook = ruleOf(w, ruled) })
	must(t, s.Load(w))
	equal(t, "the rule", ruleOf(w, ruled), want)
	equal(t, "the rule that hooks saw", inHook, want)
	equal(t, "a rule from before the load", ruleOf(w, free).OK, false)
}

// The file is that of the first format, with rules for the crate and one tower.
func TestTheSecondFormatStillOpens(t *testing.T) {
	s, err := save.ReadFile("testdata/format2.save")
	must(t, err)
	w, first := ecs.NewWorld(before.Schema), ecs.NewWorld(before.Schema)
	must(t, s.Load(w))
	must(t, readGolden(t).Load(first))
	equal(t, "hash", w.Hash(), first.Hash())
	equal(t, "the crate's rule", ruleOf(w, crate), ecs.Some(ecs.EntityRule{Interest: 8, Priority: 2.5}))
	equal(t, "a tower's rule", ruleOf(w, ownTower), ecs.Some(ecs.EntityRule{Interest: 1, Filtered: true}))
	equal(t, "the other tower has one", ruleOf(w, tower).OK, false)

	bare := ecs.NewWorld(nil)
	_, err = s.LoadWithLosses(bare)
	must(t, err)
	equal(t, "a dropped entity has one", ruleOf(bare, crate).OK, false)
}

func TestAWorldInUseRefusesALoad(t *testing.T) {
	w := busyWorld(t)
	s := saved(t, w)
	step(w, 20)
	hash := w.Hash()
	w.Raw().Observe(ecs.Observer{})
	stop := w.Raw().Observe(ecs.Observer{Holder: "a server"})
	err := s.Load(w)
	if !errors.Is(err, save.ErrInUse) || errors.Is(err, save.ErrCorrupt) || !strings.Contains(err.Error(), "by a server; load into a new world") {
		t.Errorf("got %v", err)
	}
	equal(t, "hash", w.Hash(), hash)
	stop()
	must(t, s.Load(w))
}
