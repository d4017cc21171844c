# A game that imports the stock schema and has two files, for the tests of tuning and of names.
import: [github.com/chitin-ecs/chitin/components]
include: [kinds.yaml]

amend:
  components:
    Body:
      mass:
        default: 80

structs:
  Wave: {size: {type: int, default: 3}, facing: quat}

resources:
  Siege:
    parameters:
      gap: duration
      waves: {type: list, of: Wave, capacity: 4}
    defaults:
      gap: 2s
      waves:
        - {size: 8}
        - {}

components:
  Sworn:
    parameters:
      label: {type: string, capacity: 16, default: Oath}
    state:
      to: entity
  Raider:
    doc: "Raider has `quotes`, a \\ and ünïcode in its doc."
    requires:
      Health: {maxHealth: 20}
    state:
      facing: quat
      next: Wave
    parameters:
      lean: quat
      speed: {type: float, min: 0, replicate: all}
      motto: {type: string, capacity: 24}
    defaults:
      motto: "null"
      speed: 3
