package: camp

components:
  Body:
    state:
      position: {type: vec3, step: 0.01, replicate: all, interpolate: linear}
  Side:
    state:
      team: {type: uint8, replicate: all}
  Chest:
    state:
      label: {type: int64, replicate: all}
      mark: {type: int64, replicate: team}
      drift: {type: float, step: 0.01, replicate: team, interpolate: linear}
      guard: {type: entity, replicate: team}
      gold: {type: int64, replicate: subscribers}
      level: {type: float, step: 0.01, replicate: subscribers, interpolate: linear, rate: drift}
      best: {type: entity, replicate: subscribers}
      code: {type: int64, replicate: owner}
  Banner:
    state:
      motto: {type: int64, replicate: team}
      arms: {type: array, of: int64, length: 4, replicate: team}
  Ledger:
    state:
      plan: {type: array, of: int64, length: 8, replicate: team}
      hoard: {type: array, of: int64, length: 8, replicate: subscribers}
  Cargo:
    state:
      load: {type: array, of: uint8, length: 2048, replicate: all}
  Trapped: {replicate: subscribers}
  Held:
    state:
      by: {type: entity, relation: parent, replicate: all}
  Tied:
    state:
      to: {type: entity, relation: parent, replicate: all}
  Stowed:
    state:
      in: {type: entity, relation: parent}
  Item:
    state:
      worth: {type: int64, replicate: all}

entities:
  Player: {components: [Body, Side]}
  Box: {components: [Body, Side, Chest, Held, Tied, Stowed]}
  Vault: {components: [Chest]}
  Torch: {components: [Body, Held, Item]}
  Gem: {components: [Held, Item]}
  Coin: {components: [Stowed, Item]}
  Contents: {interest: subscribers, components: [Held]}
  Beacon: {interest: always, components: [Body, Side, Held]}
  Stash: {interest: owner, components: [Body, Side]}
  BigStash: {extends: Stash}
  Cache: {extends: Stash, interest: [teammates, subscribers]}

events:
  Creaked: {fields: [{name: note, type: int64}]}
  Clanged: {reliable: true, fields: [{name: by, type: entity}]}
  Looted: {to: subscribers, reliable: true, fields: [{name: gold, type: int64}]}
  Said: {to: all, reliable: true, fields: [{name: text, type: int64}, {name: about, type: entity}]}
  Pinged: {to: all, fields: [{name: note, type: int64}]}
  Warned: {to: team, fields: [{name: note, type: int64}]}

input:
  walk: {type: vec2, step: 0.01}

commands:
  Open: {fields: [{name: chest, type: entity}]}
