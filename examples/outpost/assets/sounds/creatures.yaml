# Attacks, steps and voices. Aliens are wet: resonant noise, wobbling pitch and no straight edges.

sounds:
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
    reverb: &room {mix: 0.25, tail: 350ms}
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
    loop: true
    volume: 0.35
    range: 0.8
    vary: 1.5
    layers:
      - {wave: noise, bandpass: [3600, 5400, 3600], resonance: 1.2, volume: 0.6}
      - {wave: crackle, pitch: 55, bandpass: [500, 1300, 700, 1500, 500], resonance: 22}
      - {wave: sine, pitch: [190, 560], length: 60ms, repeat: {times: 4, every: 230ms}, volume: 0.35}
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
    reverb: {mix: 0.35, tail: 700ms}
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
