# A small game that uses every feature of the runtime, for the library's own tests.
enums:
  Mood: [Calm, Angry, Asleep]
flags:
  Perks: [Fast, Quiet]
structs:
  Slot: {item: kind, count: {type: uint8, default: 1, max: 99}, from: entity}

messages:
  Damage:
    - {name: amount, type: float}
    - {name: at, type: vec3, optional: true}
  Die:
  Echo: [{name: depth, type: int}]

components:
  Body:
    state:
      position: {type: vec3, step: 0.01, replicate: all, interpolate: linear, predicted: true, rate: velocity}
      velocity: {type: vec3, step: 0.01, replicate: all, predicted: true}
      yaw: {type: angle, step: 0.25, replicate: all, interpolate: linear, predicted: true}
  Side:
    state:
      team: {type: uint8, replicate: all}
  Health:
    parameters:
      maxHealth: {type: float, default: 100, replicate: all}
    state:
      lost: {type: float, min: 0, step: 0.5, replicate: all}
      deaths: int
    messages: [Damage, Die, Echo]
  Shield:
    requires: {Health: {maxHealth: 220}}
    parameters: {absorbs: float}
    defaults: {absorbs: 0.5}
    state:
      charge: {type: int, replicate: team}
    messages: [{Damage: {before: [Health]}}]
  Turret:
    requires: [Body]
    parameters:
      cooldown: {type: duration, default: 125ms}
    state:
      target: {type: entity, replicate: all}
      shots: int
      scans: int
      waited: duration
    thinkers: {Scan: 250ms, Shoot: cooldown, Explode: manual}
  Gun:
    state:
      ammo: {type: int, default: 1000, replicate: owner, predicted: true}
      cooling: {type: duration, replicate: owner, predicted: true}
  Label:
    parameters:
      text: {type: string, capacity: 12, replicate: all}
  Bag:
    state:
      slots: {type: list, of: Slot, capacity: 3, replicate: all}
      mood: {type: Mood, replicate: all}
      perks: {type: Perks, replicate: team}
      secret: {type: int64, replicate: owner}
      count: {type: uint64, replicate: all}
      exact: {type: float, replicate: all}
      open: {type: bool, replicate: all}
      since: {type: time, replicate: all}
      tilt: {type: quat, step: 0.001, replicate: all, interpolate: linear, predicted: true}
      note: {type: string, capacity: 3000, replicate: all}
  Marker: {replicate: all}
  Traitor: {state: {target: int}}
  Cursed: {replicate: none}
  Badge: {replicate: team}

resources:
  Match:
    parameters: {limit: duration}
    defaults: {limit: 45m}
    state:
      round: {type: int, replicate: all}
      leader: {type: entity, replicate: all}
    thinkers: {NextRound: limit}

entities:
  Crate: {components: {Body: , Health: {maxHealth: 30}}}
  Tower: {components: {Turret: , Side: , Shield: }}
  BigTower: {extends: Tower, components: {Health: {maxHealth: 400}, Turret: {cooldown: 50ms}, Marker: }}
  Player: {components: {Body: , Side: , Health: , Gun: }}
  Rocket: {components: {Body: }}
  Sign: {components: {Body: , Label: }}
  Chest: {components: {Body: , Side: , Bag: }}

input:
  move: {type: vec2, min: -1, max: 1, step: 0.01}
  aim: {type: angle}
  fire: button
commands:
  Say: [{name: text, type: string, capacity: 40}]
  Build:
    - {name: what, type: kind, with: Turret}
    - {name: at, type: vec3, min: -1000, max: 1000}
    - {name: near, type: entity}
    - {name: mood, type: Mood, optional: true}
events:
  Impact: {fields: [{name: at, type: vec3, step: 0.01}, {name: victim, type: entity}]}
  Fired: {fields: [{name: aim, type: angle}]}
  Chat: {to: all, reliable: true, fields: [{name: text, type: string, capacity: 2000}]}
  Warning: {to: team, reliable: true, fields: [{name: level, type: int}]}
  Paid: {to: owner, reliable: true, fields: [{name: amounts, type: list, of: int, capacity: 4}]}
