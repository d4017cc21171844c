# What bots do. docs/behaviour.md has the language, and docs/bots.md the conditions and actions.
# A step with "result: failure" happens on the side, and lets the steps below it run too.

alien:
  priorities:
    - {if: {stuckFor: 15s}, do: suicide}
    - {result: failure, do: bite}
    - {while: builder, do: alienBuilder}
    - {retry: 1s, do: grow}
    - {while: {all: [foeWithin: 150, foeHealthBelow: 0.3]}, do: fight}
    - {if: {all: [healthBelow: 0.4, worthSaving]}, retry: 3s, do: {heal: 0.9}}
    - {while: {foeWithin: 200}, retry: 500ms, do: fight}
    - {while: {all: [not: {is: Dretch}, preyWithin: 600]}, retry: 1s, do: wreck}
    - {while: {foeWithin: 500}, retry: 500ms, do: fight}
    - {while: {any: [raiding, not: preyArmed]}, retry: 1s, do: wreck}
    - {retry: 1s, do: fight}
    - {if: {all: [healthBelow: 0.8, homeWithin: 900]}, retry: 3s, do: {heal: 0.95}}
    - {if: {not: raiding}, retry: 1s, do: {defend: 1200}}
    - {if: {not: {any: [raiding, is: Dretch]}}, retry: 1s, do: {defend: 3000}}
    - {if: alienReady, retry: 15s, do: [rally, raid]}
    - {if: raiding, retry: 1s, do: roam}
    - {if: {is: Dretch}, retry: 500ms, do: {roam: 0.35}}
    - {retry: 500ms, do: {roam: 0.6}}

# A few are rash. The rest spend the first minutes in skirmishes, and wait for better than they spawned with.
alienReady:
  any: [raiding, temperBelow: 0.2, all: [after: 4m, not: {is: Dretch}]]

# A dretch is free, and a raider would be shot on the long way home.
worthSaving:
  all: [not: {is: Dretch}, not: raiding]

grow:
  selector:
    - {if: {temperBelow: 0.5}, do: {evolve: [Tyrant, AdvancedDragoon, Dragoon, Marauder, Mantis]}}
    - {if: {all: [not: {temperBelow: 0.5}, temperBelow: 0.75]}, do: {evolve: [AdvancedDragoon, Dragoon, Marauder, Mantis]}}
    - {if: {not: {temperBelow: 0.75}}, do: {evolve: [AdvancedMarauder, Marauder, Mantis]}}

alienBuilder:
  priorities:
    - {retry: 1s, if: {homeWithin: 900}, do: {evolve: [AdvancedGranger, Granger]}}
    - {if: {all: [not: hasTool, vitalWork, canRespawn, is: [Dretch, Mantis]]}, do: [wait: 2s, suicide]}
    - {retry: 1s, do: douse}
    - {retry: 500ms, do: build}
    - {while: {foeWithin: 300}, retry: 1s, do: fight}
    - {while: hasTool, retry: 1s, do: [goHome, {timeLimit: 1s, result: success, do: stay}]}
    - {retry: 1s, do: [goHome, {timeLimit: 1s, result: success, do: roam}]} # to where it has room to evolve

human:
  priorities:
    - {if: {stuckFor: 15s}, do: suicide}
    - {if: {healthBelow: 0.5}, result: failure, retry: 1s, do: medkit}
    - {result: failure, selector: [shoot: 350, {if: {not: {foeWithin: 2000}}, do: {reload: 0.4}}]}
    - {while: builder, do: humanBuilder}
    - {while: {foeWithin: 350}, retry: 500ms, do: fight}
    - {if: {all: [healthBelow: 0.35, not: raiding]}, retry: 3s, do: {heal: 0.95}}
    - {if: {ammoBelow: 0.05}, retry: 3s, do: resupply}
    - {if: {preyWithin: 420}, retry: 1s, do: [throw, {timeLimit: 3s, result: success, do: goHome}]}
    - {retry: 1s, do: wreck}
    - {retry: 1s, do: fight}
    - {while: {any: [homeWithin: 1500, hasTool]}, do: restock}
    - {if: {not: raiding}, retry: 1s, do: {defend: 3000}}
    - {if: humanReady, retry: 15s, do: [rally, raid]}
    - {if: raiding, retry: 1s, do: roam}
    - {retry: 500ms, do: {roam: 0.5}}

# Humans wait longer: a party in armour overruns a nest that has only dretches to guard it.
humanReady:
  any: [raiding, temperBelow: 0.2, all: [after: 7m, not: {is: Soldier}]]

restock:
  priorities:
    - {retry: 2s, do: shop}
    - {if: {healthBelow: 0.8}, retry: 3s, do: {heal: 0.95}}
    - {if: {ammoBelow: 0.6}, retry: 3s, do: resupply}

shop:
  selector:
    - buy: [Battlesuit, MediumArmour, LightArmour]
    - {if: {temperBelow: 0.45}, do: {buy: [PulseRifle, Chaingun, Rifle]}}
    - {if: {all: [not: {temperBelow: 0.45}, temperBelow: 0.9]}, do: {buy: [Lucifer, Chaingun, Shotgun, Rifle]}}
    - {if: {not: {temperBelow: 0.9}}, do: {buy: [Flamer, MassDriver, Lasgun, Rifle]}}
    - {if: {not: {creditsBelow: 600}}, do: {buy: [Grenade, Firebomb]}}

humanBuilder:
  priorities:
    - {retry: 2s, do: {buy: ConstructionKit}}
    - {if: {all: [not: hasTool, vitalWork, canRespawn]}, do: [wait: 5s, suicide]}
    - {while: {foeWithin: 150}, retry: 1s, do: fight}
    - {retry: 500ms, do: build}
    - {retry: 1s, do: repair}
    - {if: {healthBelow: 0.8}, retry: 3s, do: heal}
    - {while: hasTool, retry: 1s, do: [goHome, {timeLimit: 1s, result: success, do: stay}]}
