import {$, button, clientName, count, mirror, setOptions, setText} from './dom.js';
import {ask, latest, on, poll, query, setPace} from './game.js';
import './list.js';
import './map.js';
import './entity.js';
import './messages.js';
import './drawer.js';

const speeds = [0.1, 0.25, 0.5, 1, 2, 5, 10];

function clockText(milliseconds) {
  const seconds = milliseconds / 1000;
  return `${Math.floor(seconds / 60)}:${(Math.floor(seconds % 60 * 10) / 10).toFixed(1).padStart(4, '0')}`;
}

on('scene', scene => {
  setText($('#package'), scene.package);
  document.title = `${scene.package} · Chitin inspector`;
});

on('frame', frame => {
  setText($('#clock'), `${clockText(frame.now)} · tick ${count(frame.tick)} · ${frame.rate} Hz`);
  setText($('#pause'), frame.paused ? 'Resume' : 'Pause');
  $('#pause').ariaPressed = frame.paused;
  mirror($('#speeds'), [...new Set([...speeds, frame.scale])].sort((a, b) => a - b), String, scale => {
    const choice = button('', () => setPace({scale}), `${scale}×`);
    return [choice, () => { choice.ariaPressed = latest.frame.scale === scale; }];
  });

  if (frame.question.client === query.client) query.client = frame.client; // which is 0 once it has left
  $('#view-as').hidden = !frame.networked;
  setOptions($('#viewer'), [[0, 'the server'], ...(frame.clients ?? []).map(client => [client.id, clientName(client)])], query.client);
  document.body.classList.toggle('as-client', frame.client !== 0);
});

$('#pause').onclick = () => setPace({paused: !latest.frame?.paused});
$('#step').onclick = () => setPace({step: true});
$('#viewer').onchange = event => ask({client: +event.target.value});

const shortcuts = {' ': '#pause', '.': '#step', '0': '#fit', 'f': '#follow'};

// A button that was clicked gives up the focus, or Space would press it again.
addEventListener('click', event => event.detail > 0 && event.target.closest('button, summary')?.blur());

addEventListener('keydown', event => {
  const takesKey = event.target.matches(event.key === ' ' ? 'input, select, button, summary' : 'input, select');
  if (takesKey || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === '/') {
    $('#search').focus();
    $('#search').select();
  } else if (event.key in shortcuts) $(shortcuts[event.key]).click();
  else return;
  event.preventDefault();
});

poll();
