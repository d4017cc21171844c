package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const released = `package: game
enums: {Ore: [Wood, Stone]}
components:
  Purse: {state: {coins: {type: int, replicate: all}, ore: Ore}, thinkers: {Pay: 1s}}
  Cache: {save: false, state: {hits: int}}
entities:
  Player: {components: [Purse]}
  Spark: {save: false}
`

// twoReleases returns the folders of a schema and of an edited one.
func twoReleases(t *testing.T, edits ...string) (old, now string) {
	old, now = t.TempDir(), t.TempDir()
	write(t, filepath.Join(old, "schema.yaml"), released)
	write(t, filepath.Join(now, "schema.yaml"), strings.NewReplacer(edits...).Replace(released))
	return old, now
}

func TestCompatTellsBreaksFromRisksAndNotes(t *testing.T) {
	summary := func(found []finding) (text string) {
		for _, f := range found {
			text += fmt.Sprintf("%s %s;", f.Severity, f.Subject)
		}
		return text
	}
	for _, c := range []struct {
		edits        []string
		client, save string
	}{
		{nil, "", ""},
		{[]string{"ore: Ore", "mineral: {type: Ore, was: [metal, ore]}, luck: int", "Wood, Stone", "Stone, Iron, Wood"}, "", ""},
		{[]string{"  Spark: {save: false}\n", "", "  Cache: {save: false, state: {hits: int}}\n", ""}, "note game.Spark;", ""},
		{[]string{", ore: Ore", "", "  Cache:", "  Sack: {state: {ore: {type: Ore, was: Purse.ore}}}\n  Cache:"}, "", ""},
		{[]string{"ore: Ore", "ore: Ore, luck: {type: int, replicate: all}"}, "note game.Purse.luck;", ""},
		{[]string{"ore: Ore", "ore: {type: Ore, save: false}"}, "", "note game.Purse.ore;"},
		{[]string{"type: int,", "type: int8,"}, "", "risk game.Purse.coins;"},
		{[]string{"type: int,", "type: int64,"}, "risk game.Purse.coins;", ""},
		{[]string{"type: int,", "type: entity,"}, "break game.Purse.coins;", "break game.Purse.coins;"},
		{[]string{"Wood, Stone", "Wood"}, "", "break game.Purse.ore;"},
		{[]string{", ore: Ore", ""}, "", "break game.Purse.ore;"},
		{[]string{"Pay: 1s", ""}, "", "break game.Purse.Pay;"},
		{[]string{"[Purse]", "[]"}, "note game.Player;", "break game.Purse;"},
		{[]string{"thinkers:", "parameters: {size: int}, thinkers:"}, "", "break game.Purse.size;"},
		{[]string{"Player:", "Hero:"}, "note game.Hero;note game.Player;", "break game.Player;"},
	} {
		old, now := twoReleases(t, c.edits...)
		status, stdout, stderr := chitin("compat", "--json", old, now)
		var got compatibility
		must(t, json.Unmarshal([]byte(stdout), &got))
		breaks := strings.Count(c.client+c.save, "break ")
		if summary(got.Client) != c.client || summary(got.Save) != c.save || got.Breaks != breaks || status != min(breaks, 1) {
			t.Errorf("%q: status %d\n%s%s", c.edits, status, stdout, stderr)
		}
	}
}

func TestCompatTellsOfWhatAClientLosesByAnOption(t *testing.T) {
	const before = `package: game
components:
  Purse: {state: {coins: {type: int, replicate: team, predicted: true}}}
  Burning: {replicate: all}
  Ware:
entities: {Hat: {components: [Ware]}, Rock: }
commands:
  Buy: {predicted: true, fields: [{name: ware, type: kind, with: Ware}, {name: count, type: int, optional: true}]}
  Look: [{name: at, type: kind}]
events: {Hit: {to: all, reliable: true, fields: [{name: damage, type: int}]}}
`
	for _, c := range [][3]string{
		{"replicate: team", "replicate: all", "server loses nothing"},
		{"replicate: team", "replicate: owner", "note    game.Purse.coins: it has `replicate: owner`"},
		{"team, predicted: true", "team", "note    game.Purse.coins: it is not predicted"},
		{"replicate: all", "replicate: none", "note    game.Burning: it has `replicate: none`"},
		{"predicted: true, fields", "fields", "note    game.Buy: it is not predicted"},
		{"to: all", "to: viewers", "note    game.Hit: it has `to: viewers`"},
		{"reliable: true", "reliable: false", "note    game.Hit: it is not reliable"},
		{", optional: true", "", "note    game.Buy.count: it is not optional on the server"},
		{"damage, type: int", "damage, type: int, optional: true", "note    game.Hit.damage: it is not optional on the client"},
		{"at, type: kind", "at, type: kind, with: Ware", "risk    game.Look.at: the server needs a kind with Ware, so one of [none, Rock] makes Send fail"},
		{"Hat: {components: [Ware]}", "Hat: ", "risk    game.Buy.ware: the server needs a kind with Ware, so one of [Hat]"},
		{"Look: [", "Look: [{name: through, type: kind, with: Ware}, ", "risk    game.Look.through"},
		{"Look: [", "Look: [{name: through, type: kind, with: Ware, optional: true}, ", "note    game.Look.through"},
	} {
		old, now := t.TempDir(), t.TempDir()
		write(t, filepath.Join(old, "schema.yaml"), before)
		write(t, filepath.Join(now, "schema.yaml"), strings.Replace(before, c[0], c[1], 1))
		if _, stdout, stderr := chitin("compat", old, now); !strings.Contains(stdout, c[2]) {
			t.Errorf("want %q in:\n%s%s", c[2], stdout, stderr)
		}
	}
}

func TestCompatAllowsWhatAHookHandles(t *testing.T) {
	old, now := twoReleases(t, "Wood, Stone", "Wood")
	status, stdout, stderr := chitin("compat", old, now, "--allow", "Purse.ore", "--allow", "Purse.oar")
	const want = "An old client on the new server loses nothing.\nAn old save in the new game:\n  allowed game.Purse.ore: the value Stone is gone\n"
	if status != 0 || stdout != want || !strings.Contains(stderr, `"Purse.oar" matches no break`) {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}

func TestCompatReadsACopyWithTodaysImports(t *testing.T) {
	today := filepath.Join(repoRoot, "examples", "towers", "schema.yaml")
	copied := filepath.Join(t.TempDir(), "last-week.yaml")
	write(t, copied, read(t, today))
	status, stdout, stderr := chitin("compat", copied, today)
	if status != 0 || strings.Count(stdout, "loses nothing") != 2 || !strings.Contains(stderr, "no Go module of its own") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}

func TestCompatReadsAnOldCheckoutsOwnImports(t *testing.T) {
	checkout := func(field string) string {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "go.mod"), "module example.com/game\n")
		write(t, filepath.Join(dir, "schema.yaml"), "package: game\nimport: [example.com/game/items]")
		write(t, filepath.Join(mkdir(t, filepath.Join(dir, "items")), "doc.go"), "package items")
		write(t, filepath.Join(dir, "items", "schema.yaml"), "components: {Item: {state: {"+field+": int}}}")
		return dir
	}
	status, stdout, stderr := chitin("compat", checkout("wear"), checkout("age"))
	if status != 1 || !strings.Contains(stdout, "items.Item.wear: the field is gone") || strings.Contains(stderr, "module") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}
