# What bots remember, and the numbers that they play by. Package bots runs them, and its trees.yaml says what they do when.

enums:
  BotPlacing:
    doc: >-
      BotPlacing is where bots put a building: where the base began, away from its doors, toward its doors,
      on a wall toward its doors, or far from other miners.
    values: [Heart, Rear, Front, Wall, Apart]

structs:
  BotSkill:
    reaction: {type: Delay, doc: Reaction is the time from seeing an enemy to acting on it.}
    tracking: {type: Delay, doc: Tracking is how long it takes to notice that an enemy has changed course.}
    aimError: {type: Amount, doc: AimError is the most degrees that it aims off.}
    turnSpeed: {type: Amount, doc: TurnSpeed is in degrees a second.}
    sight: Amount
    hearing: {type: Amount, doc: Hearing is how near it notices an enemy behind it.}
    fieldOfView: {type: Amount, max: 360}
    dodgePeriod: {type: Delay, doc: DodgePeriod is the usual time between changes of direction in a fight.}
  BotGait:
    bodies: {type: list, of: {type: kind, with: Fighter}, capacity: 6}
  BotProject:
    what: {type: kind, with: Structure}
    count: {type: int, min: 0, default: 1, doc: Count is how many the team should have.}
    where: BotPlacing
    vital: {type: bool, doc: Vital projects may use the points that are kept for people.}
  BotTeam:
    builder: entity
    project: {type: BotProject, doc: "Project is what to build next, or none."}
    shunned: {type: uint32, doc: Shunned has a bit for each project that found no site.}
    forgiveAt: time
    neededAt: {type: time, doc: NeededAt is when the builder last had work.}
    rally: vec3
    rallying: bool
    leaveAt: {type: time, doc: LeaveAt is when those at the rally stop waiting.}

