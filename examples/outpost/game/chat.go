package game

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// Check refuses a line with nothing to read, and one too many.
func (c Say) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	if c.TeamOnly && components.SideOf(w, player) == Neutral {
		return RefusalNoTeam
	}
	return checkText(w, player, c.Text)
}

func (c Say) apply(w *ecs.World, player ecs.Entity) {
	speak(w, player)
	if text := ecs.StringOf[[200]byte](printable(c.Text)).String(); c.TeamOnly {
		EmitSaidToTeam(w, player, SaidToTeam{Text: text})
	} else {
		EmitSaid(w, player, Said{Text: text})
	}
}

// Check treats a new name as a line of chat.
func (c Rename) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	return checkText(w, player, c.Name)
}

func (c Rename) apply(w *ecs.World, player ecs.Entity) {
	speak(w, player)
	ecs.Get[components.Client](w, player).Name.Set(freeName(w, c.Name, player))
}

func checkText(w *ecs.World, player ecs.Entity, text string) components.Refusal {
	switch {
	case !ecs.Has[Player](w, player):
		return RefusalNoSuchThing
	case printable(text) == "":
		return RefusalEmptyText
	}
	return refuseIf(flooding(w, player), RefusalFlooding)
}

func flooding(w *ecs.World, player ecs.Entity) bool {
	match := ecs.Resource[Match](w)
	return ecs.Get[Player](w, player).QuietAt.Sub(w.Now()) > ecs.Duration(match.ChatBurst-1)*match.ChatPeriod
}

// speak spends some of a person's allowance of things that everyone is told.
func speak(w *ecs.World, player ecs.Entity) {
	if p := ecs.Get[Player](w, player); !ecs.Get[components.Client](w, player).Bot {
		p.QuietAt = max(p.QuietAt, w.Now()).Add(ecs.Resource[Match](w).ChatPeriod)
	}
}

// printable turns each run of spaces and control characters into one space, so that text is safe in a terminal or a log.
func printable(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return strings.Join(words, " ")
}

// freeName fits a name to a Client, and numbers it if a player other than self has it.
func freeName(w *ecs.World, wanted string, self ecs.Entity) string {
	var fitted components.Client
	if fitted.Name.Set(printable(wanted)); fitted.Name.String() == "" {
		fitted.Name.Set("Player")
	}
	taken := map[string]bool{}
	for e := range Players(w) {
		taken[strings.ToLower(ecs.Get[components.Client](w, e).Name.String())] = e != self
	}
	stem := []rune(strings.TrimSpace(fitted.Name.String()))
	name := string(stem)
	for n := 2; taken[strings.ToLower(name)]; n++ {
		for !fitted.Name.Set(fmt.Sprintf("%s %d", string(stem), n)) {
			stem = stem[:len(stem)-1]
		}
		name = fitted.Name.String()
	}
	return name
}
