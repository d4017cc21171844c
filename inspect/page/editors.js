// An editor takes a value and a function that commits a path's new text.
// It returns its controls, and a function that shows the latest value.
import {button, element, entityName, setOptions, setText} from './dom.js';
import {select} from './game.js';

// brief hides a float's last digits, until its box has the focus.
function brief({editor, text}, digits) {
  if (editor !== 'number' || !/^-?\d+\.\d+$/.test(text)) return text;
  return String(Math.abs(text) < 10 ** digits ? +(+text).toPrecision(digits) : Math.round(text));
}

function textBox(value, commit, digits = 5) {
  const box = Object.assign(element('input'), {type: 'text', spellcheck: false, autocomplete: 'off', ariaLabel: value.path});
  let typed = false;
  const send = async () => {
    if (!typed) return;
    typed = false;
    const taken = await commit(value.path, box.value);
    box.ariaInvalid = !taken;
    return taken;
  };
  box.onfocus = () => {
    if (box.ariaInvalid !== 'true') box.value = value.text;
    box.select();
  };
  box.oninput = () => { typed = true; };
  box.onblur = async () => {
    await send();
    box.ariaInvalid = false;
  };
  box.onkeydown = async event => {
    const by = {ArrowUp: 1, ArrowDown: -1}[event.key] * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
    if (event.key === 'Enter') {
      if (await send() ?? box.ariaInvalid !== 'true') box.blur();
    } else if (event.key === 'Escape') {
      typed = false;
      commit();
      box.blur();
    } else if (by && value.editor === 'number' && Math.abs(box.value) < 1e9) {
      event.preventDefault();
      box.value = +(+box.value + by).toFixed(6);
      typed = true;
      send();
    }
  };
  return [box, (now, locked) => {
    const moves = now.text !== value.text;
    value = now;
    box.readOnly = locked;
    if (moves) flash(box);
    const text = brief(now, digits);
    if (document.activeElement !== box && box.value !== text) box.value = text;
  }];
}

const flashes = new WeakMap();

function flash(control) {
  control.style.color = 'var(--accent)';
  clearTimeout(flashes.get(control));
  flashes.set(control, setTimeout(() => { control.style.color = ''; }, 600));
}

function checkBox({path}, commit) {
  const box = Object.assign(element('input'), {type: 'checkbox', ariaLabel: path, onchange: () => commit(path, String(box.checked))});
  return [box, (now, locked) => Object.assign(box, {checked: now.text === 'true', disabled: locked})];
}

function choice({path}, commit) {
  const menu = Object.assign(element('select'), {ariaLabel: path});
  menu.onchange = () => commit(path, menu.value).then(() => menu.blur());
  return [menu, (now, locked) => {
    menu.disabled = locked;
    setOptions(menu, [...new Set([...now.choices ?? [], now.text])].map(name => [name, name]), now.text);
  }];
}

function flags({path, choices}, commit) {
  const chips = element('div', 'editor flags');
  let set = [];
  const toggle = name => commit(path, `[${set.includes(name) ? set.filter(other => other !== name) : [...set, name]}]`);
  chips.append(...(choices ?? []).map(name => button('chip', () => toggle(name), name)));
  return [chips, (now, locked) => {
    set = now.text.slice(1, -1).split(', ').filter(Boolean);
    for (const chip of chips.children) Object.assign(chip, {ariaPressed: set.includes(chip.textContent), disabled: locked});
  }];
}

function reference(value, commit) {
  const [box, showBox] = textBox(value, commit), link = button('link', () => select(value.text));
  return [[box, link], (now, locked) => {
    value = now;
    showBox(now, locked);
    link.hidden = !now.target;
    if (now.target) setText(link, entityName(now.target));
  }];
}

function vector({parts}, commit) {
  const axes = parts.map(axis => textBox(axis, commit, 3));
  return [axes.map(([box]) => box), (now, locked) => axes.forEach(([, show], i) => show(now.parts[i], locked))];
}

export const editors = {number: textBox, text: textBox, group: textBox, bool: checkBox, choice, flags, entity: reference, vector};
