// The map's camera, and the ground and grid that change only with it.
import {clearCanvas, count, roundStep} from './dom.js';

// scale is in pixels for each of the world's units.
export const camera = {x: 0, y: 0, scale: 1, width: 1, height: 1};

export const toScreen = ([x, y]) => [camera.width / 2 + (x - camera.x) * camera.scale, camera.height / 2 - (y - camera.y) * camera.scale];
export const toWorld = ([x, y]) => [camera.x + (x - camera.width / 2) / camera.scale, camera.y - (y - camera.height / 2) / camera.scale];

const limitScale = scale => Math.min(Math.max(scale, 1e-37), 1e4);

export function frameBounds([low, high]) {
  const across = high[0] - low[0], up = high[1] - low[1];
  camera.x = low[0] + across / 2;
  camera.y = low[1] + up / 2;
  camera.scale = across + up > 0 ? limitScale(0.92 * Math.min(camera.width / across, camera.height / up)) : 4;
}

export function zoomAt(pixel, factor) {
  const before = toWorld(pixel);
  camera.scale = limitScale(camera.scale * factor);
  const after = toWorld(pixel);
  camera.x += before[0] - after[0];
  camera.y += before[1] - after[1];
}

const bandCount = 12;
const backdrop = document.createElement('canvas');
let bands = [], drawnFor = '';

// setGround takes nine numbers for each triangle, and returns their bounds, or null.
export function setGround(numbers) {
  bands = [];
  drawnFor = '';
  if (!numbers?.length) return null;
  const low = numbers.slice(0, 3), high = numbers.slice(0, 3);
  numbers.forEach((number, i) => {
    low[i % 3] = Math.min(low[i % 3], number);
    high[i % 3] = Math.max(high[i % 3], number);
  });
  for (let i = 0; i < numbers.length; i += 9) {
    const [ax, ay, az, bx, by, bz, cx, cy, cz] = numbers.slice(i, i + 9);
    const band = Math.round(((az + bz + cz) / 3 - low[2]) / (high[2] - low[2] || 1) * (bandCount - 1));
    const corners = [[ax, ay], [bx, by], [cx, cy]], path = bands[band] ??= new Path2D();
    if ((bx - ax) * (cy - ay) < (by - ay) * (cx - ax)) corners.reverse(); // so that overlaps make no holes
    path.moveTo(...corners[2]);
    for (const corner of corners) path.lineTo(...corner);
  }
  return [low, high];
}

function drawGround(pen) {
  pen.save();
  pen.transform(camera.scale, 0, 0, -camera.scale, ...toScreen([0, 0]));
  pen.lineJoin = pen.lineCap = 'round';
  pen.lineWidth = 2 / camera.scale;
  bands.forEach((path, band) => {
    pen.strokeStyle = `hsl(212 24% ${29 + band}%)`;
    pen.fillStyle = `hsl(212 26% ${14 + band}%)`;
    pen.stroke(path); // the fill covers all but the outline
    pen.fill(path);
  });
  pen.restore();
}

function drawGrid(pen) {
  const step = roundStep(70 / camera.scale), [left, top] = toWorld([0, 0]), gap = step * camera.scale;
  const [x, y] = toScreen([Math.floor(left / step) * step, Math.ceil(top / step) * step]);
  pen.fillStyle = '#8796a812';
  for (let i = 0; i <= camera.width / gap + 1; i++) pen.fillRect(Math.round(x + i * gap), 0, 1, camera.height);
  for (let i = 0; i <= camera.height / gap + 1; i++) pen.fillRect(0, Math.round(y + i * gap), camera.width, 1);
  pen.fillStyle = '#8796a8';
  pen.fillRect(12, camera.height - 11, gap, 1);
  pen.fillText(step < 1 ? +step.toPrecision(1) : count(step), 12, camera.height - 16);
}

export function drawBackdrop(pen) {
  const state = JSON.stringify([camera, devicePixelRatio]);
  if (state !== drawnFor) {
    drawnFor = state;
    const own = clearCanvas(backdrop, camera.width, camera.height);
    drawGround(own);
    drawGrid(own);
  }
  pen.drawImage(backdrop, 0, 0, camera.width, camera.height);
}
