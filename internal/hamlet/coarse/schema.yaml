import: [github.com/chitin-ecs/chitin/internal/hamlet]
amend:
  events: {Burst: {at: {step: 0.5}}}
