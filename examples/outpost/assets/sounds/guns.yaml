# Humans' weapons, and what they hit. They are hard: metal (fm at odd ratios), motors and clean beeps.

sounds:
  # Human weapons

  blaster:
    length: 220ms
    volume: 0.45
    vary: 0.4
    reverb: &room {mix: 0.25, tail: 350ms}
    layers:
      - {wave: square, pitch: [1700, 480, 240], lowpass: [6000, 1200]}
      - {wave: sine, pitch: [420, 110], length: 120ms, volume: 0.7}
      - {wave: noise, highpass: 3000, length: 20ms, volume: 0.4}
  rifle:
    length: 140ms
    volume: 0.5
    range: 1.3
    vary: 0.7
    drive: 2
    reverb: *room
    layers:
      - {wave: noise, highpass: 1800, lowpass: 9000, length: 25ms}
      - {wave: noise, bandpass: [1900, 450], resonance: 1.2}
      - {wave: sine, pitch: [230, 70], length: 80ms, volume: 0.8}
  painsaw:
    length: 1s
    loop: true
    volume: 0.3
    drive: 2
    layers:
      - {wave: saw, pitch: 118, lowpass: 3200, resonance: 2, vibrato: {rate: 7, depth: 0.4}}
      - {wave: saw, pitch: 950, bandpass: 2400, vibrato: {rate: 3, depth: 0.3}, volume: 0.45}
      - {wave: noise, bandpass: 4200, resonance: 2, tremolo: {rate: 40, depth: 0.9}, volume: 0.6}
  shotgun:
    length: 800ms
    volume: 0.8
    range: 1.5
    vary: 0.5
    drive: 3
    reverb: &hall {mix: 0.35, tail: 700ms}
    layers:
      - {wave: noise, lowpass: [9000, 1500, 400], length: 380ms}
      - {wave: sine, pitch: [160, 45], length: 240ms, volume: 0.9}
      - {wave: noise, bandpass: [1100, 2400], resonance: 4, start: 480ms, length: 70ms, attack: 12ms, volume: 0.1}
      - {wave: noise, bandpass: [2600, 1300], resonance: 5, start: 630ms, length: 60ms, volume: 0.14}
  lasgun:
    length: 170ms
    volume: 0.55
    vary: 0.3
    reverb: *room
    layers:
      - {wave: saw, pitch: [3400, 1100, 620], bandpass: [4500, 1200], resonance: 1.5}
      - {wave: sine, pitch: [1300, 320], fm: {ratio: 1.5, depth: 2}, length: 120ms, volume: 0.6}
      - {wave: sine, pitch: [200, 100], length: 60ms, volume: 0.5}
  massDriver:
    length: 850ms
    volume: 0.7
    range: 1.5
    vary: 0.2
    drive: 1.5
    reverb: *hall
    layers:
      - {wave: noise, highpass: 2000, length: 40ms}
      - {wave: sine, pitch: [2600, 500, 190, 120], fm: {ratio: 2.41, depth: 3}, length: 450ms, volume: 0.7}
      - {wave: sine, pitch: [130, 42], length: 300ms}
      - {wave: triangle, pitch: [500, 2600], start: 350ms, attack: 380ms, volume: 0.05}
  chaingun:
    length: 160ms
    volume: 0.45
    range: 1.5
    vary: 0.8
    drive: 4
    reverb: *room
    layers:
      - {wave: noise, lowpass: [6500, 500]}
      - {wave: sine, pitch: [150, 52], length: 110ms}
      - {wave: sine, pitch: 870, fm: {ratio: 2.76, depth: 2}, start: 35ms, length: 45ms, volume: 0.12}
  flamer:
    length: 2s
    loop: true
    volume: 0.5
    layers:
      - {wave: noise, lowpass: 420, highpass: 50, tremolo: {rate: 11, depth: 0.4}}
      - {wave: noise, bandpass: [1300, 1800, 1200, 1600, 1300], volume: 0.5}
      - {wave: crackle, pitch: 70, bandpass: 3000, volume: 0.4}
  pulseRifle:
    length: 140ms
    volume: 0.5
    vary: 0.5
    reverb: *room
    layers:
      - {wave: sine, pitch: [900, 210], fm: {ratio: 0.5, depth: 5}}
      - {wave: square, pitch: [260, 90], lowpass: [2500, 400], resonance: 3, volume: 0.6}
      - {wave: noise, bandpass: 5000, length: 20ms, volume: 0.3}
  luciferCharge: # raise its pitch as the charge grows
    length: 1s
    loop: true
    volume: 0.25
    layers:
      - {wave: saw, pitch: 110, lowpass: 900, resonance: 4, tremolo: {rate: 12, depth: 0.5}}
      - {wave: sine, pitch: 443, fm: {ratio: 2, depth: 1.2}, vibrato: {rate: 6, depth: 0.3}, volume: 0.5}
  lucifer:
    length: 750ms
    volume: 0.75
    range: 1.5
    vary: 0.3
    drive: 2
    reverb: *hall
    layers:
      - {wave: saw, pitch: [520, 110, 55], lowpass: [5000, 250], resonance: 4}
      - {wave: sine, pitch: [1400, 180], fm: {ratio: 1.41, depth: 4}, length: 450ms, volume: 0.5}
      - {wave: sine, pitch: [110, 38], length: 500ms}
      - {wave: noise, bandpass: [4000, 500], length: 300ms, volume: 0.6}
  grenadeThrow:
    length: 320ms
    volume: 0.28
    range: 0.5
    layers:
      - {wave: sine, pitch: 2300, fm: {ratio: 1.41, depth: 1}, length: 90ms, volume: 0.6}
      - {wave: noise, bandpass: [500, 1500, 600], resonance: 2, start: 60ms, attack: 90ms}
  grenadeBounce:
    length: 160ms
    volume: 0.35
    range: 0.7
    vary: 1.5
    layers:
      - {wave: sine, pitch: 730, fm: {ratio: 2.76, depth: 1.5}}
      - {wave: noise, lowpass: 900, length: 40ms}
  repair:
    length: 400ms
    volume: 0.45
    range: 0.6
    vary: 1
    layers:
      - {wave: crackle, pitch: 600, bandpass: 4000, hold: 180ms}
      - {wave: saw, pitch: 120, bandpass: 1400, attack: 20ms, hold: 160ms, volume: 0.4}
  reload:
    length: 1500ms
    volume: 0.36
    range: 0.5
    layers:
      - {wave: noise, bandpass: 2400, resonance: 6, length: 50ms, volume: 0.7}
      - {wave: noise, bandpass: [1700, 700], resonance: 3, start: 60ms, length: 220ms, attack: 40ms, volume: 0.35}
      - {wave: noise, bandpass: [700, 1700], resonance: 3, start: 720ms, length: 160ms, attack: 110ms, volume: 0.35}
      - {wave: sine, pitch: [330, 190], fm: {ratio: 3.7, depth: 3}, start: 870ms, length: 80ms}
      - {wave: noise, bandpass: [3000, 1800], resonance: 5, start: 1270ms, length: 70ms, repeat: {times: 2, every: 140ms}}
  emptyClick:
    length: 80ms
    volume: 0.3
    range: 0.4
    layers:
      - {wave: noise, bandpass: 3200, resonance: 7, length: 25ms}
      - {wave: sine, pitch: 1150, fm: {ratio: 2.3, depth: 2}, start: 35ms, length: 30ms, volume: 0.5}
  weaponSwitch:
    length: 220ms
    volume: 0.25
    range: 0.4
    layers:
      - {wave: noise, bandpass: [800, 2000], resonance: 2, length: 140ms, attack: 70ms, volume: 0.5}
      - {wave: sine, pitch: 480, fm: {ratio: 3.7, depth: 3}, start: 130ms, length: 70ms}
  turret:
    length: 120ms
    volume: 0.4
    range: 1.2
    vary: 0.5
    drive: 2.5
    reverb: *room
    layers:
      - {wave: noise, bandpass: [3200, 900], resonance: 2, length: 80ms}
      - {wave: square, pitch: [330, 120], lowpass: 1400, length: 60ms, volume: 0.7}
      - {wave: sine, pitch: 1480, fm: {ratio: 1.41, depth: 1.5}, volume: 0.18}
  rocketPod:
    length: 900ms
    volume: 0.62
    range: 1.5
    vary: 0.7
    drive: 1.5
    reverb: *room
    layers:
      - {wave: sine, pitch: [180, 55], length: 160ms}
      - {wave: noise, bandpass: [600, 2600, 1500, 800], resonance: 1.5, attack: 40ms, hold: 120ms, volume: 0.9}
      - {wave: noise, lowpass: 320, attack: 20ms, tremolo: {rate: 33, depth: 0.6}, volume: 0.6}

  # Impacts

  explosionSmall:
    length: 800ms
    volume: 0.8
    range: 1.8
    vary: 1.5
    drive: 3
    reverb: *hall
    layers:
      - {wave: noise, lowpass: [7000, 900, 300, 140]}
      - {wave: sine, pitch: [130, 38], length: 380ms, volume: 0.8}
      - {wave: crackle, pitch: [220, 25], bandpass: 2200, start: 60ms, volume: 0.2}
  explosionLarge:
    length: 2200ms
    volume: 0.95
    range: 3
    vary: 1
    drive: 4
    reverb: {mix: 0.4, tail: 1200ms}
    layers:
      - {wave: noise, lowpass: [6000, 800, 300, 160, 90], hold: 60ms}
      - {wave: sine, pitch: [95, 40, 28], length: 1100ms, volume: 0.8}
      - {wave: noise, bandpass: [1400, 250], start: 140ms, length: 700ms, attack: 10ms, volume: 0.4}
      - {wave: crackle, pitch: [200, 12], bandpass: [2600, 1200], resonance: 4, start: 200ms, volume: 0.2}
  bulletImpact:
    length: 130ms
    volume: 0.28
    range: 0.6
    vary: 3
    layers:
      - {wave: noise, bandpass: [3800, 1400], length: 45ms}
      - {wave: sine, pitch: [2700, 2100], fm: {ratio: 1.41, depth: 1}, volume: 0.25}
      - {wave: sine, pitch: [320, 160], length: 35ms, volume: 0.5}
  fleshImpact:
    length: 140ms
    volume: 0.34
    range: 0.6
    vary: 2.5
    layers:
      - {wave: noise, lowpass: [2400, 350], resonance: 4}
      - {wave: sine, pitch: [190, 75], length: 80ms, volume: 0.8}
  energyImpact:
    length: 200ms
    volume: 0.3
    range: 0.7
    vary: 2
    layers:
      - {wave: crackle, pitch: [2500, 200], bandpass: 3500}
      - {wave: sine, pitch: [700, 140], fm: {ratio: 1.5, depth: 3}, length: 110ms, volume: 0.6}
