import {$, button, clientName, element, entityName, mirror, setText, showProblem} from './dom.js';
import {ask, edit, latest, on, query, select} from './game.js';
import {editors} from './editors.js';
import {createPager, setPage} from './pager.js';
import {drawTrend} from './chart.js';
import {showRelatives} from './relatives.js';

// These last from one entity to the next.
const closedComponents = new Set(), opened = new Set();
const trendLength = 200;

const audiences = {all: 'every client that sees it', team: 'its team', subscribers: 'its subscribers', owner: 'its owner'};

function describe({name, type, doc, audience, parameter, relation, unsaved, editor}) {
  return [
    `${name}: ${type}`, doc, parameter && 'A parameter, which the kind sets.',
    relation && `A ${relation} relation.`, unsaved && 'Not saved.',
    audience && `Sent to ${audiences[audience]}.`, editor === 'number' && 'Click to chart it.',
  ].filter(Boolean).join('\n');
}

function showValues(parent, id, values) {
  mirror(parent, values, value => value.path, value => createField(id, value));
}

function createField(id, value) {
  const problem = element('div', 'problem'), parts = element('div', 'parts');
  const plots = value.editor === 'number', chart = element('canvas'), trend = [];
  let lastTick;
  // With no path, it only takes the last refusal away.
  const commit = async (path, text) => {
    const refusal = path && await edit(id, path, text).catch(error => error.message);
    showProblem(problem, refusal);
    return !refusal;
  };
  const toggle = () => {
    if (!opened.delete(value.path)) opened.add(value.path);
    if (value.page) setPage(value.path, opened.has(value.path) ? 0 : undefined);
    show(value);
  };
  const [pager, showPager] = value.page ? createPager(value.path) : [];
  const name = value.editor === 'group' || plots ? button(plots ? 'name plots' : 'name', toggle, value.name) : element('span', 'name', value.name);
  const [controls, showControls] = editors[value.editor](value, commit);
  const audience = element('span', 'audience', value.audience ?? ''), ofKind = button('link of-kind', () => commit(value.path, value.ofKind));
  name.title = audience.title = describe(value);
  audience.dataset.to = value.audience ?? '';
  ofKind.title = 'This entity has its own value, which tuning leaves alone. Click to follow the kind again.';
  problem.hidden = true;

  function show(now) {
    const open = opened.has(now.path);
    value = now;
    showControls(now, latest.frame.client !== 0);
    ofKind.hidden = now.ofKind === undefined;
    setText(ofKind, `kind has ${now.ofKind || '""'}`);
    if (now.editor === 'group' || plots) name.ariaExpanded = open;
    if (plots && lastTick !== latest.frame.tick && trend.push(+now.text) > trendLength) trend.shift();
    lastTick = latest.frame.tick;
    chart.hidden = !plots || !open;
    if (!chart.hidden) drawTrend(chart, trend);
    showPager?.(open && now.page);
    showValues(parts, id, open ? now.parts : []);
  }
  return [element('div', value.parameter ? 'field parameter' : 'field', name, element('div', 'editor', ...[controls].flat()), audience, ofKind, problem, chart, pager ?? '', parts), show];
}

function createComponent(id, {name, doc}) {
  const fields = element('div'), summary = Object.assign(element('summary', '', name), {title: doc});
  const details = Object.assign(element('details', '', summary, fields), {open: !closedComponents.has(name)});
  details.ontoggle = () => details.open ? closedComponents.delete(name) : closedComponents.add(name);
  return [details, component => showValues(fields, id, component.values)];
}

function noteOn(frame) {
  const viewer = frame.clients?.find(client => client.id === frame.client), seers = frame.clients?.filter(client => client.knows) ?? [];
  if (!frame.entity) return frame.alive ? `Out of the view of ${clientName(viewer)}.` : 'This entity is gone.';
  if (viewer) return `As sent to ${clientName(viewer)}, who gets ${{all: 'the public fields', team: "the team's fields too", owner: "the owner's fields too"}[viewer.knows]}${viewer.subscribes ? ', and subscribes' : ''}.`;
  if (!frame.networked) return '';
  const names = clients => clients.slice(0, 20).map(clientName).join(', '), subscribers = frame.clients?.filter(client => client.subscribes) ?? [];
  const seen = seers.length ? `Seen by ${seers.length} of ${frame.clients.length}: ${names(seers)}` : 'No client sees it.';
  return subscribers.length ? `${seen} (subscribed: ${names(subscribers)})` : seen;
}

// filtered leaves out components that the filter has emptied.
function filtered(components) {
  const word = $('#field-filter').value.trim().toLowerCase(), parameters = $('#parameters').ariaPressed === 'true';
  const passes = value => value.path.toLowerCase().includes(word) && (parameters || !value.parameter);
  return (components ?? []).map(component => ({...component, values: component.values?.filter(passes)}))
    .filter(component => component.values?.length || component.name.toLowerCase().includes(word));
}

$('#field-filter').oninput = () => ask();
$('#parameters').onclick = () => {
  $('#parameters').ariaPressed = $('#parameters').ariaPressed !== 'true';
  ask();
};

let shown = '';

on('frame', frame => {
  if (frame.question.selected !== query.selected) return;
  if (!query.selected) {
    select(frame.resources);
    return;
  }
  const entity = frame.entity, key = `${frame.world} ${query.selected}`;
  setText($('#entity-note'), $('#entity-note').title = noteOn(frame));
  $('#components').classList.toggle('gone', !entity);
  showRelatives($('#relatives'), entity?.relatives);
  if (!entity && !frame.alive && shown === key) return; // its last state stays on show
  shown = key;
  setText($('#title h2'), entity ? entityName(entity) : 'Entity');
  setText($('#title span'), query.selected);
  mirror($('#components'), filtered(entity?.components), component => key + component.name, component => createComponent(entity.id, component));
});
