import {$, clearCanvas, clientName, count, element, entityName, mirror, noColour, setOptions, setText, swatch} from './dom.js';
import {ask, edit, latest, on, query, select} from './game.js';
import {camera, drawBackdrop, frameBounds, setGround, toScreen, toWorld, zoomAt} from './camera.js';
import {heatmapImage, drawHeatmap, drawDots, drawLabels, drawRing, drawSelection} from './marks.js';

const canvas = $('#map'), tip = $('#tip');
const cellPixels = 4, reach = 11, trailLength = 60, mostFloat32 = 3.4e38;

let dots = new Map(), heatmap = null, groundBounds = null, trail = [];
let glide = {from: 0, lasts: 0}; // dots move to their newest places over the time between frames
let fitting = true, fittedWorld = 0, following = false, centring = null, guessedColour = false;
let pointer = null, drag = null, redrawing = false, notice = {text: '', until: 0};

function redraw() {
  if (!redrawing) requestAnimationFrame(draw);
  redrawing = true;
}

function cameraMoved() {
  const margin = 40, cells = [camera.width, camera.height].map(size => Math.ceil((size + 2 * margin) / cellPixels));
  const corner = pixel => toWorld(pixel).map(x => Math.min(Math.max(x, -mostFloat32), mostFloat32));
  ask({low: corner([-margin, camera.height + margin]), high: corner([camera.width + margin, -margin]), cells});
  redraw();
}

function setFollowing(now) {
  $('#follow').ariaPressed = now;
  following = now;
  fitting &&= !now;
  redraw();
}

export function centreOn(id) {
  centring = id;
  select(id);
}

function fit() {
  const bounds = (query.search ? latest.frame?.bounds : null) ?? groundBounds ?? latest.frame?.bounds;
  if (!bounds) return;
  frameBounds(bounds);
  cameraMoved();
}

const isInside = at => at.every((x, axis) => x >= query.low[axis] && x <= query.high[axis]);
const progress = () => Math.min((performance.now() - glide.from) / (glide.lasts || 1e-9), 1);
const shownAt = (dot, share) => dot.at.map((x, axis) => x + (dot.from[axis] - x) * (1 - share));

function dotNear(pixel) {
  let nearest = null, least = reach;
  for (const dot of dots.values()) {
    const distance = dot.pixel ? Math.hypot(dot.pixel[0] - pixel[0], dot.pixel[1] - pixel[1]) + (dot.dim ? 3 : 0) : reach;
    if (distance < least) [nearest, least] = [dot, distance];
  }
  return nearest;
}

function draw() {
  redrawing = false;
  const frame = latest.frame, entity = frame?.entity, share = progress();
  if (!frame || !camera.width || !camera.height) return;
  const selectedAt = entity?.at && (dots.has(entity.id) ? shownAt(dots.get(entity.id), share) : entity.at);
  if (following && selectedAt && !drag) [camera.x, camera.y] = selectedAt;
  const all = [...dots.values()], pen = clearCanvas(canvas);
  for (const dot of all) dot.pixel = drag?.entity?.id === dot.id && drag.moved ? pointer : toScreen(shownAt(dot, share));

  drawBackdrop(pen);
  if (heatmap) drawHeatmap(pen, frame.heatmap, heatmap);
  if (frame.viewpoint) drawRing(pen, toScreen(frame.viewpoint), 15, '#b79cff');
  if (selectedAt) drawSelection(pen, entity, dots.get(entity.id)?.pixel ?? toScreen(selectedAt), trail.slice(0, -1), id => dots.get(id)?.pixel);
  drawDots(pen, all);
  drawLabels(pen, all, entity?.id);
  drawHover(pen);
  if (share < 1) redraw();
}

function drawHover(pen) {
  const dot = pointer && !drag?.moved && dotNear(pointer);
  canvas.style.cursor = drag?.moved ? 'grabbing' : dot ? 'pointer' : heatmap ? 'zoom-in' : 'grab';
  tip.hidden = !dot;
  if (!dot) return;
  drawRing(pen, dot.pixel, 8, '#ffffff');
  setText(tip, `${entityName(dot)} ${dot.id}`);
  tip.style.left = `${Math.min(pointer[0] + 14, camera.width - tip.offsetWidth)}px`;
  tip.style.top = `${Math.min(pointer[1] + 14, camera.height - tip.offsetHeight)}px`;
}

function noteOn(frame) {
  const client = frame.clients?.find(client => client.id === frame.client);
  if (performance.now() < notice.until) return notice.text;
  if (client) return `Only what ${clientName(client)} is sent`;
  if (frame.heatmap) return 'Too many to draw one by one: zoom in, or search';
  if (frame.undrawn) return `Only the matches are drawn, and not ${count(frame.undrawn)} more`;
  if (latest.scene.groundCut) return 'The ground has too many triangles, so only part of it is drawn';
  if (!frame.bounds && frame.matches > 0) return 'Nothing in the list has a position';
  return frame.entity?.at ? 'Shift-drag moves the selected entity' : '';
}

function takeDots(frame) {
  const share = progress(), before = dots, now = performance.now();
  dots = new Map((frame.dots ?? []).map(dot => [dot.id, dot]));
  for (const dot of dots.values()) dot.from = before.has(dot.id) ? shownAt(before.get(dot.id), share) : dot.at;
  if (frame.tick !== glide.tick) glide = {tick: frame.tick, ticked: now, period: Math.min(now - (glide.ticked ?? now), 300) * 1.1};
  glide.from = now;
  glide.lasts = Math.max(glide.ticked + glide.period - now, 0);
  heatmap = frame.heatmap && heatmapImage(frame.heatmap);
}

