# Wounds, aliens' missiles, and what befalls players.

effects:
  redBlood:
    particles:
      - &drops {shape: drop, count: 7, size: [3, 1.6], life: [300ms, 600ms], speed: [50, 170], spread: 80, gravity: 700, color: "#901410", opacity: [1, 1, 0]}
      - &mist {shape: smoke, count: 2, size: [8, 24], life: 320ms, speed: 30, drag: 4, color: "#801410", opacity: [0.7, 0]}
  greenBlood:
    particles: [{<<: *drops, color: "#88c020"}, {<<: *mist, color: "#6c9820"}]
  humanDeath:
    particles: [{<<: *drops, count: 22, radius: 10, size: [4, 2], spread: 120}, {<<: *mist, count: 3, radius: 8, size: [16, 42], life: 500ms}]
    mark: {radius: 40, color: "#480808", opacity: 0.7, life: 20s}
  alienDeath:
    particles:
      - &gush {<<: *drops, count: 26, radius: 10, size: [5.5, 2.5], life: [450ms, 900ms], speed: [80, 260], spread: 100, color: "#88c020"}
      - {<<: *mist, count: 4, radius: 8, size: [18, 54], life: 650ms, color: "#6c9820"}
      - &gibs {shape: chunk, count: 8, radius: 8, size: 5.5, vary: 0.5, life: [900ms, 1600ms], speed: [100, 260], spread: 80, gravity: 800, spin: 600, bounce: 0.25, color: "#6a4028", opacity: [1, 1, 1, 0]}
    mark: {radius: 44, color: "#486814", opacity: 0.7, glow: 0.3, life: 20s}
  alienBurst:
    particles:
      - {size: [110, 60], life: 160ms, color: "#90e030", glow: 1.5}
      - {<<: *gush, count: 44, radius: 16, size: [8, 3], speed: [140, 420]}
      - {<<: *gibs, count: 16, radius: 16, size: 9, speed: [140, 380]}
      - {shape: smoke, count: 6, radius: 16, size: [40, 110], life: [800ms, 1400ms], speed: [60, 180], spread: 90, drag: 4, spin: 50, color: "#688c20", opacity: [0.6, 0.3, 0]}
    light: {radius: 280, color: "#90f040", intensity: 2.5, life: 450ms}
    mark: {radius: 70, color: "#486814", glow: 0.5, life: 25s}
  scratch:
    particles: {count: 5, size: 1.1, life: [120ms, 300ms], speed: [70, 200], spread: 70, gravity: 600, stretch: 25ms, color: "#ffd8a0", glow: 3}
    mark: {radius: 5, opacity: 0.5, life: 5s}
  dust:
    particles: {shape: smoke, count: 4, size: [8, 26], life: 450ms, speed: [50, 90], spread: [70, 88], drag: 5, color: "#7c7870", opacity: [0.3, 0]}

  slime:
    particles: {shape: drop, spacing: 22, size: [3, 1], life: 400ms, speed: 15, gravity: 300, color: "#90d028", opacity: [1, 0]}
    trail: {size: [5, 1], life: 160ms, color: "#68c020", opacity: [0.5, 0]}
    light: {radius: 70, color: "#88f040", intensity: 0.7}
  splat:
    particles: [{<<: *gush, count: 12, radius: 3, size: [4, 2], speed: [60, 170]}, {<<: *mist, color: "#6c9820"}]
    mark: {radius: 18, color: "#58841c", glow: 0.5, life: 8s}
  spikeTrail:
    trail: {size: [2.5, 0.5], life: 120ms, color: "#ffb040", opacity: [0.6, 0]}
  barbBurst:
    particles:
      - {size: [80, 40], life: 140ms, color: "#90e030", glow: 2}
      - *gush
      - {<<: *gibs, size: 4, color: "#d8cca0"}
      - {<<: *mist, count: 3, size: [24, 70], life: 600ms, speed: 70, color: "#6c9820"}
    light: {radius: 170, color: "#90f040", intensity: 2, life: 250ms}
    mark: {radius: 34, color: "#486814", glow: 0.5}
  swarm:
    particles:
      - {shape: chunk, rate: 110, radius: 13, size: 2.6, life: [120ms, 260ms], speed: [60, 160], spin: 2000, color: "#2a1c0c", opacity: 1}
      - {rate: 150, radius: 13, size: 3, life: [120ms, 300ms], speed: [60, 160], swirl: 900, stretch: 12ms, color: "#ffa828", glow: 4}
    light: {radius: 80, color: "#ffa838", intensity: 0.7}
  zap:
    particles:
      - {shape: star, count: 2, size: [40, 14], life: 180ms, color: "#70c0ff", glow: 3}
      - {count: 12, size: 1.4, life: [150ms, 350ms], speed: [100, 280], gravity: 300, stretch: 30ms, color: "#90d0ff", glow: 4}
      - {shape: star, spacing: 14, radius: 5, size: [9, 2], life: [100ms, 260ms], color: "#60b0ff", glow: 3}
    trail: {size: [7, 2], life: 160ms, color: "#4898ff", opacity: [0.5, 0], glow: 2}
    light: {radius: 190, color: "#78b8ff", intensity: 2, life: 200ms}

  poisoned:
    particles: {shape: smoke, rate: 5, radius: 12, size: [8, 22], life: 900ms, gravity: -40, spin: 60, color: "#70a820", opacity: [0, 0.4, 0]}
  boosted:
    particles: {rate: 10, radius: 16, size: [3, 1], life: 700ms, gravity: -50, swirl: 80, color: "#ffb030", glow: 3}
  slowed:
    particles: {shape: drop, rate: 14, radius: 14, size: [4.5, 2], life: 600ms, gravity: 120, color: "#80b828", opacity: [0.9, 0.9, 0]}
  evolve:
    particles:
      - {<<: *gush, radius: 18, speed: [60, 170]}
      - {<<: *gibs, radius: 16}
      - {count: 20, radius: 26, size: [4, 1], life: [600ms, 1100ms], gravity: -110, swirl: 200, color: "#b0f040", glow: 3}
      - {<<: *mist, count: 4, radius: 12, size: [34, 70], life: 700ms, color: "#6c9820"}
    light: {radius: 200, color: "#a0f048", intensity: 2, life: 700ms}
  hatch:
    particles: [{<<: *gush, count: 16, speed: [50, 150]}, {<<: *mist, count: 3, size: [20, 48], life: 600ms, color: "#6c9820"}]
    light: {radius: 130, color: "#a0f048", life: 500ms}
  teleport:
    particles:
      - {count: 30, radius: 22, size: 2, life: [350ms, 750ms], speed: [40, 150], spread: 0, stretch: 140ms, color: "#60a8ff", glow: 3}
      - {shape: ring, flat: true, count: 4, size: [62, 34], life: 600ms, speed: [-45, 70], spread: 0, vary: 0, color: "#4890ff", glow: 2}
    light: {radius: 200, color: "#70b0ff", intensity: 2.5, life: 600ms}
  medkit:
    particles: {shape: star, count: 12, radius: 18, size: [6, 1], life: [500ms, 900ms], delay: [0, 400ms], gravity: -70, color: "#58ffc8", glow: 2}
