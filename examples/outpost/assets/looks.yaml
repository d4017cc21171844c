# How each of the game's kinds looks and sounds. docs/art.md explains the keys.

kinds:
  # Classes
  Soldier: &human
    model: Soldier
    stride: 150
    step: {sound: humanStep}
    hurt: {effect: redBlood, sound: humanPain}
    die: {effect: humanDeath, sound: humanDeath}
    spawn: {effect: teleport, sound: humanSpawn}
  LightArmour: {<<: *human, model: LightArmour}
  MediumArmour: {<<: *human, model: MediumArmour}
  Battlesuit: {<<: *human, model: Battlesuit, stride: 180, step: {sound: heavyStep}, hurt: {effect: sparks, sound: humanPain}}
  Dretch: &alien
    model: Dretch
    stride: 90
    step: {sound: alienStep}
    hurt: {effect: greenBlood, sound: alienPain}
    die: {effect: alienDeath, sound: alienDeath}
    spawn: {effect: hatch, sound: alienSpawn}
  Granger: {<<: *alien, model: Granger}
  AdvancedGranger: {<<: *alien, model: AdvancedGranger}
  Mantis: {<<: *alien, model: Mantis, stride: 100}
  Marauder: {<<: *alien, model: Marauder, stride: 130}
  AdvancedMarauder: {<<: *alien, model: AdvancedMarauder, stride: 140}
  Dragoon: &beast {<<: *alien, model: Dragoon, stride: 170, step: {sound: heavyStep}}
  AdvancedDragoon: {<<: *beast, model: AdvancedDragoon, stride: 190}
  Tyrant: {<<: *beast, model: Tyrant, stride: 210}

  # Humans' buildings
  Armoury: &machine
    model: Armoury
    light: {color: [0.4, 0.65, 1], radius: 90}
    spawn: {sound: humanBuildStart}
    building: {effect: assembling}
    finish: {effect: assembled, sound: humanBuildFinish}
    hurt: {effect: sparks, sound: bulletImpact}
    wreck: {effect: smouldering}
    die: {effect: shortCircuit, sound: powerDown}
    impact: {effect: machineExplosion, sound: explosionLarge}
  Reactor:
    <<: *machine
    model: Reactor
    light: {color: [0.4, 0.65, 1], radius: 240}
    idle: {effect: reactorArcs, sound: reactorHum}
    impact: {effect: reactorExplosion, sound: explosionLarge}
  Telenode: {<<: *machine, model: Telenode, idle: {effect: telenodeField}}
  Medipad: {<<: *machine, model: Medipad, light: {color: [0.35, 1, 0.8], radius: 80}, active: {effect: healing}}
  Drill: {<<: *machine, model: Drill, idle: {effect: drillDust}}
  MachineGun: {<<: *machine, model: MachineGun, light: {}, recover: 120ms}
  RocketPod: {<<: *machine, model: RocketPod, light: {}, recover: 400ms}

  # Aliens' buildings
  Barricade: &growth
    model: Barricade
    spawn: {effect: splat, sound: alienBuildStart}
    building: {effect: growing}
    finish: {effect: hatch, sound: alienBuildFinish}
    hurt: {effect: greenBlood, sound: fleshImpact}
    wreck: {effect: bleeding}
    die: {effect: alienDeath, sound: alienDeath}
    impact: {effect: alienBurst, sound: alienBurst}
  Overmind: {<<: *growth, model: Overmind, recover: 700ms, light: {color: [1, 0.7, 0.25], radius: 240}, idle: {effect: thoughts, sound: overmindPulse}}
  Egg: {<<: *growth, model: Egg, light: {color: [0.55, 0.95, 0.25], radius: 90}, idle: {effect: spores}}
  Leech: {<<: *growth, model: Leech, light: &amber {color: [1, 0.65, 0.2], radius: 80}}
  AcidTube: {<<: *growth, model: AcidTube, active: {effect: acid, sound: acid}}
  Spiker: {<<: *growth, model: Spiker, recover: 4s, fire: {effect: puff, sound: spiker}}
  Trapper: {<<: *growth, model: Trapper, recover: 900ms}
  Booster: {<<: *growth, model: Booster, light: *amber, idle: {effect: spores}}
  Hive: {<<: *growth, model: Hive, recover: 600ms, idle: {effect: insects}}

  # Humans' gear
  Blaster: {model: Blaster, view: BlasterView, recover: 250ms, fire: {effect: redFlash, sound: blaster}}
  Rifle: &bullets
    model: Rifle
    view: RifleView
    recover: 90ms
    fire: {effect: muzzleFlash, sound: rifle}
    tracer: {effect: tracer}
    impact: {effect: ricochet, sound: bulletImpact}
  Shotgun: {<<: *bullets, model: Shotgun, view: ShotgunView, recover: 550ms, fire: {effect: muzzleBlast, sound: shotgun}}
  Chaingun: {<<: *bullets, model: Chaingun, view: ChaingunView, fire: {effect: muzzleFlash, sound: chaingun}}
  Lasgun: {model: Lasgun, view: LasgunView, recover: 160ms, fire: {effect: redFlash, sound: lasgun}, tracer: {effect: laser}, impact: {effect: redScorch, sound: energyImpact}}
  MassDriver: {model: MassDriver, view: MassDriverView, recover: 600ms, fire: {effect: mintFlash, sound: massDriver}, tracer: {effect: slug}, impact: {effect: slugImpact, sound: energyImpact}}
  PulseRifle: {model: PulseRifle, view: PulseRifleView, recover: 100ms, fire: {effect: blueFlash, sound: pulseRifle}}
  Flamer: {model: Flamer, view: FlamerView, recover: 100ms, active: {effect: flameJet, sound: flamer}}
  Lucifer: {model: Lucifer, view: LuciferView, recover: 450ms, fire: {effect: violetFlash, sound: lucifer}, active: {effect: luciferCharge, sound: luciferCharge}}
  LuciferAlt: {recover: 300ms, fire: {effect: violetFlash, sound: pulseRifle}}
  Painsaw: {model: Painsaw, view: PainsawView, recover: 80ms, active: {sound: painsaw}, impact: {effect: sawSparks, sound: bulletImpact}}
  ConstructionKit: {model: ConstructionKit, view: ConstructionKitView, recover: 500ms, fire: {sound: repair}, active: {effect: welding}}
  Grenade: {model: Grenade, fire: {sound: grenadeThrow}}
  Firebomb: {model: Firebomb, fire: {sound: grenadeThrow}}
  Jetpack: {model: Jetpack, active: {effect: jet, sound: jetpack}}
  Radar: {model: Radar}

  # Aliens' weapons
  DretchBite: &bite {view: DretchView, fire: {sound: bite}, impact: {effect: scratch}}
  DragoonBite: {<<: *bite, view: DragoonView, recover: 450ms}
  AdvancedDragoonBite: {<<: *bite, view: AdvancedDragoonView, recover: 450ms}
  GrangerClaw: &claw {view: GrangerView, recover: 380ms, fire: {sound: claw}, impact: {effect: scratch}}
  AdvancedGrangerClaw: {<<: *claw, view: AdvancedGrangerView}
  MantisClaw: {<<: *claw, view: MantisView}
  MarauderClaw: {<<: *claw, view: MarauderView}
  AdvancedMarauderClaw: {<<: *claw, view: AdvancedMarauderView}
  TyrantClaw: {<<: *claw, view: TyrantView, recover: 550ms, fire: {sound: clawHeavy}}
  GrangerSpit: {fire: {sound: spit}}
  BarbThrow: {fire: {sound: barb}}
  Zap: {fire: {effect: blueFlash}}

  # Buildings' weapons
  TurretGun: {recover: 120ms, fire: {effect: muzzleFlash, sound: turret}, tracer: {effect: tracer}, impact: {effect: ricochet, sound: bulletImpact}}
  RocketLauncher: {recover: 400ms, fire: {effect: backblast, sound: rocketPod}}
  SwarmLauncher: {recover: 600ms, fire: {effect: puff, sound: spit}}
  BlobLauncher: {recover: 900ms, fire: {effect: puff, sound: trapper}}

  # Missiles
  BlasterBolt: {idle: {effect: blasterBolt}, impact: {effect: redScorch, sound: energyImpact}}
  Pulse: {idle: {effect: pulse}, impact: {effect: blueScorch, sound: energyImpact}}
  LuciferOrb: {idle: {effect: luciferOrb}, impact: {effect: luciferBurst, sound: explosionSmall}}
  LuciferBolt: {idle: {effect: luciferBolt}, impact: {effect: luciferPop, sound: energyImpact}}
  Flame: {idle: {effect: flame}, impact: {effect: flameSplash}}
  Shard: {idle: {effect: shard}, impact: {effect: flameSplash}}
  ThrownGrenade: {model: ThrownGrenade, idle: {effect: fuse}, impact: {effect: explosion, sound: explosionLarge}}
  ThrownFirebomb: {model: ThrownFirebomb, idle: {effect: fuse}, impact: {effect: explosion, sound: explosionSmall}}
  Rocket: {model: Rocket, idle: {effect: rocketTrail}, impact: {effect: smallExplosion, sound: explosionSmall}}
  Swarm: {idle: {effect: swarm, sound: hiveSwarm}, impact: {effect: puff, sound: fleshImpact}}
  Spike: {model: Spike, idle: {effect: spikeTrail}, impact: {effect: scratch, sound: bulletImpact}}
  Blob: {model: Blob, idle: {effect: slime}, impact: {effect: splat, sound: fleshImpact}}
  Spit: {model: Spit, idle: {effect: slime}, impact: {effect: splat, sound: fleshImpact}}
  Barb: {model: Barb, idle: {effect: slime}, impact: {effect: barbBurst, sound: alienBurst}}
  FloorFire: {idle: {effect: floorFire, sound: fire}}

  # Scenery, by the class of a map's entity
  Vines: {model: Vines}
  Tendrils: {model: Tendrils}
  Fern: {model: Fern}
  Fan: {model: Fan}
  Pipes: {model: Pipes}
  Hoist: {model: Hoist}
  Orrery: {model: Orrery}

