resources:
  Table:
    state:
      pile: {type: list, of: int, capacity: 8, replicate: all, predicted: true}

components:
  Hand:
    state:
      cards: {type: list, of: int, capacity: 8, replicate: owner, predicted: true}

entities:
  Seat: {components: [Hand]}

commands:
  Play:
    fields: [{name: seat, type: entity}, {name: card, type: int}]
    predicted: true
    limit: {count: 3, per: 1s}
  Draw:
    fields: []
    reply: [{name: card, type: int}]

events:
  Played: {fields: [{name: card, type: int}], to: all}
