# Sounds that come from no place.

sounds:
  hitMark:
    length: 60ms
    volume: 0.36
    layers:
      - {wave: sine, pitch: 1760}
      - {wave: sine, pitch: 2640, length: 35ms, volume: 0.5}
  baseWarning:
    length: 1200ms
    volume: 0.3
    reverb: {mix: 0.25, tail: 350ms}
    layers:
      - &alarm {wave: square, pitch: 622, lowpass: 2200, length: 200ms, attack: 8ms, hold: 130ms, repeat: {times: 3, every: 400ms}}
      - {<<: *alarm, pitch: 440, start: 200ms}
  unlock:
    length: 900ms
    volume: 0.36
    reverb: {mix: 0.35, tail: 700ms}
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
