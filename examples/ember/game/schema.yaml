# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# Ember's things and numbers. Lengths are in tiles. A server that runs with --tune takes up each save of this file.
import: [github.com/chitin-ecs/chitin/components/tilemap]

amend:
  resources: {Physics: {plane: {default: TopDown}, lavaDamage: {default: 20}}}
  components:
    Transform: {position: {step: 0.0078125}, velocity: {step: 0.015625}}
    Mover: {friction: {default: 12}, acceleration: {default: 14}, swimFriction: {default: 8}, swimAcceleration: {default: 10},
      swimScale: {default: 0.4}, carrier: {replicate: all}, offset: {replicate: all}}

enums:
  Tile: [Edge, Grass, Trail, Water, Rail, Trestle, Floor, Lava, Plinth, Tree, Rock, Earth, Basalt, Crystal, Wall, Torch, Chest, Sentry]
  Item: [Wood, Stone, Crystal]
  Phase: {doc: Phase is the time of day. Vigil is the last night and Blaze the reward., values: [Day, Night, Vigil, Blaze]}
  Act: {doc: Act is something to see and hear., values: [Chip, Break, Build, Craft, Feed, Lift, Hurt, Gutter, Wake]}

types:
  Goods: {type: array, of: int16, length: 3, min: 0, max: 999} # a count of each Item
  Coordinate: {type: int16, min: 0, max: 63}
  Span: {type: duration, min: 0ms}
  Length: {type: float, min: 0}

structs:
  Stack: {item: Item, count: {type: int16, min: 0, max: 999}}
  Vein:
    tile: Tile
    blows: {type: uint8, default: 1, min: 1}
    hard: {type: bool, doc: Hard takes a pick.}
    yields: Stack

messages:
  Touched:
    doc: Touched is sent to what a hero uses. A handler that cannot be used says why.
    fields: [{name: by, type: entity}, {name: refusal, type: string}]

resources:
  Land:
    doc: Land is the zone, with its landmarks.
    parameters:
      reach: {type: Length, default: 2.4}
      veins:
        type: list
        of: Vein
        capacity: 16
        default:
          - {tile: Tree, blows: 3, yields: {item: Wood, count: 3}}
          - {tile: Rock, blows: 4, yields: {item: Stone, count: 2}}
          - {tile: Earth, blows: 2}
          - {tile: Basalt, blows: 6, hard: true, yields: {item: Stone, count: 1}}
          - {tile: Crystal, blows: 4, hard: true, yields: {item: Crystal, count: 1}}
          - {tile: Wall, blows: 4, yields: {item: Stone, count: 1}}
          - {tile: Torch, yields: {item: Wood, count: 1}}
          - {tile: Chest, blows: 3, yields: {item: Wood, count: 4}}
          - {tile: Sentry, blows: 6, yields: {item: Crystal, count: 2}}
      regrowth: {type: duration, default: 40ms, min: 10ms, doc: Regrowth is how often one cell may grow back.}
      menace: {type: float, default: 0.065, min: 0, doc: Menace is the chance of a prowler in half a second for each point of threat.}
      mostProwlers: {type: int, default: 30, min: 0}
    state:
      cave: {type: bool, replicate: all}
      hearth: {type: entity, replicate: all}
      beacon: {type: entity, replicate: all}
      passage: {type: entity, replicate: all}
    thinkers: {Regrow: regrowth, Breed: 500ms}
  Sky:
    doc: Sky is the glade's clock. It stands still while nobody is there.
    parameters:
      day: {type: Span, default: 45s}
      night: {type: Span, default: 35s}
      vigil: {type: Span, default: 45s}
      blaze: {type: Span, default: 40s}
    state:
      phase: {type: Phase, replicate: all}
      left: {type: Span, default: 60s, replicate: all}
      nights: {type: int, replicate: all}
    thinkers: {Turn: 200ms}

