// What can be done to a tag, and the menu that offers it for a row of the tree.
import { announce, html, showDialog } from './dom.js';

/** @typedef {{label: string, key: string, act: () => unknown}} Command */

/** @param {string} tag */
async function copyName(tag) {
  try {
    await navigator.clipboard.writeText(tag);
    announce(`Copied ${tag}`);
  } catch {
    announce('The browser does not allow copying', 'error');
  }
}

/**
 * @param {string} tag
 * @param {import('./main.js').App} app
 * @returns {Command[]}
 */
export function commandsFor(tag, app) {
  return [
    { label: 'Add child', key: 'A', act: () => app.edit({ action: 'add', tag: `${tag}.` }) },
    { label: 'Copy name', key: '', act: () => copyName(tag) },
    { label: 'Edit comment', key: 'C', act: () => app.edit({ action: 'comment', tag }) },
    { label: 'Rename', key: 'F2', act: () => app.edit({ action: 'rename', tag }) },
    { label: 'Remove', key: 'Delete', act: () => app.edit({ action: 'remove', tag }) },
  ];
}

/**
 * @param {string} tag
 * @param {{x: number, y: number}} at In the window.
 * @param {import('./main.js').App} app
 */
export function openTagMenu(tag, at, app) {
  const items = commandsFor(tag, app).map(({ label, act }) => {
    const choose = () => {
      dialog.close();
      act();
    };
    return html('button', { role: 'menuitem', click: choose }, label);
  });
  const move = (/** @type {KeyboardEvent} */ event) => {
    const index = items.findIndex((item) => item === document.activeElement);
    const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      items.at(next % items.length)?.focus();
    }
  };
  /** @type {HTMLDialogElement} */
  const dialog = html(
    'dialog',
    {
      class: 'menu',
      'aria-label': tag,
      keydown: move,
      mousedown: (event) => event.target === dialog && dialog.close(),
      contextmenu: (event) => event.preventDefault(),
    },
    html('div', { role: 'menu', 'aria-label': tag }, items),
  );
  showDialog(dialog);
  dialog.style.left = `${Math.max(0, Math.min(at.x, innerWidth - dialog.offsetWidth))}px`;
  dialog.style.top = `${Math.max(0, Math.min(at.y, innerHeight - dialog.offsetHeight))}px`;
}
