# yaml-language-server: $schema=../cmd/chitin/chitin.schema.json
# The stock components. A game's schema imports this one; docs/components.md is the manual.
#
# No unit of length is assumed: a length or a speed has no default, or 0 for "none",
# and goes to clients exactly until a game amends it with a step.

types:
  Amount: {type: float, min: 0}
  Share: {type: float, min: 0, max: 1}
  Delay: {type: duration, min: 0ms}
  Unit: {type: vec3, min: -1, max: 1, step: 0.001}
  Heading: {type: angle, step: 0.05}

enums:
  Stage: {doc: Stage is how far a buildable is through its life., values: [Standing, Constructing, Dying, Wrecked]}
  Preference: {doc: Preference says which target a turret picks., values: [Aim, Nearest, Farthest]}
  Motion: {doc: Motion is something that a mover did. A game may add its own., values: [Jump, Land, Launch, Teleport]}
  Refusal:
    doc: Refusal says why something cannot be built or taken down. A game may add its own.
    values: [None, NotBuildable, NoSurface, TooSteep, NoRoom, NoMain, TooMany, Essential]
  Plane:
    doc: Plane says whether a game is 2D. TopDown has x and y and no gravity, and SideView has x and z.
    values: [None, TopDown, SideView]
  Axes:
    doc: Axes says how far an attachment turns with its parent. Yaw keeps it level, and Aim takes in the parent's pitch and up too.
    values: [Yaw, Aim, World]
  Ending: {doc: Ending says how a trajectory goes on from its last waypoint., values: [Loop, BackAndForth, Stop]}
  Blocking:
    doc: Blocking says what a pusher does about a body with nowhere to go. Only a door can turn back. Crush kills.
    values: [TurnBack, Wait, Crush]

flags:
  Activation:
    doc: Activation is what starts a door, beside Activate. All but Damage need a living mover.
    values: [Approach, Touch, Standing, Damage]
  Tags: {doc: Tags sort bodies for attacks and turrets. A game may add its own., values: [Creature, Structure]}
  Harm:
    doc: >-
      Harm qualifies damage. Pure skips armour, Unprotected skips the share for friendly fire,
      Knockback pushes, and NonLocational ignores hit zones. A game may add its own.
    values: [Pure, Unprotected, Knockback, NonLocational]