resources:
  BotSkills:
    doc: BotSkills holds how well bots see and aim.
    parameters:
      aliens:
        type: BotSkill
        default: {reaction: 400ms, tracking: 300ms, aimError: 10, turnSpeed: 540, sight: 1500, hearing: 500, fieldOfView: 150, dodgePeriod: 600ms}
      humans:
        type: BotSkill
        default: {reaction: 400ms, tracking: 300ms, aimError: 4.25, turnSpeed: 360, sight: 1500, hearing: 200, fieldOfView: 120, dodgePeriod: 900ms}
      variety: {type: Share, default: 0.25, doc: "Variety is the most that one bot's reaction and aim differ from these, as a share."}
      glance: {type: Period, default: 300ms, doc: Glance is the time between searches for enemies.}
      memory: {type: Delay, default: 3s, doc: Memory is how long it pursues an enemy that it cannot see.}

  BotTactics:
    doc: BotTactics holds how bots move and attack together.
    parameters:
      gaits:
        type: list
        of: BotGait
        capacity: 8
        doc: Gaits groups bodies that share paths. It is read from the schema, and tuning does not change it.
        default:
          - {bodies: [Soldier, LightArmour, MediumArmour, Battlesuit]}
          - {bodies: [Dretch, Mantis]}
          - {bodies: [Granger, AdvancedGranger]}
          - {bodies: [Marauder, AdvancedMarauder, Dragoon]}
          - {bodies: [AdvancedDragoon, Tyrant]}
      party: {type: Share, default: 0.5, doc: Party is the share of a team's bots that a raid waits for.}
      patience: {type: Delay, default: 20s, doc: Patience is the longest that it waits for them.}
      alienRally: {type: Share, default: 0.75, doc: AlienRally is how much of the way to the enemy is left where a raid gathers.}
      humanRally: {type: Share, default: 0.38}
      armedWorth: {type: Amount, default: 3, doc: "ArmedWorth is how much it prefers to wreck a building that fights back."}
      spawnWorth: {type: Amount, default: 2.5}
      mainWorth: {type: Amount, default: 3.5}
      standOff: {type: Amount, default: 240, doc: StandOff is how far from an enemy a human with a gun likes to be.}

  BotPlans:
    doc: BotPlans holds what bots build. A team's builder starts the first project that is short, unlocked and affordable.
    parameters:
      reserve: {type: int, default: 20, min: 0, doc: Reserve is the build points that bots leave to people in their team.}
      baseRadius: {type: Amount, default: 600}
      repairBelow: {type: Share, default: 0.7}
      retire: {type: Delay, default: 10s, doc: Retire is how long a builder is without work before it fights again.}
      aliens:
        type: list
        of: BotProject
        capacity: 32
        default:
          - {what: Overmind, where: Heart, vital: true}
          - {what: Egg, count: 2, where: Rear, vital: true}
          - {what: Leech, where: Rear}
          - {what: AcidTube, count: 4, where: Wall}
          - {what: Egg, count: 4, where: Rear}
          - {what: Booster, where: Rear}
          - {what: Hive, where: Wall}
          - {what: Spiker, count: 2, where: Wall}
          - {what: Trapper, where: Wall}
          - {what: AcidTube, count: 6, where: Wall}
          - {what: Barricade, where: Front}
          - {what: Leech, count: 3, where: Apart}
          - {what: Hive, count: 2, where: Wall}
          - {what: AcidTube, count: 7, where: Wall}
      humans:
        type: list
        of: BotProject
        capacity: 32
        default:
          - {what: Reactor, where: Heart, vital: true}
          - {what: Telenode, count: 2, where: Rear, vital: true}
          - {what: Armoury, where: Rear, vital: true}
          - {what: Drill, where: Rear}
          - {what: Medipad, where: Rear}
          - {what: MachineGun, count: 3, where: Front}
          - {what: Telenode, count: 3, where: Rear}
          - {what: RocketPod, where: Rear}
          - {what: Drill, count: 3, where: Apart}
          - {what: MachineGun, count: 4, where: Front}
          - {what: Medipad, count: 2, where: Rear}
          - {what: Armoury, count: 2, where: Rear}
          - {what: Telenode, count: 4, where: Rear}
          - {what: MachineGun, count: 6, where: Front}

  BotTeams:
    doc: BotTeams is what each team's bots have agreed.
    state: {aliens: BotTeam, humans: BotTeam}

components:
  Bot:
    doc: Bot is on a player that package bots plays, and holds all that it remembers.
    requires: [Player]
    replicate: none
    state:
      side: {type: Side, doc: Side is the team that it joins.}
      talent: {type: float, doc: "Talent is from -1 to 1, for good."}
      temper: {type: Share, doc: "Temper is rolled for each life, and varies what it buys or becomes."}
      mind: {type: list, of: int64, capacity: 32}
      body: {type: kind, doc: "Body is what it was on the last tick, or none if dead."}
      health: float
      yaw: angle
      pitch: angle

      lookAt: time
      alertUntil: {type: time, doc: AlertUntil is how long a wound makes it look all round.}
      foe: {type: entity, doc: Foe is the enemy player that it has in mind.}
      foeAt: vec3
      foeVelocity: vec3
      trackedAt: {type: time, doc: TrackedAt is when it noted those two.}
      seenAt: time
      reactAt: time
      aimError: vec2
      prey: {type: entity, doc: Prey is the enemy building that it has in sight.}

      route: {type: list, of: uint32, capacity: 128}
      goal: {type: vec3, doc: Goal is where the route leads.}
      routed: bool
      routeAt: {type: time, doc: RouteAt is the soonest that it looks for another.}
      noWay: {type: bool, doc: NoWay is true if it found none.}
      dodge: float
      dodgeUntil: time
      holding: {type: bool, doc: "Holding is true while it stays put on purpose, as to heal, build or attack."}
      anchor: {type: vec3, doc: Anchor is where it last made headway.}
      anchoredAt: time
      shake: {type: vec2, doc: Shake is the way that it struggles when stuck.}
      shakeUntil: time

      rallying: {type: bool, doc: Rallying is true once it has set out to join a raid.}
      raiding: bool
      errand: {type: vec3, doc: Errand is where it roams to or builds.}
      errandUp: vec3
      making: kind
