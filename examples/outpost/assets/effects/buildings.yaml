# Buildings as they rise, work and fail.

effects:
  assembling:
    particles:
      - {shape: ring, flat: true, rate: 1.6, size: 62, life: 1200ms, speed: 22, spread: 0, vary: 0, color: "#3880ff", opacity: [0, 0.6, 0]}
      - {rate: 22, radius: 22, size: 1.2, life: [200ms, 500ms], speed: [40, 150], spread: 100, gravity: 500, stretch: 25ms, color: ["#e0f0ff", "#4890ff"], glow: 4}
      - {shape: star, rate: 7, radius: 22, size: [13, 4], life: 90ms, color: "#90c8ff", glow: 3}
    light: {radius: 120, color: "#60a0ff", intensity: 0.8}
  assembled:
    particles:
      - {shape: ring, flat: true, count: 2, size: [30, 130], life: 500ms, delay: [0, 150ms], vary: 0, color: "#4890ff", glow: 2}
      - {count: 18, radius: 26, size: 1.6, life: [300ms, 700ms], speed: [50, 130], spread: 0, stretch: 100ms, color: "#70b0ff", glow: 3}
    light: {radius: 200, color: "#70b0ff", intensity: 2, life: 500ms}
  growing:
    particles:
      - {shape: drop, rate: 9, radius: 14, size: [3.6, 2], life: 600ms, speed: [50, 110], spread: 50, gravity: 400, color: "#88c020", opacity: [1, 1, 0]}
      - {shape: smoke, rate: 2, radius: 14, size: [16, 40], life: 1400ms, speed: 12, spread: 40, spin: 30, color: "#688c20", opacity: [0, 0.3, 0]}
    light: {radius: 100, color: "#90e840", intensity: 0.6}
  dismantled:
    particles:
      - {shape: smoke, count: 5, radius: 18, size: [26, 60], life: 800ms, speed: 40, drag: 3, spin: 40, color: "#7c7c78", opacity: [0.5, 0]}
      - {shape: chunk, count: 12, radius: 20, size: 5, life: 900ms, speed: [30, 120], spread: 70, gravity: 700, spin: 500, bounce: 0.3, color: "#60605c", opacity: [1, 1, 0]}
  sparks:
    particles:
      - {shape: star, size: [13, 4], life: 80ms, color: "#ffe0b0", glow: 3}
      - {count: 9, size: 1.3, life: [200ms, 500ms], speed: [90, 260], spread: 80, gravity: 600, stretch: 25ms, color: ["#fff0d0", "#ff7020"], glow: 4}
  shortCircuit:
    particles:
      - {shape: star, count: 5, radius: 20, size: [26, 6], life: 110ms, delay: [0, 500ms], color: "#90c8ff", glow: 3}
      - {count: 30, radius: 14, size: 1.5, life: [300ms, 800ms], delay: [0, 400ms], speed: [100, 320], spread: 90, gravity: 600, stretch: 25ms, bounce: 0.4, color: ["#e0f0ff", "#ff8830"], glow: 4}
    light: {radius: 180, color: "#90c0ff", intensity: 2, life: 400ms}
  bleeding:
    particles:
      - {shape: drop, rate: 14, radius: 10, size: [3.6, 2], life: 600ms, speed: [60, 150], spread: 60, gravity: 600, color: "#88c020", opacity: [1, 1, 0]}
      - {shape: smoke, rate: 2, radius: 8, size: [14, 40], life: 1200ms, speed: 24, spread: 30, color: "#58681c", opacity: [0, 0.35, 0]}

  reactorArcs:
    particles:
      - {shape: star, rate: 8, radius: 20, size: [14, 3], life: 110ms, color: "#80b8ff", glow: 3}
      - {rate: 10, radius: 18, size: 1.4, life: 700ms, speed: [20, 50], spread: 10, stretch: 100ms, color: "#60a8ff", opacity: [0, 1, 0], glow: 3}
  telenodeField:
    particles:
      - {rate: 9, radius: 18, size: 1.3, life: 1200ms, speed: [24, 50], spread: 0, stretch: 160ms, color: "#58a0ff", opacity: [0, 0.9, 0], glow: 2}
      - {shape: ring, flat: true, rate: 0.8, size: [46, 34], life: 1800ms, speed: 26, spread: 0, vary: 0, color: "#3070e8", opacity: [0, 0.5, 0.2, 0]}
  healing:
    particles:
      - {shape: ring, flat: true, rate: 3, size: 56, life: 1200ms, speed: 50, spread: 0, vary: 0, color: "#38e0a8", opacity: [0.6, 0]}
      - {shape: star, rate: 12, radius: 20, size: [5, 1], life: 1s, speed: [40, 70], spread: 0, color: "#70ffd0", glow: 2}
    light: {radius: 130, color: "#60ffc8"}
  drillDust:
    particles: {shape: smoke, rate: 1.5, radius: 4, size: [8, 24], life: 1500ms, speed: 20, spread: 25, color: "#8890a0", opacity: [0, 0.2, 0]}
  spores:
    particles: &spores {rate: 2.5, radius: 16, size: 1.8, life: [1500ms, 2500ms], speed: 8, gravity: -8, swirl: 40, color: "#a8f040", opacity: [0, 1, 0], glow: 3}
  thoughts:
    particles: {<<: *spores, rate: 8, radius: 50, size: 2.4, color: "#ffb038"}
  insects:
    particles: {<<: *spores, rate: 9, radius: 18, size: 1.5, life: [600ms, 1200ms], speed: 30, gravity: -40, swirl: 420, color: "#ffa828"}
  acid:
    particles:
      - {shape: drop, rate: 55, size: [4, 2], life: [600ms, 1s], speed: [150, 330], spread: [15, 70], gravity: 420, color: "#a0f028", opacity: [1, 1, 0], glow: 1.5}
      - {shape: smoke, rate: 7, size: [14, 60, 90], life: 1200ms, speed: [120, 240], spread: [30, 85], drag: 1.8, spin: 50, color: "#78b820", opacity: [0.45, 0.2, 0]}
    light: {radius: 190, color: "#90f038", intensity: 1.3}
  puff:
    particles:
      - {shape: smoke, count: 3, size: [10, 36], life: 500ms, speed: [40, 100], spread: 70, drag: 4, color: "#a89838", opacity: [0.45, 0]}
      - {shape: drop, count: 8, size: [3, 1.5], life: 500ms, speed: [80, 200], spread: 60, gravity: 600, color: "#b8b828", opacity: [1, 1, 0]}
