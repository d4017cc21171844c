package: related
components:
  Held: {state: {parent: {type: entity, relation: parent, replicate: all}}}
  Tied: {state: {parent: {type: entity, relation: parent, replicate: subscribers}}}
