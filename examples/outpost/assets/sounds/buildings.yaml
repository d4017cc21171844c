# Buildings of both sides.

sounds:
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
    reverb: &room {mix: 0.25, tail: 350ms}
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
