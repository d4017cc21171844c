package client

import (
	"errors"
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

const chatBytes = 200

var errNoMatch = errors.New("you are not in a match")

// addOrders adds the commands of a match. Menus and binds run these too.
func (a *app) addOrders() {
	a.addOrder("team", "SIDE", "joins the aliens, the humans, or none", a.joinTeam, sideNames)
	addChoice[game.Starter](a, "spawn", "waits to spawn as a class, or with a weapon", func(kind ecs.Kind) error { return order(a, game.Choose{Starter: kind}) })
	addChoice[game.Alien](a, "evolve", "changes an alien's class", func(kind ecs.Kind) error { return order(a, game.Evolve{Class: kind}) })
	addChoice[game.Ware](a, "buy", "buys at an armoury, and sells what is in the way", func(kind ecs.Kind) error { return order(a, game.Buy{Ware: kind}) })
	addChoice[game.Ware](a, "sell", "sells at an armoury", func(kind ecs.Kind) error { return order(a, game.Sell{Ware: kind}) })
	addChoice[game.Structure](a, "build", "previews a building, for +attack to place", a.preview)
	a.addOrder("use", "", "opens the menu to join, spawn, evolve or shop", always(func(string) { a.menu.Use() }), nil)
	a.addOrder("weapon", "", "takes the other weapon in hand", always(func(string) { a.pilot.Switch(a.match.Session) }), nil)
	a.addOrder("medkit", "", "uses the medkit", func(string) error { return order(a, game.UseMedkit{}) }, nil)
	a.addOrder("throw", "", "throws a grenade or firebomb", func(string) error { return order(a, game.Throw{}) }, nil)
	a.addOrder("kill", "", "ends your life", func(string) error { return order(a, game.Suicide{}) }, nil)
	a.addOrder("follow", "[PLAYER...]", "watches a player, or with no name stops", a.follow, a.playerNames)

	a.addOrder("say", "TEXT...", "tells everyone", func(text string) error { return order(a, game.Say{Text: text}) }, nil)
	a.addOrder("sayteam", "TEXT...", "tells your team", func(text string) error { return order(a, game.Say{Text: text, TeamOnly: true}) }, nil)
	a.addOrder("chat", "", "starts to type a line for everyone", always(func(string) { a.startChat("Say", "say") }), nil)
	a.addOrder("teamchat", "", "starts to type a line for your team", always(func(string) { a.startChat("Team", "sayteam") }), nil)
	a.settings.Name.OnChange(func(name string) {
		fitted := ecs.StringOf[[32]byte](name).String()
		if fitted != name {
			a.tell(fmt.Sprintf("Your name is too long, so others see %q", fitted), nil)
		}
		if a.playing() && a.match.Demo == nil {
			if err := order(a, game.Rename{Name: fitted}); err != nil {
				a.refuse(sentence(err))
			}
		}
	})
}

func (a *app) addOrder(name, usage, help string, run func(string) error, choices func() []string) {
	a.add(name, usage, help, func(text string) error {
		if !a.playing() {
			return errNoMatch
		}
		return run(text)
	}, choices)
}

func order[C game.Command](a *app, command C) error { return session.Order(a.match.Session, command) }

// addChoice adds a command that names a kind with the component T.
func addChoice[T any](a *app, name, help string, choose func(ecs.Kind) error) {
	names := func() (names []string) {
		if a.playing() {
			for _, kind := range ecs.KindsWith[T](a.match.World) {
				names = append(names, a.match.World.KindName(kind))
			}
		}
		return names
	}
	a.addOrder(name, "KIND", help, func(text string) error {
		for _, kind := range ecs.KindsWith[T](a.match.World) {
			if strings.EqualFold(a.match.World.KindName(kind), text) {
				return choose(kind)
			}
		}
		return fmt.Errorf("%q is not one of %s", text, strings.Join(names(), ", "))
	}, names)
}

func sideNames() []string {
	return []string{game.SideName(game.Neutral), game.SideName(game.Aliens), game.SideName(game.Humans)}
}

func (a *app) joinTeam(name string) error {
	for side, sideName := range sideNames() {
		if strings.EqualFold(name, sideName) {
			return order(a, game.JoinTeam{Side: uint8(side)})
		}
	}
	return fmt.Errorf("%q is not one of %s", name, strings.Join(sideNames(), ", "))
}

func (a *app) preview(kind ecs.Kind) error {
	if a.match.Tool() == nil {
		return errors.New(game.Explain(game.RefusalNotBuilder))
	}
	a.pilot.Preview(kind)
	return nil
}

func (a *app) playerNames() (names []string) {
	if a.playing() {
		for player := range game.Players(a.match.World) {
			names = append(names, string(a.match.Name(player)))
		}
	}
	return names
}

func (a *app) follow(name string) error {
	if name == "" {
		return a.match.Follow(ecs.None)
	}
	for player := range game.Players(a.match.World) {
		if strings.EqualFold(string(a.match.Name(player)), name) {
			return a.match.Follow(player)
		}
	}
	return fmt.Errorf("nobody is called %q", name)
}

func (a *app) startChat(prompt, command string) {
	a.keyboard.chat = &chat{prompt, command, ui.Line{Limit: chatBytes}}
}
