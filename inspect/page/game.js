// The page's line to the game: what it asks for, and the frames that come back.
import {$, showProblem} from './dom.js';

const remembered = new URLSearchParams(location.hash.slice(1));
const rememberedKeys = ['search', 'selected', 'tab', 'colour'];

export const query = {
  search: remembered.get('search')?.slice(0, 160) ?? '', selected: remembered.get('selected') ?? '',
  tab: remembered.get('tab') ?? 'time', colour: remembered.get('colour'),
  client: 0, first: 0, rows: 60, low: [0, 0], high: [0, 0], cells: [1, 1], recount: false,
};
export const latest = {scene: null, frame: null};

const listeners = {scene: [], frame: []};
export const on = (what, listener) => listeners[what].push(listener);

function publish(what, news) {
  latest[what] = news;
  for (const listener of listeners[what]) listener(news);
}

async function call(path, question, signal) {
  const response = await fetch(path, {method: 'POST', body: JSON.stringify(question), signal}).catch(error => {
    throw signal?.aborted ? error : new Error('The game does not answer. If it has restarted, open the new URL that it printed.');
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

let outdated = true, waiting = null, remembering = 0;

// ask changes the query, and fetches a frame without waiting for the next tick.
export function ask(changes = {}) {
  Object.assign(query, changes);
  outdated = true;
  waiting?.abort();
  if (!rememberedKeys.some(key => key in changes)) return;
  clearTimeout(remembering);
  remembering = setTimeout(() => {
    history.replaceState(null, '', '#' + new URLSearchParams(rememberedKeys.filter(key => query[key] !== null).map(key => [key, query[key]])));
  }, 300);
}

export const select = selected => ask({selected});

export function setPace(pace) {
  return call('pace', pace).then(() => ask(), error => showProblem($('#trouble'), error.message));
}

// edit fails with the game's reason.
export async function edit(entity, field, value) {
  await call('edit', {world: latest.frame.world, entity, field, value});
  ask();
}

async function fetchFrame() {
  const question = {...query, after: outdated ? null : latest.frame.tick};
  waiting = outdated ? null : new AbortController();
  outdated = query.recount = false;
  const frame = await call('frame', question, waiting?.signal);
  if (frame.world === latest.scene?.world) return publish('frame', Object.assign(frame, {question}));
  ask(latest.scene ? {selected: ''} : {}); // a handle means nothing in another world
  publish('scene', await call('scene', {}));
}

const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

// poll runs for ever. Left alone, it takes no more than a tenth of the loop's time.
// Out of sight it asks just often enough for the game to go on measuring.
export async function poll() {
  for (;;) {
    try {
      await fetchFrame();
      showProblem($('#trouble'), '');
    } catch (error) {
      if (error.name === 'AbortError') continue;
      showProblem($('#trouble'), error.message);
      await sleep(1000);
      outdated = true;
    }
    const since = performance.now(), rest = () => document.hidden ? 10000 : outdated ? 0 : Math.max(40, 9 * latest.frame.took);
    do await sleep(20); while (performance.now() < since + rest());
  }
}