cues:
  burning: {effect: burning, sound: fire}
  poisoned: {effect: poisoned}
  boosted: {effect: boosted}
  slowed: {effect: slowed}
  zap: {effect: zap, sound: zap}
  evolve: {effect: evolve, sound: evolve}
  deconstruct: {effect: dismantled, sound: deconstruct}
  powerDown: {sound: powerDown}
  powerUp: {sound: powerUp}
  jump: {sound: jump}
  land: {effect: dust, sound: land}
  pounce: {effect: dust, sound: pounce}
  trample: {effect: dust, sound: charge}
  medkit: {effect: medkit, sound: medkit}
  buy: {sound: buy}
  reload: {sound: reload}
  emptyClick: {sound: emptyClick}
  weaponSwitch: {sound: weaponSwitch}
  bounce: {sound: grenadeBounce}
  doorStart: {sound: doorStart}
  doorRun: {sound: doorRun}
  doorStop: {sound: doorStop}
  liftStart: {sound: liftStart}
  liftRun: {sound: liftRun}
  liftStop: {sound: liftStop}
  button: {sound: button}
  rotorRun: {sound: rotorRun}
  hitMark: {sound: hitMark}
  baseWarning: {sound: baseWarning}
  unlock: {sound: unlock}
  chat: {sound: chat}
  menuClick: {sound: menuClick}
  refusal: {sound: refusal}
  victory: {sound: victory}
  defeat: {sound: defeat}
  ambience: {sound: ambience}
