package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
)

// pairedFields lists each pair as the field of the first schema, and then that of the second.
func pairedFields(m *model.Mapping, reversed bool) string {
	var pairs []string
	for _, f := range m.Fields {
		names := []string{model.ShortName(f.From.Name) + "." + f.Old.Name, model.ShortName(f.To.Name) + "." + f.New.Name}
		if reversed {
			slices.Reverse(names)
		}
		pairs = append(pairs, strings.Join(names, "="))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func TestFieldsPairAlikeInBothDirections(t *testing.T) {
	field := func(name, was string) string { return fmt.Sprintf("state: {%s: {type: int, was: [%s]}}", name, was) }
	const purse = "Purse: {state: {coins: int}}"
	for _, c := range []struct{ first, second, want string }{
		{purse, "Purse: {" + field("gold", "cash, coins") + "}", "Purse.coins=Purse.gold"},
		{purse, "Bag: {was: [Sack, Purse], state: {coins: int}}", "Purse.coins=Bag.coins"},
		{purse, "Chest: {" + field("gold", "Purse.coins") + "}", "Purse.coins=Chest.gold"},
		{purse, "Chest: {" + field("gold", "game.Purse.coins") + "}, Purse: ", "Purse.coins=Chest.gold"},
		{purse, "Chest: {" + field("gold", "Bag.coins") + "}, Bag: {was: Purse}", "Purse.coins=Chest.gold"},
		{purse, "Chest: {" + field("gold", "Sack.coins") + "}", ""},
		{purse, "Purse: {" + field("gold", "Purse.coins") + "}", "Purse.coins=Purse.gold"},
		{"Bag: {was: Purse, " + field("cash", "coins") + "}", "Chest: {" + field("gold", "Purse.coins") + "}", "Bag.cash=Chest.gold"},
		{"A: {" + field("x", "Purse.coins") + "}", "B: {" + field("y", "Purse.coins") + "}", "A.x=B.y"},
		{"A: {was: Purse, " + field("x", "coins") + "}", "B: {was: Purse, " + field("y", "coins") + "}", "A.x=B.y"},
		{"A: {state: {x: int, y: int}}", "A: {" + field("z", "y, x") + "}", "A.y=A.z"},
		{purse + ", Chest: {state: {gold: int}}", "Chest: {" + field("gold", "Purse.coins") + "}", "Chest.gold=Chest.gold"},
		{"A: {state: {x: {type: int, was: a}, y: {type: int, was: b}}}", "A: {" + field("z", "a, b") + "}", ""},
	} {
		first := decode(t, load(t, "components: {"+c.first+"}").Encode())
		second := decode(t, load(t, "components: {"+c.second+"}").Encode())
		forward, back := pairedFields(model.Match(first, second), false), pairedFields(model.Match(second, first), true)
		if forward != c.want || back != c.want {
			t.Errorf("%s and %s: got %q, and the other way %q", c.first, c.second, forward, back)
		}
	}
}

func TestEnumValuesPairAlikeInBothDirections(t *testing.T) {
	first := load(t, "enums: {E: [A, {C: {was: B}}, D, Gone]}")
	second := load(t, "enums: {E: [New, {Z: {was: [Y, D]}}, {X: {was: B}}, A]}")
	forward, back := model.Match(first, second).EnumValues("game.E", "game.E"), model.Match(second, first).EnumValues("game.E", "game.E")
	if !slices.Equal(forward, []int{3, 2, 1, model.Gone}) || !slices.Equal(back, []int{model.Gone, 2, 1, 0}) {
		t.Errorf("got %v, and the other way %v", forward, back)
	}
}
