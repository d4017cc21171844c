package: hamlet
messages:
  Give: [{name: to, type: entity}]
  Shake:
commands:
  Put: [{name: item, type: entity}, {name: into, type: entity}]
  Burn: [{name: item, type: entity}]
events:
  Burst: {to: all, reliable: true, fields: [{name: at, type: vec3}]}
components:
  Held:
    state:
      by: {type: entity, relation: parent, replicate: all}
      next: entity # which the thinker gives it to
    messages: [Give]
    thinkers: {Pass: manual}
  Tied: {state: {from: {type: entity, relation: parent, replicate: all}, to: {type: entity, relation: parent, replicate: all}}}
  Aim:
    state:
      at: {type: entity, relation: link, replicate: all}
      fears: {type: entity, relation: link}
      hint: entity
  Grip: {requires: Held, messages: [Shake]}
  Memory:
    state:
      kept: int
      cache: {type: list, of: int64, capacity: 64, save: false}
      mood: {type: int, default: 3, save: false}
      last: int
  Route:
    save: false
    parameters: {pace: {type: int, default: 1}}
    state: {goal: int, created: int, plans: int}
    thinkers: {Plan: 1s}
  Following: {save: false, state: {leader: {type: entity, relation: parent}}}
resources:
  Match: {state: {round: int, leader: {type: entity, relation: link}}}
  Scratch: {save: false, state: {count: {type: int, default: 7}}}
entities:
  Rock:
  Item: {components: [Held]}
  Rope: {components: [Tied]}
  Guard: {components: {Aim: , Memory: {mood: 5}, Route: {pace: 2}}}
  Spark: {save: false, components: [Held]}
  Ember: {extends: Spark}
