# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# Outpost's rules. Lengths are in units, 32 to the metre. docs/outpost.md says which file holds what.
package: game
import: [github.com/chitin-ecs/chitin/components]
include: [match.yaml, players.yaml, moves.yaml, aliens.yaml, humans.yaml, weapons.yaml, structures.yaml, buildings.yaml, network.yaml, bot.yaml]

amend:
  enums:
    Motion: [WallJump, Pounce, Charge, Thrust]
    Refusal:
      - NoSuchThing
      - MatchOver
      - NoTeam
      - WrongTeam
      - TeamFull
      - Dead
      - Alive
      - Locked
      - NoCredits
      - NoBuildPoints
      - NoArmoury
      - AlreadyHave
      - DoNotHave
      - Conflict
      - NotBuilder
      - Busy
      - TooFar
      - EnemyNear
      - WallWalking
      - FarFromOvermind
      - Unhurt
      - EmptyText
      - Flooding
  flags:
    Tags: [Human, Alien, Soft] # a dretch can bite only what is Soft
    Harm: [Venomless] # does not carry a booster's poison
  resources:
    Physics: {gravity: {default: 800}}
  components:
    Transform: {position: {step: 0.125}, velocity: {step: 0.5}}
    Body: {tags: {replicate: all}}
    Knockback: {speed: {default: 5}}
    Mover: {stepHeight: {default: 18}}
    Spawner: {clearance: {default: 1}}
    Mining: {range: {default: 1000}}
    Ignitable:
      heat: {default: {damage: 20, range: 60, falloff: 1, hurts: Creature}}
      feedRange: {default: 150}
      spreadRange: {default: 120}

types:
  Side: {type: uint8, max: 2} # 0 spectators, 1 aliens, 2 humans
  Period: {type: duration, min: 1ms}
  Spot: {type: vec3, step: 8}
