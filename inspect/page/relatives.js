import {button, element, entityName, mirror, setText, showMore} from './dom.js';
import {select} from './game.js';

function createLink({id}) {
  const name = element('span');
  const link = button('link', () => select(id), name, element('span', 'quiet', ` ${id}`));
  return [link, entity => setText(name, entityName(entity))];
}

function createGroup({role, field}) {
  const links = element('span'), more = element('span', 'quiet');
  const name = Object.assign(element('span', 'name', role, element('span', 'quiet', ` ${field}`)), {title: `${role}, by ${field}`});
  return [element('div', 'relatives', name, element('div', '', links, more)), group => {
    mirror(links, group.entities, entity => entity.id, createLink);
    showMore(more, group.more);
  }];
}

// showRelatives lists an entity's parents, its children and what links to it.
export function showRelatives(parent, groups) {
  mirror(parent, groups, group => `${group.role} ${group.field}`, createGroup);
}
