// What the map draws over the ground.
import {colour, noColour} from './dom.js';
import {camera, toScreen} from './camera.js';

const turn = 2 * Math.PI, accent = '#5fe3b1', deep = '#0c1015';

function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, turn);
}

// drawDots needs each dot's pixel.
export function drawDots(pen, dots) {
  const size = dots.length > 800 ? 2.2 : dots.length > 200 ? 3.2 : 4.2;
  pen.strokeStyle = deep;
  for (const dot of dots) {
    const [x, y] = dot.pixel;
    pen.globalAlpha = dot.dim ? 0.25 : 1;
    pen.fillStyle = colour(dot.colour);
    pen.beginPath();
    if (dot.facing === undefined || size < 3) {
      pen.arc(x, y, size, 0, turn);
    } else {
      const angle = -dot.facing * turn / 360;
      pen.arc(x, y, size, angle + 1, angle - 1 + turn);
      pen.lineTo(x + 2 * size * Math.cos(angle), y + 2 * size * Math.sin(angle));
      pen.closePath();
    }
    if (size > 3) pen.stroke();
    pen.fill();
  }
  pen.globalAlpha = 1;
}

// drawLabels names what it has room for: the selected entity, then those with names of their own.
export function drawLabels(pen, dots, selected) {
  const rank = dot => dot.id === selected ? 0 : dot.label ? 1 : 2, most = dots.length > 150 ? 1 : 2;
  const chosen = dots.filter(dot => rank(dot) === 0 || !dot.dim && rank(dot) <= most).sort((a, b) => rank(a) - rank(b)).slice(0, 150);
  const taken = [], covers = (box, x, y) => x > box[0] - 3 && x < box[2] + 3 && y > box[1] - 3 && y < box[3] + 3;
  Object.assign(pen, {textAlign: 'center', strokeStyle: deep + 'cc', lineWidth: 3, lineJoin: 'round'});
  for (const dot of chosen) {
    const text = dot.label?.slice(0, 24) || dot.kind, half = pen.measureText(text).width / 2;
    const x = dot.pixel[0], y = dot.pixel[1] - (rank(dot) === 0 ? 16 : 11), box = [x - half, y - 10, x + half, y + 2];
    if (taken.some(other => other[0] < box[2] + 4 && box[0] < other[2] + 4 && other[1] < box[3] && box[1] < other[3])) continue;
    if (rank(dot) === 2 && dots.some(other => covers(box, ...other.pixel))) continue;
    taken.push(box);
    pen.fillStyle = [accent, '#f0f3f7', '#93a1b3'][rank(dot)];
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
  pen.lineWidth = 1;
}

const sampler = new OffscreenCanvas(1, 1).getContext('2d'), channels = new Map();

function channelsOf(number) {
  if (!channels.has(number)) {
    sampler.fillStyle = colour(number); // which reads back as #rrggbb
    channels.set(number, [1, 3, 5].map(at => parseInt(sampler.fillStyle.slice(at, at + 2), 16)));
  }
  return channels.get(number);
}

// heatmapImage is brighter where more entities share a cell.
export function heatmapImage({size: [width, height], cells}) {
  const bytes = Uint8Array.from(atob(cells), character => character.charCodeAt(0)), image = new ImageData(width, height);
  const most = bytes.reduce((high, byte, i) => i % 3 ? high : Math.max(high, byte), 1);
  for (let cell = 0; cell < width * height; cell++) {
    if (bytes[3 * cell] === 0) continue;
    const at = 4 * ((height - 1 - Math.floor(cell / width)) * width + cell % width);
    image.data.set(channelsOf(bytes[3 * cell + 1] | bytes[3 * cell + 2] << 8 & noColour), at);
    image.data[at + 3] = 60 + 195 * Math.sqrt(bytes[3 * cell] / most);
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

export function drawHeatmap(pen, {low, high}, image) {
  const [left, bottom] = toScreen(low), [right, top] = toScreen(high);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(image, left, top, right - left, bottom - top);
}

// drawSelection adds its trail, a ring for each range or radius, and a line to each entity that it refers to.
export function drawSelection(pen, entity, pixel, trail, pixelOf) {
  pen.fillStyle = accent;
  trail.forEach((at, i) => {
    pen.globalAlpha = 0.7 * (i + 1) / trail.length;
    circle(pen, toScreen(at), 1.3);
    pen.fill();
  });
  pen.globalAlpha = 1;

  pen.textAlign = 'center';
  pen.setLineDash([4, 4]);
  for (const value of entity.components?.flatMap(component => component.values ?? []) ?? []) {
    const radius = value.editor === 'number' && /(range|radius)$/i.test(value.name) ? value.text * camera.scale : 0;
    if (radius > 12 && radius < 1e4) {
      pen.strokeStyle = pen.fillStyle = '#9cc4ffb0';
      circle(pen, pixel, radius);
      pen.stroke();
      pen.fillText(value.name, pixel[0], pixel[1] + radius + 12);
    }
    if (value.targetAt) {
      const end = pixelOf(value.target.id) ?? toScreen(value.targetAt);
      pen.strokeStyle = pen.fillStyle = '#ffc260d0';
      pen.beginPath();
      pen.moveTo(...pixel);
      pen.lineTo(...end);
      pen.stroke();
      if (Math.hypot(end[0] - pixel[0], end[1] - pixel[1]) > 60) pen.fillText(value.name, (pixel[0] + end[0]) / 2, (pixel[1] + end[1]) / 2 - 4);
    }
  }
  pen.setLineDash([]);
  drawRing(pen, pixel, 10, accent);
}

export function drawRing(pen, pixel, radius, style) {
  pen.strokeStyle = style;
  pen.lineWidth = 1.5;
  circle(pen, pixel, radius);
  pen.stroke();
  pen.lineWidth = 1;
}
