// A pager chooses which items of an open array are listed.
import {button, element, setText} from './dom.js';
import {ask, query} from './game.js';

export function setPage(path, first) {
  ask({pages: {...query.pages, [path]: first}});
}

// createPager returns its controls, and a function that shows the latest page, or with none hides them.
export function createPager(path) {
  let page;
  const turn = by => setPage(path, Math.max(page.first + by * page.size, 0));
  const back = button('', () => turn(-1), '‹'), forward = button('', () => turn(1), '›'), count = element('span', 'quiet');
  const box = Object.assign(element('input'), {type: 'text', autocomplete: 'off', ariaLabel: `First item of ${path}`});
  back.ariaLabel = `Earlier items of ${path}`;
  forward.ariaLabel = `Later items of ${path}`;
  box.onfocus = () => box.select();
  box.oninput = () => /^\d{1,9}$/.test(box.value) && setPage(path, +box.value);
  const controls = element('div', 'pager', back, box, count, forward);
  return [controls, now => {
    page = now;
    controls.hidden = !now || now.length <= now.size && now.first === 0;
    if (controls.hidden) return;
    const end = Math.min(now.first + now.size, now.length);
    back.disabled = now.first === 0;
    forward.disabled = end === now.length;
    if (document.activeElement !== box) box.value = now.first;
    setText(count, `to ${end - 1} of ${now.length}`);
  }];
}
