# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# What players and the server tell each other, besides the stock input and events.

input:
  sprint: button
  walk: button
  ability: {type: button, doc: "Ability leaps, pounces or charges. Zap, barbs and spit are altFire."}

commands:
  JoinTeam: {doc: "JoinTeam changes side. Neutral makes a spectator.", fields: [{name: side, type: Side}]}
  Choose: {doc: "Choose joins the spawn queue with a Starter, or with none leaves it.", fields: [{name: starter, type: kind}]}
  Evolve: {doc: Evolve changes an alien's class., fields: [{name: class, type: kind, with: Alien}]}
  Buy: {doc: "Buy takes a ware, and sells what is in its way.", fields: [{name: ware, type: kind, with: Ware}]}
  Sell: {doc: Sell returns a ware for its price., fields: [{name: ware, type: kind, with: Ware}]}
  UseMedkit: {doc: UseMedkit starts a human's healing.}
  Throw: {doc: Throw throws a human's grenade or firebomb.}
  Build:
    doc: Build starts a building at a plan's Position and Up.
    fields:
      - {name: what, type: kind, with: Structure}
      - {name: at, type: vec3}
      - {name: up, type: vec3, min: -1, max: 1}
  Mark: {doc: "Mark lets new buildings replace one, or takes that back.", fields: [{name: building, type: entity}]}
  Deconstruct: {doc: Deconstruct takes a building down., fields: [{name: building, type: entity}]}
  Follow: {doc: "Follow makes a ghost watch a player, or with None stop.", fields: [{name: player, type: entity}]}
  Suicide: {doc: Suicide ends a life.}
  Say: {doc: Say is a line of chat., fields: [{name: text, type: string, capacity: 200}, {name: teamOnly, type: bool}]}
  Rename: {doc: Rename changes a player's name., fields: [{name: name, type: string, capacity: 32}]}
  Admin: {doc: "Admin does nothing. Journals of the first release hold it.", fields: [{name: line, type: string, capacity: 250}]}

events:
  Printed:
    doc: Printed is a line from the server to one player. Last is set only in demos of the first release.
    to: owner
    reliable: true
    fields: [{name: text, type: string, capacity: 250}, {name: last, type: bool}]
  Refused: {doc: Refused tells a player why its command did nothing., to: owner, reliable: true, fields: [{name: why, type: Refusal}]}
  Said: {doc: Said is about a player., to: all, reliable: true, fields: [{name: text, type: string, capacity: 200}]}
  SaidToTeam: {doc: SaidToTeam is about a player., to: team, reliable: true, fields: [{name: text, type: string, capacity: 200}]}
  Joined: {doc: Joined is about a player that changed side., to: all, reliable: true, fields: [{name: side, type: Side}]}
  Pinged: {doc: "Pinged is about a player, for the scoreboard.", to: all, fields: [{name: milliseconds, type: uint16}]}
  Killed:
    doc: Killed is about a player. Killer is a player or None, and Via a weapon, missile, building, class or none.
    to: all
    reliable: true
    fields: [{name: killer, type: entity}, {name: via, type: kind}]
  Paid: {doc: Paid tells a player of a reward or a fine., to: owner, fields: [{name: credits, type: int}]}
  Spawned:
    doc: Spawned is about an avatar. Its player should turn to face Yaw.
    reliable: true
    fields: [{name: yaw, type: angle, step: 1}]
  Evolved: {doc: Evolved is about an avatar.}
  Equipped: {doc: "Equipped is about an avatar that traded, or was given ammunition or a medkit."}
  Zapped: {doc: "Zapped is a bolt of lightning, about its victim.", fields: [{name: from, type: vec3, step: 1}, {name: to, type: vec3, step: 1}]}
  Volleyed: {doc: Volleyed is about a spiker.}
  Completed: {doc: Completed is about a building., to: team, reliable: true, fields: [{name: what, type: kind}]}
  Lost:
    doc: Lost is about a team's headquarters, one of whose buildings was destroyed. By is a player or None.
    to: team
    reliable: true
    fields: [{name: what, type: kind}, {name: by, type: entity}]
  BaseAttacked: {doc: BaseAttacked is about a team's headquarters., to: team, reliable: true, fields: [{name: base, type: Base}]}
  Unlocked:
    doc: Unlocked is about a team's headquarters. Open is false when the item locks again.
    to: team
    reliable: true
    fields: [{name: item, type: kind}, {name: open, type: bool}]
  MatchEnded: {to: all, reliable: true, fields: [{name: winner, type: Side}]}
