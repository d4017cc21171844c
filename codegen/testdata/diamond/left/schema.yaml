import: [example.com/m/base]
components:
  Shield:
    replicate: all
    requires: {Health: {regen: 0}}
    messages: [{Damage: {before: [Health]}}]
amend:
  enums: {Cause: [Shock]}
  components:
    Loot: {grid: {replicate: all}}
    Health: {replicate: team, max: {default: 150, max: 500}, lost: {step: 0.25, replicate: team}}
    Place: {near: {relation: parent, save: false}, seen: {relation: none, save: true}}
    Cache: {save: true}
  events: {Burst: {at: {step: 0.5}, size: {min: 0, max: 9}}}
  entities:
    Spark: {interest: always}
    Crate: {components: {Shield: }}
