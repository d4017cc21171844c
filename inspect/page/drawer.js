// The tabs below the map. Each shows a frame, and returns a line that sums it up.
import {$, button, byteRate, clientName, colour, count, element, entityName, mirror, plural, setText, showMore, showProblem, swatch} from './dom.js';
import {ask, latest, on, query} from './game.js';
import {centreOn} from './map.js';
import {drawChart} from './chart.js';

const mostClientRows = 100;
const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const milliseconds = microseconds => (microseconds / 1000).toFixed(2);

// Pointing at a row picks out its part of the chart, and keeps the rows in their order.
let pointedAt = null;
const isFaint = key => pointedAt !== null && pointedAt !== key;

function showRows(body, items, weightOf, create) {
  const order = pointedAt === null ? null : [...body.children].map(row => row.dataset.key);
  const sorted = items.toSorted((a, b) => (order ? order.indexOf(a.key) - order.indexOf(b.key) : weightOf(b) - weightOf(a)));
  if (order && !items.some(item => item.key === pointedAt)) pointedAt = null;
  mirror(body, sorted, item => item.key, item => {
    const [cells, texts] = create(item), row = element('tr', '', ...cells), places = texts(item).map(() => element('td'));
    row.firstChild.after(...places);
    row.dataset.key = item.key;
    row.onpointerenter = () => { pointedAt = item.key; show(); };
    row.onpointerleave = () => { pointedAt = null; show(); };
    return [row, now => texts(now).forEach((text, i) => setText(places[i], text))];
  });
}

function showTime(frame) {
  const parts = (frame.times ?? []).map((part, i) => {
    const values = part.history ?? [];
    return {key: `${i} ${part.name}`, name: part.network ? `net: ${part.name}` : part.name, number: i + 1, values, mean: sum(values) / (values.length || 1)};
  });
  const tick = 1e6 / frame.rate / frame.scale, mean = sum(parts.map(part => part.mean));
  drawChart($('#time canvas'), parts.map(({key, number, values}) => ({colour: colour(number), values, faint: isFaint(key)})), {
    stacked: true, least: 40, limit: tick, label: value => `${+(value / 1000).toPrecision(3)} ms`, empty: 'This fills as ticks run.',
  });
  showRows($('#time tbody'), parts, part => part.mean, ({name, number}) => [
    [element('td', '', swatch(number), name)], part => [milliseconds(part.mean), milliseconds(Math.max(0, ...part.values))],
  ]);
  return parts.length ? `${milliseconds(mean)} ms a tick: ${(100 * mean / tick).toFixed(1)}% of the time` : '';
}

// perSecond smooths bytes in each tick over half a second.
function perSecond(history, rate) {
  return history.map((_, i) => {
    const last = history.slice(Math.max(i + 1 - Math.ceil(rate / 2), 0), i + 1);
    return sum(last) / last.length * rate;
  });
}

function createClient(client) {
  const name = button('link', () => ask({client: query.client === client.id ? 0 : client.id}));
  const avatar = button('link', () => centreOn(client.avatar.id));
  name.title = 'View as this client';
  return [[element('td', '', swatch(client.id), name), element('td', '', avatar)], now => {
    client = now;
    setText(name, clientName(now));
    setText(avatar, now.avatar ? now.avatar.kind : '');
    avatar.title = now.avatar ? entityName(now.avatar) : '';
    return [byteRate(now.rate), count(now.visible), now.connected ? `${now.ping} ms` : 'away', `${Math.round(100 * now.loss)}%`, count(now.late),
      count(now.refused), count(now.limited), now.team || ''];
  }];
}

function showClients(frame) {
  const clients = (frame.clients ?? []).map(client => ({...client, key: String(client.id)}));
  const series = clients.filter(client => client.history).map(({id, key, history}) => ({colour: colour(id), values: perSecond(history, frame.rate), faint: isFaint(key)}));
  drawChart($('#clients canvas'), series, {label: byteRate, least: 40, empty: clients.length ? 'This fills as ticks run.' : 'No client is connected.'});
  showRows($('#clients tbody'), clients.toSorted((a, b) => b.rate - a.rate).slice(0, mostClientRows), client => -client.id, createClient);
  const summary = [`${plural(clients.length, 'client')}, ${byteRate(sum(clients.map(client => client.rate)))} in all`];
  if (series.length > 0 && series.length < clients.length) summary.push(`${series.length} in the chart`);
  if (clients.length > mostClientRows) summary.push(`the ${mostClientRows} busiest in the table`);
  return summary.join('; ');
}

