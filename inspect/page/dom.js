// Everything from the game goes into the page as text nodes, never as markup.

export const $ = selector => document.querySelector(selector);

export function element(tag, className = '', ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className, onclick, ...children) {
  return Object.assign(element('button', className, ...children), {onclick});
}

// setText leaves equal text alone, so that a selection in it lasts.
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}

export function showProblem(node, text) {
  setText(node, text ?? '');
  node.hidden = !text;
}

// showMore says how many items a list leaves out.
export function showMore(node, number) {
  showProblem(node, number ? `and ${count(number)} more` : '');
}

const kept = new WeakMap();

// mirror gives parent a child for each item. A child lasts as long as its key does, and so do its
// focus and a click on it. create returns the child, and a function that shows the latest item.
export function mirror(parent, items, keyOf, create) {
  const before = kept.get(parent) ?? new Map(), after = new Map();
  for (const item of items ?? []) {
    const key = keyOf(item), entry = before.get(key) ?? create(item);
    entry[1]?.(item);
    after.set(key, entry);
  }
  for (const [key, [child]] of before) if (!after.has(key)) child.remove();
  let next = parent.firstChild;
  for (const [child] of after.values()) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
  kept.set(parent, after);
}

// setOptions takes pairs of a value and its text.
export function setOptions(select, pairs, chosen) {
  mirror(select, pairs, pair => pair[0], ([value]) => {
    const option = new Option('', value);
    return [option, pair => setText(option, pair[1])];
  });
  if (select.dataset.chosen !== String(chosen) || document.activeElement !== select) select.value = select.dataset.chosen = chosen;
}

const palette = [
  '#93a1b3', '#ff8a5c', '#5cb8ff', '#7fdc7a', '#f5d05e', '#c792ff', '#4fdcd0',
  '#ff7eb6', '#b5d94c', '#8c9bff', '#e0a878', '#f0f3f7', '#ff6464',
];
export const noColour = 65535;

export function colour(number) {
  if (number === noColour) return '#56647a';
  return palette[number] ?? `hsl(${Math.round(number * 137.508) % 360} 72% ${60 + number % 3 * 7}%)`;
}

export function swatch(number) {
  const made = element('i', 'swatch');
  made.style.background = colour(number);
  return made;
}

export const count = number => number.toLocaleString('en-US');
export const plural = (number, one, many = one + 's') => `${count(number)} ${number === 1 ? one : many}`;

export function byteRate(bytes) {
  if (bytes >= 1e6) return `${+(bytes / 1e6).toPrecision(3)} MB/s`;
  return bytes >= 1000 ? `${+(bytes / 1000).toPrecision(3)} kB/s` : `${+bytes.toFixed(bytes < 10 ? 1 : 0)} B/s`;
}

export const entityName = ({kind, label}) => label ? `${kind} ${label}` : kind;
export const clientName = ({id, name}) => name.slice(0, 40) || `client ${id}`;

// roundStep returns the least of 1, 2, 5, 10 and so on that is at least size.
export function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * [1, 2, 5, 10].find(times => power * times >= size * 0.999);
}

// clearCanvas returns a context that draws in CSS pixels.
export function clearCanvas(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const across = Math.round(width * devicePixelRatio), down = Math.round(height * devicePixelRatio);
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, {width: across, height: down});
  const pen = canvas.getContext('2d');
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '11px system-ui, sans-serif';
  return pen;
}
