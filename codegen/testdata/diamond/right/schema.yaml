import: [example.com/m/base]
general: {mandatory_components: [Owned]}
components:
  Owned:
    state: {owner: entity, best: Slot}
    messages: [Damage]
amend:
  flags: {Perks: [Quiet, Tough]}
  components:
    Health: {lost: {replicate: owner, interpolate: null}, tilt: {default: null}, regen: {default: null}}
    Loot: {save: false}
  events: {Burst: {at: {step: null}}}
  entities: {Ember: {save: false}}
  resources:
    Match: {limit: {default: 90s}}
entities:
  Barrel: {extends: Crate, components: {Health: {perks: [Fast, Tough]}}}
