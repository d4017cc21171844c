package: main

commands:
  Put: [{name: item, type: entity}, {name: into, type: entity}]
  Travel: [{name: zone, type: int}]

components:
  Holder:
    state:
      number: int # which no other has
      birth: int64 # random, so that a replacement differs
      entries: int # how often it has entered a world
      zone: {type: int, replicate: all} # the last that it entered
  Item:
    state:
      holder: {type: entity, relation: parent, replicate: all}
      serial: int
      trades: int

resources:
  Ledger:
    state:
      trades: int
      openings: int # how often a room has been opened on this world
      openedAt: {type: array, of: int64, length: 16} # the ticks of the latest, in a ring

entities:
  Chest: {components: [Holder]}
  Hero: {components: [Holder]}
  Loot: {components: [Item]}
