# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# Players, and what all their bodies share.

components:
  Item:
    doc: Item is something that a menu offers. A building's price is its Buildable's cost.
    parameters:
      title: {type: string, capacity: 24}
      about: {type: string, capacity: 96, default: ""}
      side: Side
      price: {type: int, default: 0, min: 0, doc: Price is in credits.}
      unlock: {type: Amount, default: 0, doc: Unlock is the momentum that it needs.}

  Starter:
    doc: Starter marks a class or a weapon that a player may spawn with.
    parameters:
      body: {type: kind, with: Fighter, default: none, doc: Body is who carries a weapon. A class leaves it out.}

  Player:
    doc: Player lasts from joining to leaving, and is on everyone's scoreboard.
    requires: [Client, Team]
    state:
      avatar: {type: entity, replicate: all, doc: "Avatar is None for a client that cannot see it."}
      kills: {type: int, replicate: all}
      deaths: {type: int, replicate: all}
      credits: {type: int, replicate: team}
      class: {type: kind, replicate: team, doc: "Class is the kind of its living body, or none."}
      choice: {type: kind, replicate: owner, doc: "Choice is the Starter that it waits to spawn with, or none."}
      place: {type: int, replicate: owner, doc: "Place in the spawn queue counts from 1, and is 0 outside it."}
      buildWait: {type: Delay, replicate: owner}
      key: {type: list, of: uint8, capacity: 32, doc: "Key is its client's, which may take it over in a loaded save."}
      queuedAt: time
      diedAt: {type: vec3, doc: DiedAt picks the nearest spawn.}
      unpaid: {type: Delay, doc: Unpaid is the time alive since the last wage.}
      refund: {type: Amount, doc: Refund is what devolving has yet to pay back.}
      quietAt: {type: time, doc: QuietAt is when it has earned back all that it said.}

  Avatar:
    doc: Avatar is what a player steers. It keeps its handle, and changes kind to spawn, evolve and die.
    requires: [Transform, Team]
    state:
      player: {type: entity, replicate: all}

  Ghost:
    doc: >-
      Ghost is an avatar with no body. It is told the ammunition of whoever it follows,
      and the credits and economy too if that is in a team of bots alone.
    requires: [Avatar, Spectator]
    state:
      ammo: {type: uint16, replicate: owner}
      clips: {type: uint8, replicate: owner}
      briefed: {type: bool, replicate: owner, doc: Briefed is true if the fields below are filled.}
      credits: {type: int, replicate: owner}
      buildPoints: {type: int, replicate: owner, doc: BuildPoints is those that are free.}
      momentum: {type: Amount, step: 1, replicate: owner}
      unlocked: {type: Amount, replicate: owner}

  Fighter:
    doc: Fighter is an avatar with a body.
    requires: [Avatar, Item, Mover, Health, Arsenal, Knockback]
    messages: [{Damage: {before: [Health]}}, Die, Land, Struck]
    parameters:
      crush: {type: Amount, default: 0.000001953125, doc: "Crush is the damage of landing on an enemy, for each unit of mass × speed²."}
      squash: {type: Amount, default: 0.25, doc: "Squash is the damage in a second of standing on one, for each unit of mass more than it has."}
      squashFrom: {type: Amount, default: 10, doc: SquashFrom is the difference in mass that does no harm.}
    thinkers: {Depart: manual}

entities:
  Participant: {doc: Participant is a player's lasting entity., components: {Player: }}
  Spectating: {doc: Spectating is the avatar of a player in no team., components: {Ghost: , Spectator: {speed: 600}}}
  Waiting: {doc: Waiting is the avatar of a team's player between lives., components: {Ghost: , Spectator: {speed: 0}}}