const componentsSeen = ['']; // so that each keeps its colour

function costRows(costs) {
  const groups = [...Map.groupBy(costs, cost => cost.Component)].map(([component, fields]) => ({component, fields, bits: sum(fields.map(cost => cost.Bits))}));
  return groups.sort((a, b) => b.bits - a.bits).flatMap(({component, fields, bits}) => {
    if (!componentsSeen.includes(component)) componentsSeen.push(component);
    const number = componentsSeen.indexOf(component);
    return [
      {key: component, name: component.split('.').at(-1) || 'Not in any field', bits, number},
      ...fields.map(cost => ({key: `${component} ${cost.Field}`, name: cost.Field, bits: cost.Bits, number, inner: true})),
    ];
  });
}

function showBandwidth(frame) {
  const costs = frame.costTicks ? frame.costs ?? [] : [], total = sum(costs.map(cost => cost.Bits)), seconds = frame.costTicks / frame.rate;
  const rows = costRows(costs).map(row => ({...row, rate: row.bits / 8 / seconds, share: row.bits / total}));
  mirror($('#bandwidth tbody'), rows, row => row.key, ({name, inner}) => {
    const rate = element('td'), share = element('td'), bar = element('div', 'bar');
    return [element('tr', inner ? 'inner' : '', element('td', '', name), rate, share, element('td', '', bar)), row => {
      setText(rate, byteRate(row.rate));
      setText(share, `${(100 * row.share).toFixed(1)}%`);
      Object.assign(bar.style, {width: `${100 * row.share}%`, background: colour(row.number)});
    }];
  });
  return total ? `${byteRate(total / 8 / seconds)} over ${seconds.toFixed(0)} s` : 'Nothing has been sent yet';
}

function showTuning({tuning}) {
  showProblem($('#tuning-problem'), tuning?.problem);
  mirror($('#tuning-changes'), tuning?.changes, change => change.at + change.text, ({at, text}) => [
    element('div', '', element('span', 'quiet', new Date(at).toLocaleTimeString()), text),
  ]);
  showMore($('#earlier-changes'), tuning?.earlier);
  if (!tuning) return '';
  return tuning.problem ? 'The values stay as they are until this is mended' : `Watching ${tuning.dir}`;
}

const panels = {time: showTime, clients: showClients, bandwidth: showBandwidth, tuning: showTuning, profiles: () => ''};
const tabs = [...document.querySelectorAll('#tabs button')];

function show() {
  const frame = latest.frame, absent = {clients: !frame.networked, bandwidth: !frame.networked, tuning: !frame.tuning};
  if (!Object.hasOwn(panels, query.tab) || absent[query.tab] === true) ask({tab: 'time'});
  if (frame.question.tab !== query.tab) return;
  for (const tab of tabs) {
    const name = tab.dataset.tab;
    tab.hidden = absent[name];
    tab.ariaSelected = name === query.tab;
    tab.classList.toggle('broken', name === 'tuning' && Boolean(frame.tuning?.problem));
    $(`#${name}`).hidden = name !== query.tab;
  }
  setText($('#summary'), panels[query.tab](frame));
}

on('frame', show);
for (const tab of tabs) tab.onclick = () => ask({tab: tab.dataset.tab});
$('#tabs').onpointerdown = event => {
  if (!event.target.matches('button')) $('#tabs').setPointerCapture(event.pointerId);
};
$('#tabs').onpointermove = event => {
  if (!$('#tabs').hasPointerCapture(event.pointerId)) return;
  document.body.style.setProperty('--drawer', `clamp(33px, ${innerHeight - event.clientY + 16}px, 80vh)`);
};
$('#recount').onclick = () => ask({recount: true});
setText($('#pprof-command'), `go tool pprof -http localhost: ${new URL('pprof/profile', location)}`);