function steer(frame) {
  const entity = frame.entity;
  if (trail.of !== entity?.id) trail = Object.assign([], {of: entity?.id});
  if (entity?.at && String(entity.at) !== String(trail.at(-1)) && trail.push(entity.at) > trailLength) trail.shift();
  if (entity?.at && (entity.id === centring || following && !drag)) {
    if (entity.id === centring || !isInside(entity.at)) [camera.x, camera.y] = entity.at;
    fitting = false;
    const sent = query.low.map((low, axis) => (low + query.high[axis]) / 2);
    if (Math.hypot(sent[0] - camera.x, sent[1] - camera.y) * camera.scale > 20) cameraMoved();
  }
  if (frame.question.selected === centring) centring = null;
  // Until the camera is moved by hand, it keeps everything in sight.
  if (fitting && (fittedWorld !== frame.world || !groundBounds && frame.bounds && !frame.bounds.every(isInside)) && (groundBounds || frame.bounds)) {
    fittedWorld = frame.world;
    fit();
  }
}

on('scene', scene => {
  groundBounds = setGround(scene.ground);
  dots = new Map();
  fitting = true;
  if (query.colour === '' || scene.groupings?.includes(query.colour)) return;
  query.colour = scene.groupings?.find(name => /\.(side|team)$/.test(name)) ?? '';
  guessedColour = true;
});

// The first colouring is by team, unless it turns out that nothing has one.
function showColouring(frame) {
  if (guessedColour && !frame.legend?.some(group => group.colour !== 0 && group.colour !== noColour)) ask({colour: ''});
  guessedColour = false;
  setOptions($('#colour'), [['', 'by kind'], ...(latest.scene.groupings ?? []).map(name => [name, name])], query.colour);
}

on('frame', frame => {
  takeDots(frame);
  steer(frame);
  showColouring(frame);
  setText($('#map-note'), noteOn(frame));
  $('#legend').hidden = !frame.question.colour || !frame.legend?.length; // the kinds' colours are beside the search
  const more = frame.moreColours ? [{more: true, name: `and ${count(frame.moreColours)} more`}] : [];
  mirror($('#legend'), [...frame.legend ?? [], ...more], group => group.colour + group.name, group => {
    if (group.more) return [element('div', 'quiet', group.name)];
    const number = element('span', 'quiet'), field = frame.question.colour?.split('.').at(-1);
    const name = /^(\d+|true|false)$/.test(group.name) ? `${field} ${group.name}` : group.name;
    return [element('div', '', swatch(group.colour), name, number), now => setText(number, count(now.count))];
  });
  redraw();
});

async function moveEntity({id, axes}, to) {
  const digits = Math.min(Math.max(Math.ceil(Math.log10(camera.scale)), 0), 6);
  try {
    for (const [axis, path] of axes.entries()) await edit(id, path.replace('-', ''), (path.startsWith('-') ? -to[axis] : to[axis]).toFixed(digits));
  } catch (error) {
    notice = {text: error.message, until: performance.now() + 4000};
  }
}

const pixelOf = event => [event.offsetX, event.offsetY];

canvas.onpointerdown = event => {
  if (event.button !== 0) return;
  const entity = latest.frame?.entity;
  pointer = pixelOf(event);
  drag = {start: pointer, moved: false, entity: event.shiftKey && entity?.at && !latest.frame.client ? entity : null};
  canvas.setPointerCapture(event.pointerId);
};

canvas.onpointermove = event => {
  const before = pointer;
  pointer = pixelOf(event);
  if (drag) drag.moved ||= Math.hypot(pointer[0] - drag.start[0], pointer[1] - drag.start[1]) > 4;
  if (drag?.moved && !drag.entity) {
    camera.x -= (pointer[0] - before[0]) / camera.scale;
    camera.y += (pointer[1] - before[1]) / camera.scale;
    fitting = false;
    setFollowing(false);
    cameraMoved();
  }
  redraw();
};

canvas.onpointerup = event => {
  const ended = drag, dot = dotNear(pixelOf(event));
  drag = null;
  if (ended?.entity) moveEntity(ended.entity, toWorld(pixelOf(event)));
  else if (ended && !ended.moved && dot) select(dot.id);
  else if (ended && !ended.moved && heatmap) zoom(pixelOf(event), 3);
  redraw();
};

canvas.onpointerleave = canvas.onpointercancel = () => {
  pointer = drag = null;
  redraw();
};

function zoom(pixel, factor) {
  zoomAt(following ? [camera.width / 2, camera.height / 2] : pixel, factor);
  fitting = false;
  cameraMoved();
}

canvas.addEventListener('wheel', event => {
  event.preventDefault();
  zoom(pixelOf(event), Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)));
}, {passive: false});

new ResizeObserver(() => {
  Object.assign(camera, {width: canvas.clientWidth, height: canvas.clientHeight});
  if (fitting) fit();
  cameraMoved();
}).observe(canvas);

$('#fit').onclick = () => {
  setFollowing(false);
  fitting = true;
  fit();
};
$('#follow').onclick = () => setFollowing(!following);
$('#colour').onchange = event => ask({colour: event.target.value});
