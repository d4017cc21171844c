package: winter
components:
  Frost:
    parameters: {chill: {type: int, replicate: all}}
entities:
  Snowman: {components: {Frost: , Health: {maxHealth: 20}}}