components:
  Hero:
    requires: [Mover, Health, Client, Arsenal]
    messages: [Die, Touched]
    parameters:
      sleep: {type: Span, default: 6s, doc: Sleep is how long a fallen hero lies there.}
    state:
      bag: {type: Goods, replicate: owner, predicted: true}
      pick: {type: bool, replicate: all, predicted: true}
      digX: {type: Coordinate, replicate: owner, predicted: true, save: false, doc: "DigX and DigY are the cell that has had Blows."}
      digY: {type: Coordinate, replicate: owner, predicted: true, save: false}
      blows: {type: uint8, replicate: owner, predicted: true, save: false}
      opened: {type: entity, replicate: owner, save: false, doc: Opened is the chest that it looks into.}
      invited: {type: entity, replicate: all, save: false}
      party: {type: uint32, replicate: all, doc: Party is 0 for none.}
      inCave: {type: bool, doc: InCave is the zone that its position belongs to.}
    thinkers: {Wake: manual, Look: 200ms}
  Flinch: {doc: Flinch shows everyone each wound., requires: [Health, Transform], messages: [Damage]}
  Light:
    requires: [Transform]
    parameters:
      radius: Length
      slows: {type: float, default: 1, min: 0, max: 1, doc: Slows scales the speed of prowlers in it.}
  Hearth:
    doc: Hearth burns wood by night, and heals those around it.
    requires: [Light]
    messages: [Touched]
    parameters:
      log: {type: Span, default: 10s}
      capacity: {type: duration, default: 120s, min: 1s}
      warmth: {type: float, default: 5, min: 0, doc: Warmth scales the healing of heroes in its light.}
    state:
      fuel: {type: Span, default: 25s, replicate: all}
  Beacon:
    requires: [Light]
    messages: [Touched]
    parameters:
      needs: {type: int, default: 3, min: 1, max: 8}
    state:
      embers: {type: int, replicate: all}
  Passage: {doc: Passage leads to the other zone. It takes those of a party who are within Gathers., requires: [Transform], parameters: {gathers: Length}}
  Nest:
    doc: Nest grows an ember whenever it has none.
    requires: [Transform]
    parameters:
      period: {type: duration, min: 1s}
    thinkers: {Grow: period}
  Cargo:
    doc: Cargo is carried in both arms.
    requires: {Attachment: {axes: World}}
    messages: [Touched]
    parameters:
      slows: {type: float, min: 0.1, max: 1}
      lasts: {type: Span, doc: Lasts is how long it may lie on the ground.}
    thinkers: {Fade: manual}
  Chest:
    requires: [Transform]
    messages: [Touched]
    state:
      goods: {type: Goods, replicate: subscribers, predicted: true}
  Prowler:
    doc: Prowler goes for a hero that it senses, or else for the hearth.
    requires: {Mover: , Flinch: , Corpse: , Team: {side: 2}, Knockback: {speed: 0.6, slide: 150ms}}
    parameters:
      threat: {type: int, min: 0, doc: Threat is the least at which it appears.}
      senses: Length
      bite: {type: Attack, default: {damage: 6, range: 1}}
      drains: {type: Span, doc: Drains is the fuel that a bite takes from the hearth.}
      gnaws: {type: float, default: 0.3, min: 0, max: 1, doc: Gnaws is the chance that a bite breaks a tile in its way.}
      period: {type: duration, default: 900ms, min: 100ms}
    thinkers: {Bite: period}
  Recipe:
    doc: Recipe lets heroes make a kind. One with a tile is built on the ground, and the rest are tools.
    parameters:
      cost: {type: list, of: Stack, capacity: 3}
      tile: {type: Tile, default: Edge}
      about: {type: string, capacity: 48}

