# Explosions and fire.

effects:
  smallExplosion:
    particles:
      - {shape: star, size: [90, 50], life: 110ms, color: "#ffd8a0", glow: 3}
      - &fireball {shape: fire, count: 8, radius: 12, size: [26, 56, 66], life: [320ms, 520ms], speed: [90, 230], spread: 100, drag: 6, gravity: -70, spin: 120, color: ["#ffc060", "#ff7820", "#a02808", "#281410"], opacity: [1, 0.95, 0.7, 0], glow: [4, 2, 1, 1], blend: cover}
      - &heat {shape: fire, count: 3, radius: 12, size: [30, 52], life: [250ms, 380ms], speed: [90, 200], spread: 100, drag: 6, gravity: -70, spin: 120, color: ["#ffd080", "#ff8020"], opacity: [0.6, 0.6, 0]}
      - &sparks {count: 16, size: 1.8, life: [300ms, 700ms], speed: [180, 460], spread: 90, gravity: 500, drag: 1, stretch: 30ms, color: ["#ffe0a0", "#ff5818"], glow: 4}
      - &smoke {shape: smoke, count: 4, radius: 10, size: [34, 74], life: [900ms, 1400ms], delay: 120ms, speed: [20, 70], spread: 80, drag: 2, gravity: -30, spin: 40, color: "#48433c", opacity: [0, 0.65, 0.35, 0]}
    light: {radius: 260, color: "#ffa050", intensity: 3, life: 350ms}
    mark: {radius: 34, life: 15s}
  explosion:
    particles:
      - &flash {shape: star, size: [210, 120], life: 130ms, color: "#ffd8a0", glow: 3}
      - &shock {shape: ring, flat: true, size: [30, 280, 380], life: 380ms, speed: 12, spread: 0, vary: 0, color: "#ffb878", opacity: [0.7, 0]}
      - &blaze {<<: *fireball, count: 14, radius: 24, size: [50, 104, 124], life: [480ms, 850ms], delay: [0, 90ms], speed: [180, 520]}
      - &heart {<<: *heat, count: 5, radius: 24, size: [50, 96], life: [400ms, 700ms], speed: [180, 460]}
      - &hail {<<: *sparks, count: 36, size: 2.4, life: [500ms, 1200ms], speed: [250, 700], bounce: 0.4}
      - &pall {<<: *smoke, count: 6, radius: 24, size: [70, 140], life: [1400ms, 2200ms], delay: 220ms, speed: [40, 130]}
    light: &glare {radius: 520, color: "#ffa050", intensity: 4, life: 550ms}
    mark: &crater {radius: 76, life: 25s}
  machineExplosion:
    particles:
      - *flash
      - *blaze
      - *heart
      - *hail
      - *pall
      - &scrap {shape: chunk, count: 18, radius: 18, size: 8, vary: 0.6, life: [1400ms, 2400ms], speed: [160, 420], spread: 75, gravity: 800, spin: 700, bounce: 0.35, color: "#69727f", opacity: [1, 1, 1, 1, 0]}
    light: *glare
    mark: *crater
  reactorExplosion:
    particles:
      - {<<: *flash, size: [420, 200], life: 260ms, color: "#90c0ff"}
      - {<<: *shock, count: 2, size: [40, 460, 620], life: 600ms, delay: [0, 200ms], color: "#68a8ff", glow: 2}
      - {<<: *blaze, count: 16, radius: 40, size: [70, 140, 160], life: [600ms, 1s], delay: [0, 300ms], color: ["#90c0ff", "#ff8830", "#a02808", "#281410"]}
      - {<<: *heart, radius: 40, size: [70, 130], delay: [100ms, 400ms]}
      - {<<: *hail, count: 60, color: ["#e0f0ff", "#3878ff"]}
      - {<<: *pall, radius: 50, size: [110, 210], life: [2s, 3s]}
      - {<<: *scrap, count: 32, radius: 40, size: 12}
    light: {radius: 800, color: "#a0c0ff", intensity: 5, life: 1s}
    mark: {radius: 140, life: 40s}
  luciferBurst:
    particles:
      - {<<: *flash, color: "#c098ff"}
      - {<<: *shock, size: [24, 220, 300], color: "#a068ff", glow: 2}
      - {<<: *blaze, count: 8, color: ["#c8a0ff", "#8040ff", "#401898", "#181028"]}
      - {<<: *hail, count: 24, color: ["#f0e0ff", "#7038ff"]}
    light: {radius: 420, color: "#b080ff", intensity: 4, life: 450ms}
    mark: {radius: 56, life: 15s}
  luciferPop:
    particles:
      - {shape: star, size: [70, 30], life: 140ms, color: "#c098ff", glow: 3}
      - {<<: *shock, size: [10, 100, 140], life: 260ms, color: "#a068ff"}
      - {<<: *sparks, color: ["#f0e0ff", "#7038ff"]}
    light: {radius: 200, color: "#b080ff", intensity: 2, life: 250ms}
    mark: {radius: 20}

  burning:
    particles:
      - &flames {shape: fire, rate: 24, radius: 24, size: [24, 46, 20], life: [450ms, 750ms], speed: [10, 40], spread: 30, gravity: -190, swirl: 60, spin: 140, color: ["#ffc050", "#ff6414", "#901808"], opacity: [0, 0.9, 0.6, 0], glow: 1.5}
      - &embers {rate: 6, radius: 14, size: 1.5, life: [700ms, 1300ms], speed: 40, spread: 40, gravity: -70, swirl: 220, color: "#ff9030", glow: 4}
      - &fumes {shape: smoke, rate: 2.5, radius: 8, size: [18, 52], life: 1600ms, speed: 50, spread: 15, gravity: -20, spin: 40, color: "#2c2824", opacity: [0, 0.45, 0]}
    light: {radius: 170, color: "#ff8830", intensity: 1.3}
  floorFire:
    particles: [{<<: *flames, rate: 14, radius: 12, size: [20, 34, 12], gravity: -130}, {<<: *embers, rate: 2}]
    light: {radius: 120, color: "#ff8830", intensity: 0.8}
  smouldering:
    particles:
      - {<<: *fumes, rate: 5, radius: 14, size: [24, 60], color: "#48484c", opacity: [0, 0.65, 0.3, 0]}
      - {<<: *flames, rate: 8, radius: 18, size: [12, 24, 8]}
      - {rate: 9, radius: 12, size: 1.3, life: [250ms, 600ms], speed: [80, 220], spread: 80, gravity: 600, stretch: 25ms, color: ["#e0f0ff", "#ff9030"], glow: 4}
