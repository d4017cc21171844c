import: [github.com/chitin-ecs/chitin/internal/camp]
amend:
  events: {Burst: {at: {step: 0.5}}}