entities:
  Hero:
    interest: [nearby, subscribers] # its party subscribes
    components:
      Hero:
      Flinch:
      Body: {min: [-0.3, -0.3, 0], max: [0.3, 0.3, 0], solid: false}
      Mover: {speed: 5}
      Health: {maxHealth: 60, regen: 1, regenDelay: 3s}
      Team: {side: 1}
      Arsenal: {loadout: [Stick]}
      Light: {radius: 3.5}
  Stick: {components: {Weapon: {period: 400ms, width: 0.5, attack: {damage: 10, range: 1.3, harm: Knockback, sparesFriends: true}}}}

  # What heroes make, in the order of its keys.
  Pick: {components: {Recipe: {cost: [{item: Wood, count: 3}, {item: Stone, count: 4}], about: "Digs faster, and through basalt and crystal"}}}
  Sword:
    components:
      Recipe: {cost: [{item: Wood, count: 2}, {item: Crystal, count: 3}], about: "Hits twice as hard, and further"}
      Weapon: {period: 320ms, width: 0.6, attack: {damage: 20, range: 1.7, harm: Knockback, sparesFriends: true}}
  Wall: {components: {Recipe: {tile: Wall, cost: [{item: Stone, count: 1}], about: "Prowlers must go round it, or gnaw"}}}
  Torch: {components: {Recipe: {tile: Torch, cost: [{item: Wood, count: 2}], about: "Its light slows prowlers"}, Light: {radius: 4.5, slows: 0.6}}}
  Chest: {components: {Recipe: {tile: Chest, cost: [{item: Wood, count: 6}], about: "Keeps goods, and shares them"}, Chest: }}
  Sentry:
    components:
      Recipe: {tile: Sentry, cost: [{item: Stone, count: 4}, {item: Crystal, count: 2}], about: "Shoots at prowlers"}
      Body: {min: [-0.3, -0.3, 0], max: [0.3, 0.3, 0], solid: false}
      Team: {side: 1}
      Turret: {weapon: Prism, range: 6.5, yawSpeed: 720, prefers: Nearest}
      Light: {radius: 2}
  Prism: {components: {Weapon: {period: 900ms, missile: Bolt}}}
  Bolt: {save: false, components: {Missile: {speed: 14, size: 0.2, life: 600ms, hit: {damage: 10, sparesFriends: true}}, Light: {radius: 1.5}}}

  Shade:
    save: false
    components:
      Prowler: {threat: 0, senses: 2, drains: 2s}
      Body: {min: [-0.35, -0.35, 0], max: [0.35, 0.35, 0]}
      Mover: {speed: 2.4}
      Health: {maxHealth: 30}
  Flit: {extends: Shade, components: {Prowler: {threat: 3, senses: 9, drains: 1s, bite: {damage: 4, range: 1}}, Mover: {speed: 4}, Health: {maxHealth: 10}}}
  Brute:
    extends: Shade
    components:
      Prowler: {threat: 5, senses: 1, drains: 6s, gnaws: 1, period: 1400ms, bite: {damage: 18, range: 1.1}}
      Body: {mass: 300}
      Mover: {speed: 1.6}
      Health: {maxHealth: 70}

  Hearth: {interest: always, components: {Hearth: , Light: {radius: 8}}}
  Beacon: {interest: always, components: {Beacon: , Light: {radius: 5}}}
  Passage: {interest: always, components: {Passage: {gathers: 6}, Light: {radius: 3.5}}}
  Nest: {interest: always, components: {Nest: {period: 150s}}}
  Ember: {components: {Cargo: {slows: 0.85, lasts: 300s}, Light: {radius: 5.5}}}
  Cart:
    components:
      Deck:
      Body: {min: [-1.1, -0.8, 0], max: [1.1, 0.8, 0]}
      Trajectory: {route: [{wait: 2s, travel: 2500ms}, {position: [20, 0, 0], wait: 2s}], ending: BackAndForth, ease: true}
      Light: {radius: 3}

commands:
  Dig: {fields: [{name: x, type: Coordinate}, {name: y, type: Coordinate}], predicted: true, limit: {count: 4, per: 1s}}
  Build:
    fields: [{name: what, type: kind, with: Recipe}, {name: x, type: Coordinate}, {name: y, type: Coordinate}]
    predicted: true
    limit: {count: 10, per: 1s}
  Craft: {fields: [{name: what, type: kind, with: Recipe}], predicted: true, limit: {count: 5, per: 1s}}
  Stow:
    doc: Stow puts goods in the open chest. A negative count takes them out.
    fields: [{name: chest, type: entity}, {name: item, type: Item}, {name: count, type: int16, min: -999, max: 999}]
    predicted: true
    limit: {count: 20, per: 1s}
  Use: {fields: [{name: target, type: entity}], reply: [], limit: {count: 8, per: 1s}}
  Travel: {reply: [], limit: {count: 2, per: 2s}}
  Invite:
    doc: Invite asks a hero to form a party, or accepts. With none, it leaves the party.
    fields: [{name: whom, type: entity}]
    reply: []
    limit: {count: 4, per: 2s}
  Rename: {fields: [{name: name, type: string, capacity: 16}], reply: [], limit: {count: 3, per: 10s}}

events:
  Acted:
    fields: [{name: act, type: Act}, {name: at, type: vec3, step: 0.0625}, {name: tile, type: Tile}]
  News: {to: all, reliable: true, fields: [{name: text, type: string, capacity: 100}]}