structs:
  Attack:
    damage: Amount
    range: {type: Amount, doc: "Range is how far a shot reaches, or the radius of a splash."}
    falloff: {type: Share, doc: Falloff is the share of the damage that is lost at full range.}
    toOrigin: {type: bool, doc: "ToOrigin measures a splash to a body's position, not to its box."}
    whole: {type: bool, doc: Whole rounds scaled damage down.}
    harm: {type: Harm, doc: Harm qualifies the damage.}
    hurts: {type: Tags, doc: "Hurts is the tags that a victim must have, all of them."}
    sparesFriends: {type: bool, doc: SparesFriends leaves those of the attacker's side unhurt.}
    ignites: {type: Share, doc: Ignites is the chance of setting a victim alight.}
  Account: {source: entity, amount: float}
  Zone:
    above: {type: Share, doc: Above is where the zone starts as a share of the body's height.}
    aboveCrouched: {type: Share, doc: AboveCrouched is the same while it crouches. At 0 it is Above.}
    front: {type: Amount, default: 1, doc: Front scales damage from the front and sides.}
    back: {type: Amount, default: 1, doc: Back scales damage from within BackArc.}
  Slot:
    weapon: {type: kind, with: Weapon}
    ammo: {type: uint16, doc: Ammo is the rounds in the clip.}
    clips: {type: uint8, doc: Clips is the spare ones.}
    regained: {type: Delay, doc: Regained is the time toward a round that comes back by itself.}
  Waypoint:
    position: {type: vec3, doc: Position is from the trajectory's origin.}
    angles: {type: vec3, doc: "Angles are yaw, pitch and roll."}
    wait: {type: Delay, doc: Wait is how long it stays here.}
    travel: {type: Delay, doc: Travel is how long it takes to the next.}

messages:
  Damage:
    doc: Damage hurts. Handlers before Health may alter or stop it; those after get it only if it did harm.
    fields:
      - {name: amount, type: float}
      - {name: source, type: entity}
      - {name: via, type: kind}
      - {name: harm, type: Harm}
      - {name: at, type: vec3, optional: true}
      - {name: direction, type: vec3, optional: true}
      - {name: dealt, type: float, doc: Dealt is set by Health to what it lost.}
  ApplyDamageModifier:
    doc: ApplyDamageModifier lets armour scale damage that is not pure.
    fields: [{name: amount, type: float}, {name: harm, type: Harm}, {name: at, type: vec3, optional: true}]
  Heal: [{name: amount, type: float}]
  Die:
    doc: Die is sent once by Health. To end a life, call Kill.
    fields: [{name: killer, type: entity}, {name: via, type: kind}, {name: deconstructed, type: bool}]
  Struck:
    doc: Struck tells an attacker what its attack reached, even if that did no harm.
    fields: [{name: victim, type: entity}, {name: via, type: kind}, {name: dealt, type: float}]
  Ignite: [{name: starter, type: entity}]
  Extinguish: [{name: immunity, type: duration}]
  FinishConstruction:
  PowerUp:
  PowerDown:
  Explode: {doc: "Explode follows a buildable's Die, when it has blown up or crumbled."}
  Blocked:
    doc: Blocked tells a spawner or a pusher that a body stands in its way.
    fields: [{name: by, type: entity}, {name: lasted, type: duration}]
  RateTarget:
    doc: RateTarget lets a turret's other components alter its choice. The highest score wins.
    fields: [{name: target, type: entity}, {name: score, type: float}, {name: refuse, type: bool}]
  Aim:
    doc: Aim is sent to a turret whose barrel is on its target. Hold keeps it from firing, and breaks its lock.
    fields: [{name: target, type: entity}, {name: at, type: vec3}, {name: hold, type: bool}]
  Fire:
    doc: Fire tells a shooter that it used a weapon.
    fields: [{name: weapon, type: kind}, {name: from, type: vec3}, {name: direction, type: vec3}, {name: power, type: float}]
  Steer:
    doc: Steer offers a homing missile its next direction, which a handler may change.
    fields: [{name: direction, type: vec3}]
  Impact:
    doc: Impact tells a missile that it burst. Normal is zero if it hit nothing.
    fields: [{name: at, type: vec3}, {name: normal, type: vec3}, {name: victim, type: entity}]
  Land: [{name: speed, type: float}, {name: onto, type: entity}, {name: cushioned, type: bool}]
  Touch:
    doc: Touch is sent to both bodies on each step in which a mover runs into the other or stands on it.
    fields: [{name: other, type: entity}]
  Triggered:
    doc: Triggered is sent to a mover on each step in a trigger, with its index in the level's Triggers.
    fields: [{name: index, type: int}]
  Activate: {doc: "Activate opens a door, or starts a trajectory that has none.", fields: [{name: by, type: entity}]}
  Arrive: {doc: Arrive tells a door that it has reached an end of its route., fields: [{name: open, type: bool}]}

resources:
  Physics:
    doc: Physics holds the rules that are the same for the whole world.
    parameters:
      gravity: {type: Amount, default: 0, replicate: all, doc: Gravity holds unless the level has its own.}
      plane: {type: Plane, default: None, replicate: all}
      lavaDamage: {type: Amount, default: 130, doc: LavaDamage is per second.}
      slimeDamage: {type: Amount, default: 45, doc: SlimeDamage is per second.}
      lookAhead: {type: Delay, default: 300ms, doc: LookAhead is how early a client gets what is about to round a corner.}

components:
  Transform:
    doc: Transform is where something is, how it moves and which way it faces.
    state:
      position: {type: vec3, replicate: all, interpolate: linear, predicted: true, rate: velocity}
      velocity: {type: vec3, replicate: all, interpolate: linear, predicted: true, rate: Missile.acceleration}
      yaw: {type: Heading, replicate: all, interpolate: linear, predicted: true, doc: Yaw is in degrees from +x toward +y.}
      pitch: {type: Heading, replicate: all, interpolate: linear, predicted: true, doc: Pitch is in degrees above level.}
      up: {type: Unit, default: [0, 0, 1], replicate: all, interpolate: linear, predicted: true}

  Body:
    doc: Body is an axis-aligned box around the position, which can be found, hit and run into.
    requires: [Transform]
    parameters:
      min: {type: vec3, replicate: all, doc: "Min is the lowest corner of the box, from the position."}
      max: {type: vec3, replicate: all, doc: Max is its highest corner.}
      eye: {type: float, default: 0, doc: Eye is how far above the position it looks and shoots from.}
      mass: {type: float, default: 100, min: 0.001}
      tags: {type: Tags, default: none, doc: Tags sort bodies for attacks and turrets.}
    state:
      solid: {type: bool, default: true, replicate: all, predicted: true, doc: Solid stops other bodies and shots.}
      stature: {type: Share, default: 1, step: 0.001, replicate: all, predicted: true, doc: Stature is the share of its height that it stands at.}

  Team:
    doc: Team says whose side something is on. Side 0 has no friends.
    state:
      side: {type: uint8, replicate: all}

  Client:
    doc: Client marks a player, whether a person or a bot.
    state:
      name: {type: string, capacity: 32, replicate: all}
      bot: {type: bool, replicate: all}
      score: {type: int, replicate: all}

  Spectator:
    doc: Spectator flies through walls, or goes where another entity goes.
    requires: [Transform]
    parameters:
      speed: {type: Amount, replicate: owner}
    state:
      following: {type: entity, replicate: owner, doc: "Following is the entity whose Transform it takes on each tick, or none."}

  Health:
    doc: Health takes damage, heals, remembers who hurt it and dies.
    messages: [Damage, Heal]
    parameters:
      maxHealth: {type: float, default: 100, min: 0.001, replicate: all}
      regen: {type: Amount, default: 0, doc: Regen is health per second.}
      regenDelay: {type: Delay, default: 2s, doc: RegenDelay is how long after damage it starts to regenerate.}
      friendlyFire: {type: Amount, default: 1, doc: FriendlyFire scales damage from teammates.}
    state:
      health: {type: float, step: 0.25, replicate: all, doc: Health starts at MaxHealth unless it is given.}
      dead: {type: bool, replicate: all, predicted: true}
      regenPaused: bool
      regenScale: {type: Amount, default: 1, doc: RegenScale scales Regen.}
      regenFrom: {type: time, doc: RegenFrom is when RegenDelay is over.}
      accounts: {type: list, of: Account, capacity: 16, doc: Accounts says who has done how much of its damage.}

  Corpse:
    doc: Corpse makes the dead stop blocking, and despawns them after a while.
    requires: [Health]
    messages: [Die]
    parameters:
      lasts: {type: Delay, default: 0ms, doc: Lasts is how long it stays after Die.}
    thinkers: {Vanish: manual}

  Armor:
    doc: Armor scales damage by where it lands.
    requires: [Health, Body]
    messages: [ApplyDamageModifier]
    parameters:
      general: {type: Amount, default: 1, doc: "General scales damage that has no point, or is NonLocational."}
      zones: {type: list, of: Zone, capacity: 4, default: [], doc: Zones scale the rest. The highest that starts at or below the point counts.}
      backArc: {type: angle, default: 100, min: 0, max: 360, doc: BackArc is how wide its back is.}

  Knockback:
    doc: Knockback turns damage into velocity.
    requires: [Body]
    messages: [Damage]
    parameters:
      speed: {type: Amount, doc: Speed is what one point of damage gives a body of ReferenceMass.}
      referenceMass: {type: Amount, default: 100}
      minScale: {type: Amount, default: 0.5, doc: MinScale is the least that ReferenceMass over its mass counts for.}
      maxScale: {type: Amount, default: 2, doc: MaxScale is the most.}
      slide: {type: Delay, default: 50ms, doc: Slide is how long a mover loses its grip.}

  Mover:
    doc: Mover walks, jumps, crouches and swims by a player's input.
    requires: {Transform: , Body: {tags: Creature}}
    derives: {fields: [Transform.position], while: carrier}
    parameters:
      speed: {type: Amount, replicate: owner}
      stopSpeed: {type: Amount, default: 0, replicate: owner, doc: StopSpeed is the least speed that friction is reckoned from.}
      jumpSpeed: {type: Amount, default: 0, replicate: owner, doc: JumpSpeed is the upward speed of a jump.}
      stepHeight: {type: Amount, default: 0, replicate: owner, doc: StepHeight is the highest ledge that it walks onto.}
      maxSlope: {type: angle, default: 45.6, min: 0, max: 89, replicate: owner, doc: MaxSlope is the steepest ground that it stands on.}
      friction: {type: Amount, default: 7, replicate: owner, doc: "Friction is a rate per second, as are the next four."}
      acceleration: {type: Amount, default: 10, replicate: owner}
      airAcceleration: {type: Amount, default: 1, replicate: owner}
      swimFriction: {type: Amount, default: 2, replicate: owner}
      swimAcceleration: {type: Amount, default: 4, replicate: owner}
      backwardScale: {type: Amount, default: 1, replicate: owner, doc: "BackwardScale is a share of Speed, as are the next three."}
      strafeScale: {type: Amount, default: 1, replicate: owner}
      crouchScale: {type: Amount, default: 0.25, replicate: owner}
      swimScale: {type: Amount, default: 0.5, replicate: owner}
      crouchStature: {type: Share, default: 1, replicate: owner, doc: CrouchStature is 1 for what cannot crouch.}
    state:
      grounded: {type: bool, replicate: all, predicted: true}
      jumpHeld: {type: bool, replicate: owner, predicted: true}
      onPad: {type: bool, replicate: owner, predicted: true}
      sliding: {type: Delay, replicate: owner, predicted: true, doc: Sliding is how much longer it has no grip.}
      slowed: {type: Delay, replicate: owner, predicted: true, doc: Slowed is how much longer SlowScale holds. Slow sets both.}
      slowScale: {type: Share, step: 0.01, replicate: owner, predicted: true}
      carrier: {type: entity, replicate: owner, predicted: true, doc: "Carrier is the body or brushwork that it rides. Its velocity is then relative to that."}
      offset: {type: vec3, replicate: owner, predicted: true, interpolate: linear, doc: Offset is its place on the carrier.}
      placed: {type: vec3, doc: "Placed is where riding last put it, which tells whether other code has moved it."}

  Deck:
    doc: Deck is a floor in a top-down game, such as a raft or a cart. A mover that is over it rides it.
    requires: {Body: {solid: false}}
    replicate: all

  Attachment:
    doc: Attachment holds an entity at a place relative to its parent.
    requires: [Transform]
    derives: {fields: [Transform.position, Transform.velocity, Transform.yaw, Transform.pitch, Transform.up], while: to}
    parameters:
      axes: {type: Axes, default: Yaw, replicate: all, predicted: true}
      turns: {type: bool, default: true, replicate: all, predicted: true, doc: "Turns makes it face as its parent does. Without it, a passenger looks where it likes."}
    state:
      to: {type: entity, relation: parent, replicate: all, predicted: true, doc: "To is the parent, or none while it is loose."}
      offset: {type: vec3, replicate: all, predicted: true, interpolate: linear, doc: "Offset is forward, leftward and upward from the parent."}
      yaw: {type: Heading, replicate: all, predicted: true, interpolate: linear, doc: Yaw is added to the parent's.}

  Trajectory:
    doc: Trajectory moves an entity along a route by the clock, so that clients need only be told when it starts or stops.
    requires: [Transform]
    derives: [Transform.position, Transform.velocity, Transform.yaw, Transform.pitch, Transform.up]
    messages: [Activate]
    parameters:
      route: {type: list, of: Waypoint, capacity: 64, default: [], replicate: all}
      spline: {type: bool, default: false, replicate: all, doc: Spline curves it through the waypoints.}
      ease: {type: bool, default: false, replicate: all, doc: Ease starts and stops it gently at each.}
      ending: {type: Ending, default: Loop, replicate: all}
      spin: {type: vec3, default: [0, 0, 0], replicate: all, doc: "Spin is added to its angles, in degrees a second."}
    state:
      direction: {type: int8, default: 1, min: -1, max: 1, doc: "Direction is the way to go: 1 forward, -1 back, and 0 to stop. It takes effect on the next tick."}
      origin: {type: vec3, replicate: all, doc: Origin starts as the position at which it is spawned.}
      going: {type: int8, replicate: all, doc: "Going is the way that it does go, which is 0 while it is blocked."}
      since: {type: time, replicate: all}
      progress: {type: int64, replicate: all, doc: Progress is how many milliseconds along its route it was at Since.}

  Brushwork:
    doc: Brushwork gives an entity the shape of one of the level's movers, which stops bodies and shots.
    requires: [Transform]
    state:
      index: {type: int, replicate: all, doc: Index is its place in the level's Movers.}

  Pusher:
    doc: Pusher makes the body or brushwork on a trajectory push what is in its way, and carry what lies on it.
    requires: [Trajectory]
    replicate: none
    parameters:
      blocking: {type: Blocking, default: TurnBack}
      damage: {type: Amount, default: 0, doc: "Damage is per second, to what blocks it. Turning back deals a tenth of a second's."}
    state:
      blockedFor: {type: Delay, doc: "BlockedFor is how long it has been blocked, or 0."}

  Door:
    doc: Door runs a trajectory to its end when it is activated, and back after a while. Buttons and lifts are doors too.
    requires: {Trajectory: {direction: 0, ending: Stop}, Pusher: }
    replicate: none
    messages: [Activate, Touch, Damage]
    parameters:
      activation: {type: Activation, default: none}
      reach: {type: Amount, default: 0, doc: Reach is how near to the closed door an Approach is.}
      stay: {type: duration, default: 2s, doc: "Stay is how long it stays open. If it is negative, it never closes."}
    state:
      target: {type: entity, doc: Target is sent Activate when it has opened.}
      group: {type: int, doc: "Doors of one Group, other than 0, open and turn back together. A level's are negative."}
      wanted: {type: bool, doc: Wanted says that it was activated since the last tick.}
      closesAt: time

  FallDamage:
    doc: FallDamage hurts on landing, in proportion to the height fallen.
    requires: [Health]
    messages: [Land]
    parameters:
      safeSpeed: {type: Amount, doc: SafeSpeed is the fastest landing that does no harm.}
      worstSpeed: {type: Amount, doc: WorstSpeed is where the damage stops rising.}
      damage: {type: Amount, default: 100, doc: Damage is what WorstSpeed deals.}
      grades: {type: int, default: 90, min: 1, doc: Grades is the number of steps that it rises in.}

  Ignitable:
    doc: Ignitable burns, hurts what is near and sets others alight.
    requires: [Body]
    messages: [Ignite, Extinguish]
    parameters:
      burn: {type: Amount, default: 12.5, doc: Burn is the damage to itself in a second.}
      heat: {type: Attack, default: {}, doc: Heat is the splash in a second.}
      burnPeriod: {type: duration, default: 100ms, min: 1ms, doc: BurnPeriod is how often Burn and Heat are dealt.}
      checkPeriod: {type: duration, default: 500ms, min: 1ms, doc: CheckPeriod is how often it may go out or spread.}
      minBurn: {type: Delay, default: 4s, doc: MinBurn is how long it is sure to burn after it was last lit.}
      meanBurn: {type: Delay, default: 4s, doc: MeanBurn is how long a lone fire lasts after MinBurn.}
      feedTime: {type: Delay, default: 5s, doc: FeedTime is what a fire in the same place adds to that.}
      feedRange: {type: Amount, default: 0, doc: FeedRange is how near a fire must be to add anything.}
      spreadDelay: {type: Delay, default: 8s, doc: "SpreadDelay is about how long after each lighting it spreads, once."}
      spreadRange: {type: Amount, default: 0, doc: "SpreadRange is how far it spreads to what it sees, the nearer the likelier."}
      floorFire: {type: bool, default: false, doc: "FloorFire starts alight, and despawns when it goes out."}
      floorSlope: {type: angle, default: 44.8, doc: FloorSlope is the steepest floor that LightFloor lights.}
      floorSpacing: {type: Amount, default: 0, doc: FloorSpacing is how far apart LightFloor keeps fires.}
    state:
      burning: {type: bool, replicate: all}
      starter: {type: entity, doc: Starter answers for its damage.}
      litAt: time
      spreadAt: {type: time, doc: SpreadAt is 0 if no spread is pending.}
      immuneUntil: time
    thinkers: {Burn: manual, Check: manual}

  Buildable:
    doc: Buildable is placed on the level, grows, needs power and blows up.
    requires: {Health: , Team: , Body: {tags: Structure}}
    messages: [Die]
    parameters:
      cost: {type: int, default: 0, doc: Cost is for the game to charge.}
      limit: {type: int, default: 0, min: 0, doc: "Limit is the most of its kind in a team, or 0."}
      maxSlope: {type: angle, default: 15, min: 0, max: 180, doc: MaxSlope is the steepest surface that it is placed on. 180 allows ceilings.}
      buildTime: {type: Delay, default: 10s}
      startHealth: {type: float, default: 0.25, min: 0.001, max: 1, doc: StartHealth is the share of its health that it grows from.}
      needsMain: {type: bool, default: true, doc: NeedsMain lets it be built and powered only while its team has a finished main building.}
      blast: {type: Attack, default: {}, doc: Blast is the splash when it explodes.}
      minFuse: {type: Delay, default: 0ms, doc: MinFuse is the least time from its death to the blast.}
      maxFuse: {type: Delay, default: 0ms, doc: MaxFuse is the most.}
      volatile: {type: bool, default: false, doc: "Volatile blasts at once if unfinished, or if hit for twice its health."}
      wreckTime: {type: Delay, default: 0ms, doc: WreckTime is how long its wreck stays.}
    state:
      stage: {type: Stage, replicate: all}
      built: {type: Delay, step: 100ms, replicate: all, doc: Built is how long it has been constructing.}
      powered: {type: bool, default: true, replicate: all}
      cutOff: {type: bool, doc: CutOff is for the game to deny it power.}
      marked: {type: bool, replicate: team, doc: Marked lets a new building replace it.}
      builder: entity
    thinkers: {Explode: manual, Vanish: manual}

  MainBuildable:
    doc: MainBuildable powers its team's buildings, and warns the team when hurt.
    requires: {Buildable: {needsMain: false, limit: 1}}
    replicate: all
    messages: [Damage]
    parameters:
      warnBelow: {type: list, of: Share, capacity: 4, default: [0.75, 0.5, 0.25], doc: WarnBelow lists the shares of its health below which it emits MainWarning.}
      warnEvery: {type: Delay, default: 7500ms, doc: WarnEvery is the least time before it repeats one.}
    state: {warnedLevel: int, warnedAt: time}

  Spawner:
    doc: Spawner is where a team's players appear.
    requires: {Buildable: {needsMain: false}}
    replicate: all
    parameters:
      roomFor: {type: kind, with: Body, doc: RoomFor is the kind whose box must stay clear.}
      clearance: {type: Amount, default: 0, doc: Clearance is the gap along its up between it and a spawned body.}
      rest: {type: Delay, default: 10s, doc: Rest is how long it waits after each use.}
      checkPeriod: {type: duration, default: 500ms, min: 1ms, doc: CheckPeriod is how often it tests its place.}
    state: {readyAt: time, blocked: Delay}
    thinkers: {Check: checkPeriod}

  Mining:
    doc: Mining works less well the more its sphere overlaps those of other miners.
    requires: {Buildable: {needsMain: false}}
    messages: [FinishConstruction, Die]
    parameters:
      range: {type: Amount, doc: Range is the radius of its sphere.}
    state:
      efficiency: {type: Share, step: 0.01, replicate: team, doc: Efficiency is 0 unless it is standing.}

  Missile:
    doc: Missile flies until it hits something or its life ends.
    requires: [Transform, Team]
    parameters:
      speed: Amount
      size: {type: Amount, default: 0, doc: Size is half the side of its box.}
      life: {type: Delay, default: 10s}
      hit: {type: Attack, default: {}, doc: Hit lands on what it meets.}
      splash: {type: Attack, default: {}, doc: Splash lands on all else.}
      hitAtEnd: {type: Amount, default: 1, doc: HitAtEnd scales Hit by the end of its life.}
      splashAtStart: {type: Amount, default: 1, doc: "SplashAtStart scales Splash at launch, and goes to 1 over its life."}
      fizzles: {type: bool, default: false, doc: Fizzles vanishes at the end of its life without bursting.}
      gravity: {type: float, default: 0, doc: Gravity is the share of the world's that it feels.}
      inherit: {type: float, default: 0, doc: Inherit is the share of its shooter's velocity that it gets.}
      bounce: {type: Share, default: 0, doc: Bounce is the share of its speed that it keeps. At 0 it bursts.}
      headStart: {type: Delay, default: 50ms, doc: HeadStart is how much of its flight it makes at launch.}
      turnRate: {type: Amount, default: 0, doc: TurnRate is in degrees per second toward Target.}
      seekAngle: {type: angle, default: 90, min: 0, max: 180, doc: SeekAngle is how far off its course Target may be.}
    state:
      acceleration: {type: vec3, replicate: all}
      owner: entity
      target: entity
      power: {type: Amount, default: 1, step: 0.01, replicate: all}
      age: Delay

  Weapon:
    doc: Weapon makes a kind a weapon, for an Arsenal or a Turret. Its kinds are read, and need never be spawned.
    parameters:
      period: {type: duration, default: 1s, min: 1ms, doc: Period is the time between shots.}
      attack: {type: Attack, default: {}, doc: "Attack lands at once, if it has a range."}
      width: {type: Amount, default: 0, doc: Width is half the side of a melee attack's box.}
      missile: {type: kind, with: Missile, default: none, doc: "Missile is launched for each pellet, if there is one."}
      pellets: {type: int, default: 1, min: 1, max: 256}
      spread: {type: angle, default: 0, min: 0, max: 89, doc: Spread is the most that a pellet is off the aim.}
      clip: {type: uint16, default: 0, doc: Clip is 0 for endless ammunition.}
      clips: {type: uint8, default: 0, doc: Clips is the spare ones.}
      ammoPerShot: {type: uint16, default: 1}
      regain: {type: Delay, default: 0ms, doc: "Regain is how long a round takes to come back by itself, or 0."}
      reload: {type: Delay, default: 2s, doc: Reload is how long a new clip takes.}
      raise: {type: Delay, default: 250ms, doc: Raise is the wait after a reload or a change of weapon.}
      chargeTime: {type: Delay, default: 0ms, doc: "ChargeTime, if set, makes it charge while held and fire on release."}
      minCharge: {type: Delay, default: 100ms, doc: MinCharge is the least charge that fires.}
      backfires: {type: bool, default: false, doc: Backfires bursts its missile on the holder at full charge.}
      automatic: {type: bool, default: false, doc: Automatic attacks any enemy in reach with no button held.}
      secondary: {type: kind, with: Weapon, default: none, doc: Secondary is fired by altFire from this one's ammunition.}

  Arsenal:
    doc: Arsenal carries weapons, and fires the one in hand by a player's input.
    requires: [Body]
    parameters:
      loadout: {type: list, of: {type: kind, with: Weapon}, capacity: 6, default: [], doc: Loadout is the weapons that it starts with.}
    state:
      slots: {type: list, of: Slot, capacity: 6, replicate: owner, predicted: true}
      held: {type: kind, with: Weapon, replicate: all, predicted: true}
      cooldown: {type: Delay, replicate: owner, predicted: true, doc: Cooldown is the wait before its next attack. Raise it to block attacks.}
      reloading: {type: bool, replicate: all, predicted: true}
      charge: {type: Delay, replicate: owner, predicted: true}
      shots: {type: uint8, replicate: owner, predicted: true, doc: Shots seeds the spread.}

  Turret:
    doc: Turret picks an enemy, turns toward it and fires a weapon. It rests while unbuilt, unpowered or dead.
    requires: [Body, Team]
    parameters:
      weapon: {type: kind, with: Weapon}
      range: Amount
      targets: {type: Tags, default: Creature, doc: Targets is the tags that a target must have.}
      prefers: {type: Preference, default: Aim, doc: Prefers chooses among targets. Aim takes the least turn.}
      yawSpeed: {type: Amount, default: 120, doc: YawSpeed is in degrees per second.}
      pitchSpeed: {type: Amount, default: 160, doc: PitchSpeed is in degrees per second.}
      maxDown: {type: angle, default: 30, min: 0, max: 90, doc: MaxDown is how far below level it aims.}
      searchPeriod: {type: Delay, default: 500ms, doc: SearchPeriod is how often it looks for a target.}
      patience: {type: Delay, default: 1s, doc: Patience is how long it follows a target that it cannot see.}
      lockTime: {type: Delay, default: 0ms, doc: LockTime is how long it must be on target before it fires.}
      warmUp: {type: Delay, default: 0ms, doc: WarmUp is how long it must have had power before it fires.}
    state:
      yaw: {type: angle, step: 0.5, replicate: all, interpolate: linear}
      pitch: {type: angle, step: 0.5, replicate: all, interpolate: linear}
      target: entity
      seenAt: time
      searchAt: time
      locked: Delay
      cooldown: Delay

entities:
  LevelMover:
    doc: LevelMover is a door, button, lift or train of the level. systems.Add spawns them.
    interest: always
    components: {Brushwork: , Pusher: }

input:
  move: {type: vec2, min: -1, max: 1, step: 0.02, doc: Move is rightward and forward.}
  yaw: Heading
  pitch: {type: Heading, min: -90, max: 90}
  jump: button
  crouch: button
  fire: button
  altFire: button
  reload: button
  weapon: {type: kind, with: Weapon, doc: Weapon is the one to take in hand. None keeps the present one.}

events:
  Fired:
    doc: Fired is about a shooter. Its Shot method tells where the bullets went.
    fields:
      - {name: weapon, type: kind, with: Weapon}
      - {name: yaw, type: Heading}
      - {name: pitch, type: Heading}
      - {name: seed, type: uint8}
  Burst:
    doc: Burst is about a missile or a buildable that blew up.
    fields: [{name: via, type: kind}, {name: at, type: vec3}, {name: normal, type: Unit, step: 0.1}]
  Wounded:
    doc: Wounded tells a player of its own damage. Direction is the way that it was travelling, or zero.
    to: owner
    fields: [{name: amount, type: Amount, step: 0.25}, {name: direction, type: Unit, step: 0.1}]
  HitMark:
    doc: HitMark tells a player of damage that it dealt.
    to: owner
    fields: [{name: amount, type: Amount, step: 0.25}, {name: fatal, type: bool}]
  Died: {doc: Died is about what has just died., fields: [{name: killer, type: entity}, {name: via, type: kind}]}
  Moved:
    doc: Moved is about a mover. After a teleporter, its player should turn to face Yaw.
    fields: [{name: motion, type: Motion}, {name: yaw, type: angle, step: 1}]
  MainWarning:
    doc: MainWarning counts the thresholds that a main building has fallen below.
    to: team
    reliable: true
    fields: [{name: level, type: uint8}]
