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
  entities:
    Crate: {components: {Shield: }}
