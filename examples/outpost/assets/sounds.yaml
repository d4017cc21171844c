# Outpost's sounds, in the format of docs/audio.md.
#
# Humans are hard: metal (fm at odd ratios), motors and clean beeps.
# Aliens are wet: resonant noise, wobbling pitch and no straight edges.
# Sounds with "loop: true" are for Mixer.Loop, the rest for Mixer.Play.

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

  # Alien attacks

  bite:
    length: 210ms
    volume: 0.5
    range: 0.7
    vary: 1.5
    drive: 1
    layers:
      - {wave: noise, bandpass: 2700, resonance: 4, length: 25ms, repeat: {times: 2, every: 45ms}}
      - {wave: crackle, pitch: [1200, 150], bandpass: [1800, 700], resonance: 3, start: 45ms}
      - {wave: sine, pitch: [260, 85], start: 45ms, length: 90ms, volume: 0.6}
  claw:
    length: 260ms
    volume: 0.46
    range: 0.7
    vary: 1.5
    layers:
      - {wave: noise, bandpass: [700, 3600, 1100], resonance: 3, attack: 75ms}
      - {wave: noise, highpass: 3000, lowpass: 8000, start: 70ms, length: 130ms, tremolo: {rate: 85, depth: 0.9}, volume: 0.45}
  clawHeavy:
    length: 420ms
    volume: 0.55
    vary: 1
    drive: 1.5
    layers:
      - {wave: noise, bandpass: [260, 1700, 380], resonance: 2.5, attack: 100ms}
      - {wave: saw, pitch: [95, 58], lowpass: 650, resonance: 3, attack: 30ms, tremolo: {rate: 31, depth: 0.7}, volume: 0.6}
  pounce:
    length: 480ms
    volume: 0.55
    vary: 1
    layers:
      - {wave: saw, pitch: [150, 340, 230], bandpass: [600, 1900, 900], resonance: 3, vibrato: {rate: 34, depth: 2}, attack: 30ms, hold: 90ms}
      - {wave: noise, bandpass: [400, 2200, 800], resonance: 1.5, attack: 120ms, volume: 0.7}
      - {wave: sine, pitch: [140, 60], length: 100ms, volume: 0.7}
  charge:
    length: 1100ms
    volume: 0.7
    range: 1.5
    vary: 0.7
    drive: 3
    reverb: *room
    layers:
      - {wave: saw, pitch: [58, 92, 84, 52], lowpass: [400, 1100, 350], resonance: 4, vibrato: {rate: 23, depth: 1.5}, attack: 120ms, hold: 400ms}
      - {wave: noise, bandpass: [600, 1400, 500], resonance: 2, tremolo: {rate: 27, depth: 0.8}, attack: 150ms, hold: 300ms, volume: 0.6}
  zap:
    length: 480ms
    volume: 0.42
    vary: 1
    drive: 3
    layers:
      - {wave: saw, pitch: [130, 85], fm: {ratio: 7.3, depth: 3}, highpass: 400, lowpass: 7000, tremolo: {rate: 29, depth: 0.8}, hold: 140ms, volume: 0.6}
      - {wave: crackle, pitch: [1800, 200], bandpass: 4500, hold: 180ms}
      - {wave: sine, pitch: [4200, 500], length: 70ms, volume: 0.5}
  barb:
    length: 360ms
    volume: 0.5
    vary: 1
    layers:
      - {wave: sine, pitch: [130, 430], length: 60ms}
      - {wave: noise, bandpass: [4200, 1300], resonance: 9, start: 25ms, attack: 15ms, volume: 0.8}
      - {wave: noise, lowpass: [2000, 400], resonance: 4, length: 110ms, volume: 0.7}
  spit:
    length: 220ms
    volume: 0.36
    range: 0.7
    vary: 2
    layers:
      - {wave: noise, bandpass: [800, 3000], resonance: 4, attack: 8ms, tremolo: {rate: 55, depth: 0.6}}
      - {wave: sine, pitch: [240, 720], length: 70ms, volume: 0.7}
  acid:
    length: 1s
    volume: 0.4
    range: 0.8
    vary: 1.5
    layers:
      - {wave: noise, bandpass: [3200, 6000], resonance: 1.2, attack: 50ms, hold: 250ms, volume: 0.7}
      - {wave: crackle, pitch: 55, bandpass: [500, 1300, 700, 1500], resonance: 22, hold: 450ms}
      - {wave: sine, pitch: [190, 560], length: 60ms, repeat: {times: 4, every: 130ms}, volume: 0.35}
  trapper:
    length: 300ms
    volume: 0.42
    vary: 1.5
    layers:
      - {wave: sine, pitch: [90, 380, 140], vibrato: {rate: 38, depth: 3}, attack: 10ms}
      - {wave: noise, lowpass: [500, 1800, 300], resonance: 6, attack: 20ms, volume: 0.7}
  hiveSwarm:
    length: 2s
    loop: true
    volume: 0.55
    range: 0.8
    vary: 1
    layers:
      - {wave: saw, pitch: 212, bandpass: 1300, vibrato: {rate: 3.5, depth: 1}, tremolo: {rate: 2.5, depth: 0.5}}
      - {wave: saw, pitch: 247, bandpass: 1900, vibrato: {rate: 5.5, depth: 0.8}, tremolo: {rate: 4, depth: 0.6}}
      - {wave: saw, pitch: 181, bandpass: 900, vibrato: {rate: 2, depth: 1.4}, volume: 0.8}
      - {wave: noise, bandpass: 5000, resonance: 2, tremolo: {rate: 60, depth: 0.9}, volume: 0.25}
  spiker:
    length: 450ms
    volume: 0.58
    vary: 1
    layers:
      - {wave: sine, pitch: [240, 70], length: 130ms}
      - {wave: noise, bandpass: [5200, 2200], resonance: 7, length: 110ms, repeat: {times: 6, every: 37ms}, volume: 0.6}
      - {wave: noise, bandpass: [3000, 1200], resonance: 7, start: 15ms, length: 160ms, repeat: {times: 4, every: 59ms}, volume: 0.45}

  # Moving

  humanStep:
    length: 150ms
    volume: 0.24
    range: 0.45
    vary: 2
    layers:
      - {wave: sine, pitch: [150, 75], length: 70ms}
      - {wave: noise, bandpass: [1500, 700], length: 50ms, volume: 0.7}
      - {wave: sine, pitch: 410, fm: {ratio: 2.76, depth: 1.2}, volume: 0.14}
      - {wave: noise, bandpass: 2400, start: 50ms, length: 45ms, attack: 5ms, volume: 0.25}
  alienStep:
    length: 120ms
    volume: 0.22
    range: 0.35
    vary: 3
    layers:
      - {wave: noise, bandpass: 3100, resonance: 8, length: 20ms, repeat: {times: 2, every: 58ms}}
      - {wave: noise, bandpass: 1900, resonance: 8, start: 24ms, length: 26ms, repeat: {times: 2, every: 66ms}, volume: 0.7}
  heavyStep: # tyrants, dragoons and battlesuits
    length: 260ms
    volume: 0.3
    range: 0.8
    vary: 1.5
    drive: 1.5
    layers:
      - {wave: sine, pitch: [100, 42], attack: 3ms}
      - {wave: noise, lowpass: [1200, 200], length: 140ms, volume: 0.7}
  jump:
    length: 190ms
    volume: 0.2
    range: 0.45
    vary: 1.5
    layers:
      - {wave: noise, bandpass: [500, 1500], resonance: 1.5, attack: 35ms}
      - {wave: sine, pitch: [110, 190], length: 80ms, volume: 0.6}
  land:
    length: 230ms
    volume: 0.36
    range: 0.6
    vary: 1.5
    layers:
      - {wave: sine, pitch: [130, 50], length: 160ms}
      - {wave: noise, lowpass: [2200, 300], length: 130ms, volume: 0.8}
      - {wave: noise, bandpass: 1900, resonance: 4, start: 55ms, length: 90ms, volume: 0.2}
  jetpack:
    length: 2s
    loop: true
    volume: 0.36
    layers:
      - {wave: noise, lowpass: 520, highpass: 70, tremolo: {rate: 24, depth: 0.3}}
      - {wave: noise, bandpass: 2600, volume: 0.45}
      - {wave: triangle, pitch: 1650, vibrato: {rate: 2, depth: 0.15}, volume: 0.05}

  # Pain and death

  humanPain: # one voice through two vowel resonances
    length: 260ms
    volume: 0.45
    range: 0.8
    vary: 1.5
    drive: 1
    layers:
      - &grunt {wave: saw, pitch: [150, 172, 112], bandpass: [680, 520], resonance: 5, vibrato: {rate: 43, depth: 0.5}, attack: 12ms, hold: 60ms}
      - {<<: *grunt, bandpass: [1250, 1050], volume: 0.6}
      - {wave: noise, bandpass: 2400, resonance: 2, attack: 10ms, volume: 0.15}
  humanDeath:
    length: 1100ms
    volume: 0.58
    vary: 1
    drive: 1
    reverb: *room
    layers:
      - &cry {wave: saw, pitch: [185, 205, 150, 100, 68], bandpass: [780, 700, 420], resonance: 5, vibrato: {rate: 31, depth: 0.7}, length: 850ms, attack: 20ms, hold: 330ms}
      - {<<: *cry, bandpass: [1300, 1150, 800], volume: 0.6}
      - {wave: noise, bandpass: [2500, 1400], resonance: 2, length: 800ms, attack: 40ms, hold: 200ms, volume: 0.15}
      - {wave: noise, lowpass: [700, 120], start: 760ms, length: 180ms, repeat: {times: 2, every: 140ms}, volume: 0.7}
  alienPain:
    length: 280ms
    volume: 0.42
    range: 0.8
    vary: 2
    layers:
      - {wave: saw, pitch: [620, 1050, 560], bandpass: [1700, 2700, 1400], resonance: 3, vibrato: {rate: 47, depth: 2}, attack: 8ms, hold: 60ms}
      - {wave: noise, bandpass: 4200, resonance: 2, attack: 15ms, volume: 0.35}
  alienDeath:
    length: 1s
    volume: 0.58
    vary: 1.5
    reverb: *room
    layers:
      - {wave: saw, pitch: [800, 1150, 520, 240, 110], bandpass: [2500, 1600, 500], resonance: 3, vibrato: {rate: 33, depth: 2.5}, attack: 10ms, hold: 330ms}
      - {wave: noise, lowpass: [2600, 300], resonance: 5, length: 300ms, volume: 0.7}
      - {wave: crackle, pitch: 60, bandpass: [900, 350], resonance: 16, start: 350ms, hold: 250ms, volume: 0.5}

  # Structures

  humanBuildStart:
    length: 850ms
    volume: 0.42
    layers:
      - {wave: sine, pitch: [190, 120], fm: {ratio: 2.76, depth: 3}, length: 200ms}
      - {wave: saw, pitch: [110, 330], lowpass: [500, 2200], resonance: 3, start: 80ms, attack: 200ms, hold: 280ms, volume: 0.4}
      - {wave: noise, bandpass: 2800, resonance: 6, start: 200ms, length: 30ms, repeat: {times: 6, every: 85ms}, volume: 0.4}
  humanBuildFinish:
    length: 650ms
    volume: 0.42
    reverb: *room
    layers:
      - {wave: sine, pitch: [170, 110], fm: {ratio: 2.76, depth: 3}, length: 150ms}
      - {wave: triangle, pitch: 659, start: 120ms, length: 240ms, attack: 4ms, volume: 0.6}
      - {wave: triangle, pitch: 988, start: 240ms, attack: 4ms, volume: 0.6}
  alienBuildStart:
    length: 850ms
    volume: 0.42
    vary: 1
    layers:
      - {wave: noise, lowpass: [250, 1300, 400], resonance: 7, tremolo: {rate: 13, depth: 0.8}, attack: 90ms, hold: 250ms}
      - {wave: sine, pitch: [62, 125], vibrato: {rate: 9, depth: 2}, attack: 120ms, hold: 200ms, volume: 0.6}
      - {wave: crackle, pitch: 40, bandpass: [400, 1100], resonance: 20, hold: 450ms, volume: 0.6}
  alienBuildFinish:
    length: 700ms
    volume: 0.44
    vary: 0.5
    reverb: *room
    layers:
      - {wave: sine, pitch: [140, 620], length: 90ms}
      - {wave: noise, bandpass: [2400, 600], resonance: 4, length: 200ms, volume: 0.6}
      - {wave: saw, pitch: [147, 220, 220], lowpass: [400, 1400, 500], resonance: 5, vibrato: {rate: 11, depth: 0.6}, start: 90ms, attack: 90ms, hold: 120ms, volume: 0.6}
  alienBurst: # a structure dies
    length: 750ms
    volume: 0.7
    range: 1.4
    vary: 1.5
    drive: 2
    reverb: *room
    layers:
      - {wave: noise, lowpass: [3500, 600, 200], resonance: 5, tremolo: {rate: 26, depth: 0.5}}
      - {wave: sine, pitch: [170, 42], length: 260ms}
      - {wave: crackle, pitch: [140, 20], bandpass: [1400, 500], resonance: 12, start: 90ms, hold: 200ms, volume: 0.35}
  deconstruct:
    length: 750ms
    volume: 0.4
    layers:
      - {wave: saw, pitch: [400, 90], lowpass: [2600, 350], resonance: 3, tremolo: {rate: 18, depth: 0.7}, attack: 15ms, hold: 300ms, volume: 0.7}
      - {wave: crackle, pitch: [160, 30], bandpass: 1900, resonance: 5, hold: 300ms}
      - {wave: sine, pitch: [140, 60], start: 560ms, length: 150ms, volume: 0.7}
  powerDown:
    length: 1400ms
    volume: 0.42
    layers:
      - {wave: saw, pitch: [240, 90, 32], lowpass: [2200, 150], resonance: 2, hold: 450ms}
      - {wave: sine, pitch: [1900, 500, 120], hold: 200ms, volume: 0.3}
      - {wave: noise, bandpass: 1500, resonance: 3, length: 40ms}
  powerUp:
    length: 900ms
    volume: 0.36
    layers:
      - {wave: saw, pitch: [40, 150, 240], lowpass: [200, 2200], resonance: 2, attack: 350ms, hold: 250ms}
      - {wave: sine, pitch: [200, 1900], attack: 550ms, volume: 0.25}
      - {wave: noise, bandpass: 1500, resonance: 3, length: 40ms, volume: 0.8}
  fire:
    length: 3s
    loop: true
    volume: 0.4
    range: 0.5
    vary: 2
    layers:
      - {wave: noise, lowpass: [300, 480, 260, 420, 300], highpass: 60, tremolo: {rate: 3.3, depth: 0.35}, volume: 0.6}
      - {wave: crackle, pitch: 16, bandpass: 1700, resonance: 2}
      - {wave: crackle, pitch: 90, bandpass: 4500, volume: 0.35}
  reactorHum:
    length: 2s
    loop: true
    volume: 0.26
    range: 0.6
    layers:
      - {wave: saw, pitch: 55, lowpass: 480, resonance: 2}
      - {wave: sine, pitch: 111, volume: 0.45}
      - {wave: sine, pitch: 440, fm: {ratio: 1.5, depth: 0.8}, tremolo: {rate: 2, depth: 0.7}, volume: 0.12}
      - {wave: crackle, pitch: 9, bandpass: 5000, volume: 0.12}
  overmindPulse:
    length: 3s
    loop: true
    volume: 0.42
    range: 0.6
    layers:
      - &beat {wave: triangle, pitch: [92, 44], lowpass: 500, length: 340ms, attack: 14ms, repeat: {times: 2, every: 1500ms}}
      - {<<: *beat, pitch: [80, 42], start: 320ms, volume: 0.7}
      - {wave: noise, bandpass: [260, 700, 260], resonance: 4, volume: 0.14}
      - {wave: saw, pitch: 73, lowpass: [220, 420, 220], resonance: 4, vibrato: {rate: 1, depth: 0.4}, volume: 0.14}

  # Players

  evolve:
    length: 1300ms
    volume: 0.55
    reverb: *room
    layers:
      - {wave: saw, pitch: [60, 110, 290], lowpass: [250, 2400], resonance: 6, vibrato: {rate: 14, depth: 1.5}, length: 1100ms, attack: 650ms, hold: 200ms, volume: 0.7}
      - {wave: crackle, pitch: [30, 320], bandpass: [600, 2000], resonance: 6, length: 1s, attack: 100ms, hold: 700ms}
      - {wave: noise, lowpass: [3200, 300], resonance: 4, start: 880ms}
      - {wave: sine, pitch: [170, 55], start: 880ms, length: 250ms}
  buy:
    length: 420ms
    volume: 0.34
    range: 0.5
    layers:
      - {wave: noise, bandpass: 1800, resonance: 4, length: 50ms}
      - {wave: sine, pitch: [220, 130], length: 70ms, volume: 0.8}
      - {wave: triangle, pitch: 1047, start: 70ms, length: 140ms, volume: 0.6}
      - {wave: triangle, pitch: 1568, start: 150ms, volume: 0.6}
  medkit:
    length: 800ms
    volume: 0.34
    range: 0.5
    layers:
      - {wave: noise, bandpass: 2200, resonance: 6, length: 30ms}
      - {wave: noise, bandpass: [6500, 3500], resonance: 1.5, start: 30ms, length: 380ms, attack: 20ms, hold: 80ms, volume: 0.7}
      - {wave: sine, pitch: [523, 784, 784], start: 260ms, attack: 90ms, tremolo: {rate: 12, depth: 0.4}, volume: 0.6}
  humanSpawn:
    length: 900ms
    volume: 0.44
    reverb: *hall
    layers:
      - {wave: sine, pitch: [180, 700, 1400], fm: {ratio: 2, depth: 1.5}, tremolo: {rate: 24, depth: 0.6}, attack: 260ms}
      - {wave: noise, bandpass: [700, 7000], resonance: 4, attack: 300ms, volume: 0.6}
      - {wave: sine, pitch: [140, 60], start: 260ms, length: 220ms, volume: 0.7}
  alienSpawn:
    length: 750ms
    volume: 0.46
    vary: 1
    layers:
      - {wave: crackle, pitch: [90, 700], bandpass: 2100, resonance: 3, length: 240ms, hold: 170ms}
      - {wave: noise, lowpass: [2400, 300], resonance: 6, start: 190ms, tremolo: {rate: 19, depth: 0.6}}
      - {wave: saw, pitch: [420, 800, 640], bandpass: 1700, resonance: 3, vibrato: {rate: 28, depth: 1.5}, start: 380ms, attack: 50ms, volume: 0.4}

  # Interface: play these flat

  hitMark:
    length: 60ms
    volume: 0.36
    layers:
      - {wave: sine, pitch: 1760}
      - {wave: sine, pitch: 2640, length: 35ms, volume: 0.5}
  baseWarning:
    length: 1200ms
    volume: 0.3
    reverb: *room
    layers:
      - &alarm {wave: square, pitch: 622, lowpass: 2200, length: 200ms, attack: 8ms, hold: 130ms, repeat: {times: 3, every: 400ms}}
      - {<<: *alarm, pitch: 440, start: 200ms}
  unlock:
    length: 900ms
    volume: 0.36
    reverb: *hall
    layers:
      - &bell {wave: sine, pitch: 587, fm: {ratio: 2, depth: 0.9}, length: 400ms, attack: 3ms}
      - {<<: *bell, pitch: 740, start: 90ms}
      - {<<: *bell, pitch: 880, start: 180ms}
      - {<<: *bell, pitch: 1175, start: 270ms, length: 630ms}
  chat:
    length: 200ms
    volume: 0.2
    layers:
      - {wave: sine, pitch: 880, length: 90ms, attack: 4ms}
      - {wave: sine, pitch: 1320, start: 70ms, attack: 4ms}
  menuClick:
    length: 45ms
    volume: 0.2
    layers:
      - {wave: triangle, pitch: [1300, 900]}
      - {wave: noise, bandpass: 4000, length: 10ms, volume: 0.4}
  refusal:
    length: 280ms
    volume: 0.17
    layers:
      - &buzz {wave: square, pitch: 185, lowpass: 1300, length: 110ms, attack: 4ms, hold: 65ms}
      - {<<: *buzz, pitch: 139, start: 130ms, length: 150ms}
  victory: # a rising call, then D major
    length: 2800ms
    volume: 0.55
    reverb: {mix: 0.4, tail: 1200ms}
    layers:
      - &call {wave: saw, pitch: 294, lowpass: [2800, 1200], length: 260ms, attack: 15ms, hold: 110ms}
      - {<<: *call, pitch: 370, start: 200ms}
      - {<<: *call, pitch: 440, start: 400ms}
      - &major {wave: saw, pitch: 587, lowpass: [3600, 800], vibrato: {rate: 5, depth: 0.08}, start: 640ms, attack: 30ms, hold: 700ms, volume: 0.7}
      - {<<: *major, pitch: 440, volume: 0.5}
      - {<<: *major, pitch: 370, volume: 0.5}
      - {<<: *major, pitch: 147}
      - {wave: sine, pitch: [110, 55], start: 640ms, length: 450ms}
  defeat: # a falling call, then D minor
    length: 3200ms
    volume: 0.5
    reverb: {mix: 0.4, tail: 1200ms}
    layers:
      - &lament {wave: saw, pitch: 294, lowpass: [1300, 600], length: 520ms, attack: 40ms, hold: 220ms}
      - {<<: *lament, pitch: 262, start: 400ms}
      - {<<: *lament, pitch: 233, start: 800ms}
      - &minor {wave: saw, pitch: 220, lowpass: [1100, 220], start: 1250ms, attack: 80ms, hold: 600ms, volume: 0.6}
      - {<<: *minor, pitch: 175}
      - {<<: *minor, pitch: 73.4, volume: 0.9}
      - {wave: noise, lowpass: [400, 70], start: 1250ms, length: 1s, attack: 5ms, volume: 0.8}
  ambience: # air ducts, mains hum and a hull that ticks
    length: 8s
    loop: true
    volume: 0.1
    layers:
      - {wave: noise, lowpass: 170, highpass: 35, tremolo: {rate: 0.25, depth: 0.3}}
      - {wave: noise, bandpass: [520, 800, 610, 520], resonance: 2, volume: 0.25}
      - {wave: triangle, pitch: 60, tremolo: {rate: 0.375, depth: 0.4}, volume: 0.22}
      - {wave: sine, pitch: [196, 174], fm: {ratio: 2.76, depth: 1}, start: 2300ms, length: 1800ms, attack: 500ms, volume: 0.25}
      - {wave: sine, pitch: 620, fm: {ratio: 1.41, depth: 1}, start: 5900ms, length: 350ms, repeat: {times: 2, every: 430ms}, volume: 0.2}
