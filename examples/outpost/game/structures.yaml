# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# What buildings can do. The buildings themselves are in buildings.yaml.

components:
  Structure:
    doc: Structure ties a building to its team's economy and warnings.
    requires: [Item, Buildable]
    messages: [Damage, Die, FinishConstruction, Explode]
    parameters:
      layout: {type: string, capacity: 16, doc: Layout is its name in maps and layout files.}
      value: {type: Amount, default: 0, doc: "Value is what destroying it is worth, in build points. 0 means its cost."}
    state:
      earned: {type: Amount, doc: Earned is the momentum that finishing it gave.}
      raidedUntil: {type: time, doc: RaidedUntil is when an enemy player's last blow stops counting toward a capture.}
      raided: bool
      markedAt: {type: time, replicate: team, doc: MarkedAt orders the buildings that give way for build points.}
      quietUntil: {type: time, doc: QuietUntil holds back warnings about it.}
      spotted: {type: bool, doc: Spotted is true once an enemy player has seen it.}

  Machine:
    doc: Machine is a human building.
    requires:
      Structure:
      Item: {side: 2}
      Team: {side: 2}
      Health: {regenDelay: 5s}
      Buildable: {minFuse: 3s, maxFuse: 5s}

  Creep:
    doc: Creep is an alien building. The patch around it slows humans and heals aliens.
    requires:
      Structure:
      Ignitable:
      Item: {side: 1}
      Team: {side: 1}
      Buildable: {minFuse: 2s, maxFuse: 5s, volatile: true, wreckTime: 3500ms}
    parameters:
      radius: Amount
      period: {type: Period, default: 500ms}
      slows: {type: Delay, default: 1s}
    thinkers: {Cling: period}

  Aura:
    doc: Aura splashes all that is near, once in each period.
    requires: [Buildable]
    messages: [Struck]
    parameters:
      attack: {type: Attack, doc: Attack is for each second.}
      period: Period
      arcs: {type: bool, default: false, doc: Arcs shows each hit as lightning.}
    state:
      firing: {type: bool, replicate: all}
    thinkers: {Pulse: period}

  Armoury:
    doc: Armoury trades with the humans near it.
    requires: [Buildable]
    parameters:
      range: Amount

  Resupply:
    doc: Resupply refills the weapons of nearby humans that are not firing.
    requires: [Buildable]
    parameters:
      range: {type: Amount, default: 128}
      energyOnly: {type: bool, default: false}
      period: {type: Period, default: 500ms}
    thinkers: {Refill: period}

  Medipad:
    doc: Medipad cures all who stand on it, heals one at a time, and hands out medkits.
    requires: [Buildable]
    parameters:
      health: {type: Amount, default: 10, doc: Health and Stamina are for each second.}
      stamina: {type: Amount, default: 4500}
      height: {type: Amount, default: 32, doc: Height is how far above its top it works.}
      period: {type: Period, default: 100ms}
    state:
      patient: {type: entity, replicate: all}
    thinkers: {Treat: period}

  Pod:
    doc: Pod is a turret that keeps its splash off its own side, and shuts when an enemy is close.
    requires: [Turret, Buildable]
    messages: [RateTarget, Aim]
    parameters:
      margin: {type: Amount, default: 62, doc: Margin is the gap between its bounding sphere and an enemy's that shuts it.}
      period: {type: Period, default: 200ms}
    state:
      shut: {type: bool, replicate: all}
    thinkers: {Watch: period}

  Gaze:
    doc: Gaze watches one player, and hurts it if that is a human in range.
    requires: [Buildable]
    parameters:
      attack: Attack
      sight: {type: Amount, default: 1000}
      period: {type: Period, default: 1s}
    state:
      target: {type: entity, replicate: all}
    thinkers: {Stare: period}

  Barricade:
    doc: Barricade ducks to let aliens by.
    requires: [Buildable]
    messages: [Touch, Die, PowerDown]
    parameters:
      ducked: {type: Share, default: 0.25, doc: Ducked is the share of its top's height that is left.}
      stays: {type: Delay, default: 500ms}
      period: {type: Period, default: 1s}
    state: {duckedAt: time}
    thinkers: {Rise: period}

  Booster:
    doc: Booster makes the aliens that touch it poisonous, and heals those near it.
    requires: [Buildable]
    messages: [Touch]
    parameters:
      lasts: {type: Delay, default: 20s}
      range: {type: Amount, default: 200}
      healing: {type: Amount, default: 8}

  Hive:
    doc: Hive sends a swarm after a human that comes near, or that hurts it.
    requires: [Buildable]
    messages: [Damage]
    parameters:
      weapon: {type: kind, with: Weapon, default: SwarmLauncher}
      range: {type: Amount, default: 500}
      period: {type: Period, default: 500ms}
    state: {readyAt: time}
    thinkers: {Search: period}

  Trapper:
    doc: Trapper spits at where a human in front of it will be.
    requires: [Buildable]
    parameters:
      weapon: {type: kind, with: Weapon, default: BlobLauncher}
      range: {type: Amount, default: 400}
      cone: {type: angle, default: 31.8, min: 0, max: 180, doc: Cone is measured from its surface's normal.}
      period: {type: Period, default: 100ms}
    state: {target: entity, readyAt: time}
    thinkers: {Search: period}

  Spiker:
    doc: Spiker waits for the moment when a volley will do the most harm.
    requires: [Buildable]
    messages: [Damage]
    parameters:
      spike: {type: kind, with: Missile, default: Spike}
      rings: {type: list, of: {type: int, min: 1, max: 32}, capacity: 8, default: [10, 8, 6, 2], doc: "Rings is the spikes in each, from the base up."}
      range: {type: Amount, default: 500}
      trigger: {type: Amount, default: 250, doc: Trigger is the range that arms it.}
      enough: {type: Amount, default: 60, doc: Enough is the expected damage that it does not wait to better.}
      rest: {type: Delay, default: 5s}
      period: {type: Period, default: 500ms}
      armedPeriod: {type: Period, default: 100ms}
    state:
      armed: {type: bool, replicate: all}
      expected: Amount
      readyAt: time
    thinkers: {Sense: period}
