import: [example.com/m/left, example.com/m/right]
messages:
  Die: [{name: words, type: string}]
components:
  Health:
    requires: {base.Health: {max: 400, last: Shock}}
    parameters: {name: {type: string, capacity: 9}}
    messages: [Damage, Die, base.Die]
    thinkers: {Heal: 250ms, Faint: manual}
amend:
  enums: {Cause: [Acid]}
  components: {Shield: {replicate: null}, Owned: {replicate: none}}
  entities:
    BigCrate: {components: {Loot: {slots: [{item: Hero}]}}}
entities:
  Hero: {components: {Health: {name: Ada}, base.Health: {last: Acid}}}
  Ghost: {extends: Hero, components: {Health: {name: null}}}
input:
  move: {type: vec2, min: -1, max: 1, step: 0.01}
  fire: button
commands:
  Trade:
    - {name: give, type: list, of: Slot, capacity: 2, optional: true}
    - {name: note, type: string, capacity: 10, optional: true}
    - {name: for, type: kind, with: Loot}
  Craft: {reply: [{name: made, type: entity}], predicted: true, limit: {count: 3, per: 2s}}
events:
  Won: {to: all, reliable: true}
  Hurt: [{name: cause, type: Cause}, {name: at, type: time}]
