import {$, button, count, element, mirror} from './dom.js';
import {ask, on, select} from './game.js';

const muted = new Set();

function createType(name) {
  const chip = button('chip', () => {
    if (!muted.delete(name)) muted.add(name);
    ask();
  }, name);
  chip.title = 'Show or hide these';
  return [chip, () => { chip.ariaPressed = !muted.has(name); }];
}

function createMessage({tick, name, fields}) {
  const parts = (fields ?? []).flatMap(field => [
    element('span', 'quiet', ` ${field.name}\u00a0`),
    field.entity ? button('link', () => select(field.entity), field.text) : element('bdi', '', field.text),
  ]);
  return [element('div', 'message', element('span', 'quiet', `${count(tick)} `), element('b', '', name), ...parts)];
}

on('frame', frame => {
  const messages = frame.messages ?? [];
  $('#mail').hidden = frame.client !== 0; // messages never leave the server
  mirror($('#message-types'), [...new Set(messages.map(message => message.name))].sort(), String, createType);
  mirror($('#messages'), messages.filter(message => !muted.has(message.name)), message => `${message.tick} ${message.number}`, createMessage);
});
