human:
  priorities:
    - {if: {healthBelow: 0.5}, cooldown: 10s, result: failure, do: medkit}
    - while: enemyNear
      selector:
        - {if: losing, timeLimit: 3s, do: {goTo: {place: Medipad, run: yes}}}
        - {chance: 0.3, retry: 1s, cooldown: 4s, do: grenade}
        - fight
    - retry: 2s
      do: shop
    - [roam, wait: 500ms]

shop:
  sequence:
    - goTo: Armoury
    - buy: [Helmet, Rifle]

losing:
  all: [healthBelow: 0.4, not: {any: [enemyWeak, rich]}]
