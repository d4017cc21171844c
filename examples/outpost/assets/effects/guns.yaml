# Humans' weapons: at the muzzle, in flight, and where they hit.

effects:
  muzzleFlash:
    particles:
      - {shape: star, size: [13, 9], life: 60ms, color: "#ffc070", glow: 3}
      - {shape: glow, count: 3, size: [5, 2], life: 60ms, speed: [120, 300], spread: 7, stretch: 35ms, color: "#ff9c40", glow: 3}
      - {shape: smoke, size: [3, 10], life: 400ms, speed: 40, spread: 20, drag: 4, gravity: -30, color: "#8c8c90", opacity: [0.2, 0]}
    light: {radius: 150, color: "#ffc888", intensity: 1.2, life: 70ms}
  muzzleBlast:
    particles:
      - {shape: star, size: [22, 15], life: 80ms, color: "#ffb860", glow: 3}
      - {shape: fire, count: 3, size: [7, 14], life: 110ms, speed: [80, 260], spread: 12, color: ["#ffd080", "#ff6018"], glow: 2}
      - &flecks {count: 8, size: 0.9, life: [100ms, 250ms], speed: [300, 600], spread: 14, stretch: 25ms, color: "#ffb050", glow: 4}
      - {shape: smoke, count: 2, size: [5, 18], life: 700ms, speed: [30, 80], spread: 20, drag: 4, gravity: -30, color: "#8c8c90", opacity: [0.25, 0]}
    light: {radius: 200, color: "#ffc078", intensity: 1.8, life: 100ms}
  redFlash:
    particles: &flash {shape: star, size: [10, 5], life: 80ms, color: "#ff5030", glow: 4}
    light: {radius: 120, color: "#ff6040", life: 80ms}
  blueFlash:
    particles: {<<: *flash, color: "#50a0ff"}
    light: {radius: 140, color: "#60a8ff", life: 80ms}
  mintFlash:
    particles:
      - {<<: *flash, size: [16, 6], color: "#60ffd0"}
      - {shape: ring, flat: true, count: 3, size: [4, 18], life: 220ms, speed: [20, 160], spread: 0, color: "#60ffd0", glow: 2}
    light: {radius: 180, color: "#70ffd8", intensity: 1.5, life: 140ms}
  violetFlash:
    particles:
      - {<<: *flash, size: [24, 8], life: 130ms, color: "#b070ff"}
      - {shape: ring, flat: true, size: [8, 34], life: 220ms, speed: 90, spread: 0, color: "#b070ff", glow: 2}
    light: {radius: 220, color: "#b888ff", intensity: 2, life: 160ms}
  backblast:
    particles:
      - {shape: fire, count: 2, size: [14, 26], life: 140ms, speed: 80, spread: 30, color: ["#ffd080", "#ff6018"], glow: 2}
      - {shape: smoke, count: 4, size: [12, 36], life: 900ms, speed: [20, 70], drag: 3, gravity: -20, color: "#9898a0", opacity: [0.4, 0]}
    light: {radius: 180, color: "#ffb060", intensity: 1.5, life: 150ms}

  tracer:
    trail: {size: 0.9, life: 70ms, color: "#ffd088", opacity: [0.55, 0], glow: 2}
  laser:
    trail: {size: [2.6, 1], life: 130ms, color: "#ff3820", glow: 4}
  slug:
    trail: {size: [2, 5], life: 450ms, color: ["#b0ffe8", "#20b890"], opacity: [1, 0.3, 0], glow: 2}
    particles: {shape: ring, flat: true, spacing: 45, size: [3, 11], life: 500ms, color: "#50e8c0", opacity: [0.7, 0]}

  ricochet:
    particles:
      - {shape: star, size: [11, 4], life: 70ms, speed: 30, spread: 0, color: "#ffd090", glow: 3}
      - &sparks {count: 5, size: 1.2, life: [150ms, 400ms], speed: [90, 260], spread: 65, gravity: 600, stretch: 25ms, color: ["#ffe0a0", "#ff6820"], glow: 4}
      - {shape: smoke, size: [5, 17], life: 550ms, speed: 40, spread: 20, drag: 4, color: "#85827c", opacity: [0.4, 0]}
    mark: {radius: 3, life: 8s}
  redScorch:
    particles:
      - {shape: star, size: [18, 6], life: 130ms, speed: 30, spread: 0, color: "#ff5030", glow: 4}
      - {<<: *sparks, color: ["#ffa070", "#ff2810"]}
    light: {radius: 70, color: "#ff5030", life: 150ms}
    mark: {radius: 4, life: 6s}
  blueScorch:
    particles:
      - {shape: star, size: [22, 8], life: 130ms, speed: 30, spread: 0, color: "#50a0ff", glow: 4}
      - {shape: ring, flat: true, size: [6, 30], life: 200ms, speed: 10, spread: 0, color: "#4890ff", glow: 2}
      - {<<: *sparks, color: ["#c0e0ff", "#2868ff"]}
    light: {radius: 80, color: "#60a8ff", life: 150ms}
    mark: {radius: 5, life: 6s}
  slugImpact:
    particles:
      - {shape: star, size: [30, 8], life: 150ms, speed: 30, spread: 0, color: "#60ffd0", glow: 4}
      - {shape: ring, flat: true, size: [8, 48], life: 260ms, speed: 10, spread: 0, color: "#50e8c0", glow: 2}
      - {<<: *sparks, count: 14, color: ["#e0fff8", "#20c898"]}
    light: {radius: 110, color: "#70ffd8", life: 200ms}
    mark: {radius: 7}
  sawSparks:
    particles: {<<: *sparks, count: 7, color: ["#e0f0ff", "#4890ff"]}
    light: {radius: 70, color: "#80b8ff", life: 80ms}
    mark: {radius: 3, life: 6s}
  welding:
    particles:
      - {rate: 40, size: 0.8, life: 200ms, speed: [150, 260], spread: 7, stretch: 30ms, color: "#60b0ff", glow: 4}
      - {shape: star, rate: 25, size: 5, life: 60ms, color: "#80c0ff", glow: 3}
    light: {radius: 90, color: "#70b0ff", intensity: 0.8}
  luciferCharge:
    particles: {shape: star, rate: 25, radius: 2, size: [7, 1], life: 120ms, color: "#b070ff", glow: 2}
    light: {radius: 110, color: "#b080ff", intensity: 0.8}
  flameJet:
    particles: {shape: fire, rate: 60, size: [2, 7, 13], life: 170ms, speed: [280, 380], spread: 4, spin: 300, color: ["#4070ff", "#ffb050", "#ff7020"], opacity: [0.9, 0.8, 0], glow: 1.5}
    light: {radius: 170, color: "#ff9840", intensity: 1.2}

  blasterBolt:
    particles: &head {rate: 120, size: 11, life: 25ms, opacity: 1, color: "#ff7030", glow: 3}
    trail: {size: [6, 1], life: 70ms, color: "#ff5820", glow: 4}
    light: {radius: 90, color: "#ff7038"}
  pulse:
    particles: {<<: *head, color: "#50a0ff"}
    trail: {size: [7, 1], life: 60ms, color: "#3888ff", glow: 4}
    light: {radius: 80, color: "#58a0ff", intensity: 0.8}
  luciferBolt:
    particles: {<<: *head, size: 16, color: "#b070ff"}
    trail: {size: [9, 1], life: 100ms, color: "#9858ff", glow: 4}
    light: {radius: 110, color: "#b080ff"}
  luciferOrb:
    particles:
      - {shape: star, rate: 110, size: 36, life: 40ms, color: "#b070ff", glow: 3}
      - {shape: ring, flat: true, spacing: 40, size: [22, 4], life: 300ms, color: "#8850ff", glow: 2}
    trail: {size: [16, 2], life: 200ms, color: ["#c090ff", "#5020e0"], glow: 3}
    light: {radius: 220, color: "#b080ff", intensity: 2}
  flame:
    particles: {shape: fire, spacing: 16, radius: 5, size: [22, 38, 44], life: [180ms, 300ms], speed: 25, gravity: -160, spin: 200, color: ["#ffc860", "#ff6818", "#801808"], opacity: [0.5, 0.55, 0], glow: 1.2}
    light: {radius: 110, color: "#ff8830", intensity: 0.5}
  flameSplash:
    particles: {shape: fire, count: 3, size: [18, 40], life: 350ms, speed: [40, 90], spread: [50, 85], gravity: -160, spin: 200, color: ["#ffb850", "#ff5010"], opacity: [0.8, 0]}
    mark: {radius: 20, opacity: 0.35, life: 6s}
  shard:
    particles: {shape: fire, spacing: 14, size: [12, 5], life: 260ms, gravity: -100, spin: 200, color: ["#ffc860", "#ff4810"], glow: 2}
  fuse:
    trail: {size: [1.5, 4], life: 350ms, color: "#b0b0b8", opacity: [0.25, 0], blend: cover}
    light: {radius: 50, color: "#ff3820", intensity: 0.8}
  rocketTrail:
    particles:
      - {shape: star, rate: 100, size: 16, life: 30ms, color: "#ffa848", glow: 3}
      - {shape: smoke, spacing: 26, size: [8, 26], life: [500ms, 800ms], speed: 10, gravity: -15, spin: 60, color: "#9898a0", opacity: [0.4, 0]}
    trail: {size: [5, 2], life: 90ms, color: ["#ffd080", "#ff5010"], glow: 4}
    light: {radius: 120, color: "#ffa050"}
  jet:
    particles:
      - {shape: glow, rate: 50, radius: 5, size: [9, 3], life: 160ms, speed: [160, 260], spread: 8, stretch: 40ms, color: ["#a0d0ff", "#2860ff"], glow: 2}
      - {shape: smoke, rate: 9, size: [10, 30], life: 600ms, speed: 170, spread: 12, drag: 3, color: "#8890a0", opacity: [0, 0.25, 0]}
    light: {radius: 130, color: "#68a8ff"}
