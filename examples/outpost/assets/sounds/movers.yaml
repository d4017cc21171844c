# A map's doors, buttons, lifts and trains.

sounds:
  doorStart:
    length: 380ms
    volume: 0.36
    vary: 0.5
    layers:
      - {wave: noise, bandpass: [3600, 1500], resonance: 1.5, attack: 15ms, hold: 80ms}
      - {wave: sine, pitch: [210, 130], fm: {ratio: 2.76, depth: 2}, length: 110ms, volume: 0.8}
  doorRun:
    length: 1s
    loop: true
    volume: 0.22
    layers:
      - {wave: saw, pitch: 96, lowpass: 700, resonance: 2}
      - {wave: noise, bandpass: 900, resonance: 2, tremolo: {rate: 22, depth: 0.5}, volume: 0.5}
  doorStop:
    length: 260ms
    volume: 0.4
    vary: 0.7
    reverb: &room {mix: 0.25, tail: 350ms}
    layers:
      - {wave: sine, pitch: [130, 62], fm: {ratio: 1.41, depth: 2.5}}
      - {wave: noise, bandpass: 1700, resonance: 3, length: 45ms, volume: 0.5}
  liftStart:
    length: 450ms
    volume: 0.36
    layers:
      - {wave: saw, pitch: [36, 66], lowpass: [250, 700], resonance: 3, attack: 60ms, hold: 200ms}
      - {wave: sine, pitch: [150, 80], fm: {ratio: 2.76, depth: 2}, length: 140ms}
  liftRun:
    length: 1s
    loop: true
    volume: 0.26
    layers:
      - {wave: saw, pitch: 66, lowpass: 480, resonance: 2, tremolo: {rate: 9, depth: 0.3}}
      - {wave: sine, pitch: 528, vibrato: {rate: 3, depth: 0.2}, volume: 0.1}
      - {wave: crackle, pitch: 14, bandpass: 1100, resonance: 6, volume: 0.25}
  liftStop:
    length: 480ms
    volume: 0.42
    reverb: *room
    layers:
      - {wave: sine, pitch: [105, 48], fm: {ratio: 1.41, depth: 3}, length: 300ms}
      - {wave: noise, bandpass: [2600, 1200], start: 90ms, attack: 20ms, volume: 0.25}
  button:
    length: 240ms
    volume: 0.34
    layers:
      - {wave: noise, bandpass: 2400, resonance: 5, length: 25ms}
      - {wave: triangle, pitch: 784, start: 30ms, length: 80ms, attack: 3ms, hold: 40ms, volume: 0.5}
      - {wave: triangle, pitch: 1175, start: 110ms, attack: 3ms, hold: 40ms, volume: 0.5}
  rotorRun:
    length: 2s
    loop: true
    volume: 0.2
    range: 0.6
    layers:
      - {wave: noise, lowpass: 420, highpass: 70, tremolo: {rate: 5, depth: 0.6}}
      - {wave: triangle, pitch: 50, volume: 0.5}
