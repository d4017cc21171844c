// The list holds only the rows on show, however many entities match.
import {$, button, colour, count, element, mirror, plural, setText, showMore, showProblem, swatch} from './dom.js';
import {ask, latest, on, query, select} from './game.js';
import {centreOn} from './map.js';

const rowHeight = 24, spareRows = 30;
const tallest = 8e6; // browsers cut off an element that is much taller
const list = $('#list'), search = $('#search');

// topRow returns the row at the top of the list, with its fraction.
function topRow() {
  const hidden = (latest.frame?.matches ?? 0) - list.clientHeight / rowHeight, range = list.scrollHeight - list.clientHeight;
  return range > 0 ? list.scrollTop / range * Math.max(hidden, 0) : 0;
}

function placeRows() {
  $('#rows').style.top = `${list.scrollTop + ((latest.frame?.first ?? 0) - topRow()) * rowHeight}px`;
  const first = Math.max(Math.floor(topRow()) - spareRows, 0), rows = Math.ceil(list.clientHeight / rowHeight) + 2 * spareRows;
  if (Math.abs(first - query.first) > spareRows / 3 || rows !== query.rows) ask({first, rows});
}

function setSearch(text) {
  search.value = text;
  list.scrollTop = 0;
  ask({search: text, first: 0});
}

function createRow({id, kind}) {
  const mark = swatch(0), label = element('bdi');
  const row = element('div', 'row', mark, element('span', '', kind), label, element('span', 'quiet', id));
  row.role = 'option';
  row.onclick = () => select(id);
  row.ondblclick = () => centreOn(id);
  return [row, item => {
    mark.style.background = colour(item.colour);
    setText(label, item.label ?? '');
    row.ariaSelected = id === query.selected;
  }];
}

function createKind({name}) {
  const term = `kind:${name}`, number = element('span', 'quiet'), terms = () => search.value.split(/\s+/).filter(Boolean);
  const toggle = () => setSearch((terms().includes(term) ? terms().filter(other => other !== term) : [...terms(), term]).join(' '));
  const mark = swatch(0), chip = button('chip', toggle, mark, name, number);
  return [chip, kind => {
    setText(number, count(kind.count));
    mark.style.background = colour(kind.colour);
    mark.hidden = Boolean(query.colour);
    chip.ariaPressed = terms().includes(term);
  }];
}

let lastSearch = '';

on('frame', frame => {
  showProblem($('#search-problem'), frame.problem);
  setText($('#count'), (frame.matches < frame.total ? `${count(frame.matches)} of ` : '') + plural(frame.total, 'entity', 'entities'));
  mirror($('#kinds'), frame.kinds, kind => kind.name, createKind);
  showMore($('#more-kinds'), frame.moreKinds);
  // The chips keep their room during one search, or the list would jump as kinds come and go.
  if (frame.question.search !== lastSearch) $('#kinds').style.minHeight = '';
  $('#kinds').style.minHeight = `${$('#kinds').offsetHeight}px`;
  lastSearch = frame.question.search;
  $('#list-length').style.height = `${Math.min(frame.matches * rowHeight, tallest)}px`;
  mirror($('#rows'), frame.rows, row => row.id + row.kind, createRow);
  placeRows();
});

function moveSelection(event) {
  const by = {ArrowDown: 1, ArrowUp: -1, Enter: 0}[event.key], rows = latest.frame?.rows;
  if (by === undefined || !rows) return;
  event.preventDefault();
  const at = rows.findIndex(row => row.id === query.selected);
  const next = Math.max(Math.min(at < 0 ? Math.ceil(topRow()) - latest.frame.first : at + by, rows.length - 1), 0);
  select(rows[next].id);
  if (by === 0) centreOn(rows[next].id);
  $('#rows').children[next].scrollIntoView({block: 'nearest'});
}

search.value = query.search;
search.oninput = () => setSearch(search.value);
search.onkeydown = list.onkeydown = moveSelection;
list.onscroll = placeRows;
$('#resources').onclick = () => select(latest.frame?.resources ?? '');
