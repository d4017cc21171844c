# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# The match as a whole, and each team's economy.

structs:
  Base:
    center: Spot
    radius: {type: Amount, step: 8}
    outpost: {type: bool, doc: Outpost is true if it has no main building.}

resources:
  Match:
    doc: Match is the course and the result of the game.
    parameters:
      timeLimit: {type: Delay, default: 45m, doc: TimeLimit ends the match in a draw.}
      grace: {type: Delay, default: 1s, doc: Grace is the time at the start in which nobody loses.}
      respawnDelay: {type: Delay, default: 1700ms}
      maxLead: {type: int, default: 2, min: 1, doc: "MaxLead is how many more people, bots aside, a team may have than the other."}
      chatBurst: {type: int, default: 5, min: 1, doc: ChatBurst is how many lines and changes of name or team a person may send at once.}
      pingPeriod: {type: Period, default: 3s, doc: PingPeriod is how often scoreboards are told the pings.}
      chatPeriod: {type: Delay, default: 1s, doc: ChatPeriod is how long it takes to earn another.}
    state:
      map: {type: string, capacity: 64, replicate: all}
      mapHash: {type: bytes, capacity: 32, replicate: all, doc: "MapHash is the map's Hash, which tells it from another of its name."}
      content: {type: bytes, capacity: 32, replicate: all, doc: "Content is the hash of the bundle that a server sends for the map, if it has one."}
      over: {type: bool, replicate: all}
      winner: {type: Side, replicate: all, doc: Winner is Neutral after a draw.}
      endedAt: {type: time, replicate: all}
      kills: {type: int, doc: Kills counts players that died by an enemy.}
      built: {type: int, doc: Built counts buildings that players started.}
      destroyed: {type: int, doc: "Destroyed counts buildings that died, but not those deconstructed."}
      overview: {type: vec3, doc: Overview is where spectators start.}
      overviewYaw: angle
    thinkers: {Ping: pingPeriod}

  Budget:
    doc: Budget holds the rules of build points.
    parameters:
      initial: {type: Amount, default: 120}
      perMiner: {type: Amount, default: 30, doc: PerMiner is what a drill or leech yields at full efficiency.}
      recovery: {type: Period, default: 3750ms, doc: Recovery is how long a lost point takes to return at the start.}
      recoveryDoubles: {type: Period, default: 10m}
      transfer: {type: bool, default: true, doc: "Transfer lets a team capture points. Without it, a team over its budget loses power."}
      transferShare: {type: Share, default: 0.5}
      transferWithin: {type: Delay, default: 5s, doc: TransferWithin is how lately an enemy player must have hurt the building.}

  Rewards:
    doc: Rewards holds the rules of credits and score.
    parameters:
      maxCredits: {type: int, default: 2000, min: 0}
      wage: {type: int, default: 200, min: 0}
      wagePeriod: {type: Period, default: 2m, doc: WagePeriod is the time alive that earns a wage.}
      teamKill: {type: int, default: 150, min: 0, doc: TeamKill is the fine for killing a teammate.}
      playerValue: {type: Amount, default: 200}
      priceShare: {type: Amount, default: 0.5, doc: PriceShare is how much of its class or gear adds to a player's value.}
      perBuildPoint: {type: Amount, default: 10, doc: PerBuildPoint is the credits for destroying a building.}
      scorePerCredit: {type: Amount, default: 0.1}
      scorePerBuildPoint: {type: Amount, default: 1, doc: ScorePerBuildPoint is for finishing a building.}

  Momentum:
    doc: Momentum holds the rules of what unlocks classes, gear and buildings.
    parameters:
      most: {type: Amount, default: 300}
      halfLife: {type: Period, default: 5m}
      base: {type: Amount, default: 0.7, doc: Base scales every gain.}
      baseDoubles: {type: Period, default: 30m}
      perKillCredit: {type: Amount, default: 0.013}
      usualPlayers: {type: Amount, default: 9, doc: "UsualPlayers is the match size at which a kill counts once: with fewer, it counts for more."}
      perDestroyed: {type: Amount, default: 0.8}
      perBuilt: {type: Amount, default: 0.6}
      relock: {type: Share, default: 0.93303, doc: Relock is the share of its threshold under which an item locks again.}

  Evolution:
    doc: Evolution holds the rules of changing class.
    parameters:
      creditsPerPoint: {type: int, default: 100, min: 1, doc: CreditsPerPoint is how aliens are shown their credits.}
      dangerRange: {type: Amount, default: 433, doc: DangerRange is half the side of the cube in which humans prevent it.}
      shelter: {type: Amount, default: 1.5, doc: Shelter is how many alien buildings make up for each human or human building.}
      devolveRange: {type: Amount, default: 1000, doc: DevolveRange is from the Overmind.}
      refund: {type: Share, default: 0.9}
      refundRate: {type: Amount, default: 40, doc: RefundRate is in credits a second.}

components:
  Economy:
    doc: Economy is a team's build points and momentum. Only that team is sent it.
    requires: [Team]
    parameters:
      decayPeriod: {type: Period, default: 500ms}
    state:
      total: {type: int, replicate: team}
      spent: {type: int, replicate: team}
      queued: {type: int, replicate: team, doc: Queued is the lost points that have yet to return.}
      captured: {type: int, doc: "Captured is the points taken from the enemy, less those lost to it."}
      recovering: Delay
      momentum: {type: Amount, step: 0.125, replicate: team}
      unlocked: {type: Amount, replicate: team, doc: Unlocked is the highest threshold that is open.}
      spawns: {type: int, replicate: team}
      newest: {type: entity, doc: Newest is the building that was started last.}
    thinkers: {Decay: decayPeriod}

  Bases:
    doc: Bases groups a team's buildings, and those of the enemy that it has seen.
    requires: [Team]
    parameters:
      period: {type: Period, default: 1s}
      deviations: {type: Amount, default: 2.5, doc: Deviations is how far above the mean a gap must be to part two bases.}
      minRadius: {type: Amount, default: 128}
      warnEvery: {type: Delay, default: 15s, doc: WarnEvery is for each base.}
    state:
      own: {type: list, of: Base, capacity: 8, replicate: team}
      enemy: {type: list, of: Base, capacity: 8, replicate: team}
    thinkers: {Survey: period}

entities:
  Headquarters: {doc: Headquarters holds what one team knows., components: {Economy: , Bases: }}
