# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# Ways to move besides walking. Clients predict them all. Each class gives its own figures.

components:
  WallWalk:
    doc: WallWalk makes any surface but sky and ice the floor, while crouch is held.
    requires: [Mover]
    parameters:
      reach: {type: Amount, default: 4, doc: Reach is how far ahead it takes hold of a surface.}
    state:
      clinging: {type: bool, replicate: owner, predicted: true, doc: Clinging is true if it had a hold on the last step.}

  WallJump:
    doc: WallJump jumps off a wall in mid-air.
    requires: [Mover]
    parameters:
      away: {type: Amount, doc: "Away, Upward and Along weigh the wall's normal, up, and the input along the wall."}
      upward: Amount
      along: {type: Amount, default: 0}
      maxSpeed: {type: Amount, default: 1000}
      reach: {type: Amount, default: 8}
      period: {type: Delay, default: 200ms}
      repeats: {type: bool, default: false, doc: Repeats lets jump be held down.}
    state:
      wait: {type: Delay, replicate: owner, predicted: true}

  Leap:
    doc: Leap is the mantis's pounce, which does no damage.
    requires: [Mover]
    parameters:
      distance: {type: Amount, default: 300}
      minPitch: {type: angle, default: 15, min: 1, max: 89}
      maxPitch: {type: angle, default: 45, min: 1, max: 89}
      period: {type: Delay, default: 2s}
      sideSpeed: {type: Amount, default: 400}
      sidePeriod: {type: Delay, default: 750ms}
      wallSpeed: {type: Amount, default: 600}
      wallPeriod: {type: Delay, default: 1200ms}
    state:
      wait: {type: Delay, replicate: owner, predicted: true}

  Pounce:
    doc: Pounce is the dragoon's. It is charged, released, and hits once in flight.
    requires: [Mover, Arsenal]
    parameters:
      speed: Amount
      attack: Attack
      width: {type: Amount, default: 14}
      minCharge: {type: Delay, default: 200ms}
      fullCharge: {type: Period, default: 800ms}
      chargingScale: {type: Amount, default: 0.85, doc: ChargingScale is its share of walking speed meanwhile.}
      recovery: {type: Delay, default: 400ms, doc: Recovery blocks attacks after landing.}
    state:
      charge: {type: Delay, replicate: owner, predicted: true}
      payload: {type: Delay, replicate: owner, predicted: true, doc: Payload is the charge that has yet to hit.}
      flying: {type: bool, replicate: all, predicted: true}

  Trample:
    doc: Trample is the tyrant's charge.
    requires: [Mover]
    messages: [Touch]
    parameters:
      attack: {type: Attack, default: {damage: 85, whole: true, sparesFriends: true, harm: NonLocational}}
      minCharge: {type: Delay, default: 375ms}
      fullCharge: {type: Period, default: 1s}
      fullRun: {type: Period, default: 3s, doc: FullRun is how long a full charge lasts.}
      boost: {type: Amount, default: 1, doc: Boost is the share of speed that a full run adds.}
      period: {type: Delay, default: 300ms}
    state:
      charge: {type: Delay, replicate: owner, predicted: true}
      left: {type: Delay, replicate: owner, predicted: true}
      running: {type: bool, replicate: all, predicted: true}
      wait: Delay
      rammed: {type: list, of: entity, capacity: 8, doc: Rammed is the buildings that this run has hit.}

  Stamina:
    doc: Stamina pays for sprints and jumps. Its rates are for each second.
    requires: [Mover]
    parameters:
      most: {type: int, default: 30000, min: 1}
      resting: {type: int, default: 4500}
      walking: {type: int, default: 2250}
      jogging: {type: int, default: 750}
      sprinting: {type: int, default: 750}
      winding: {type: int, default: 6000, doc: Winding is what a mantis's claw drains.}
      jump: {type: int, default: 3750, doc: "Jump is the cost of one, and what a sprint needs to start."}
      sprintScale: {type: Amount, default: 1.2}
      walkScale: {type: Amount, default: 0.5}
    state:
      used: {type: int, replicate: owner, predicted: true}
      running: {type: bool, replicate: owner, predicted: true}
      winded: {type: Delay, replicate: owner, predicted: true}

  Thruster:
    doc: Thruster makes a pack lift its wearer while jump is held in mid-air.
    parameters:
      speed: {type: Amount, default: 350}
      acceleration: {type: Amount, default: 3}
      fuel: {type: int, default: 30000, min: 1}
      ignition: {type: int, default: 1500}
      burn: {type: int, default: 6000, doc: Burn and Recharge are for each second.}
      recharge: {type: int, default: 3000}
      leak: {type: Amount, default: 300, doc: Leak is the fuel lost for each point of damage before armour.}
