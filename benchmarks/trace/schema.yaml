# Quake 3's entity state, grouped as the traces' README groups it. Every float is lossless.
package: main

components:
  Identity:
    state:
      number: &whole {type: int, replicate: all}
      eType: *whole
      clientNum: *whole
      modelIndex: *whole
      modelIndex2: *whole
      otherEntityNum: *whole
      otherEntityNum2: *whole
  Motion:
    state:
      position: {type: vec3, replicate: all, rate: velocity}
      velocity: &vector {type: vec3, replicate: all}
      facing: *vector
  Pose:
    state: {legsAnim: *whole, torsoAnim: *whole, direction: &number {type: float, replicate: all}, ground: *whole}
  Signal:
    state: {event: *whole, eventParm: *whole}
  Status:
    state: {eFlags: *whole, weapon: *whole, powerups: *whole, loopSound: *whole, solid: *whole, generic1: *whole}
  Path:
    state: {form: *whole, start: &moment {type: time, replicate: all}, length: *whole}
  Anchor:
    state: {origin: *vector, angles: *vector, target: *vector}
  Spin:
    state: {form: *whole, start: *moment, length: *whole, turning: *vector}
  Extra:
    state: {time1: *moment, time2: *moment, frame: *whole, constantLight: *whole, pitch: *number, roll: *number}

entities:
  Other: {components: {Identity: , Motion: , Pose: , Signal: , Status: , Path: , Anchor: , Spin: , Extra: }}
  Player: {extends: Other, components: {Identity: {eType: 1}}}
  Item: {extends: Other, components: {Identity: {eType: 2}}}
  Missile: {extends: Other, components: {Identity: {eType: 3}}}
  Mover: {extends: Other, components: {Identity: {eType: 4}}}
  Event: {extends: Other}
