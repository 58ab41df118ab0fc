// The fields of each kind of edit.
import { fill, html } from './dom.js';

/** @typedef {'add' | 'comment' | 'rename' | 'remove'} Action */
/** @typedef {import('./dom.js').Child} Child */

/**
 * The edit that the user asked for.
 * @typedef {object} Wish
 * @property {Action} action
 * @property {string} tag For adding, how the name starts.
 * @property {import('./api.js').Place} [duplicate] Remove only this declaration.
 * @property {boolean} [isNewFile] Add the tag to a new file.
 */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Child[]} fields They send `input` when the request changes.
 * @property {() => {tag: string, new_name?: string}} request For the server, with any other fields.
 * @property {() => string} [missing] What the user has to do before there can be a plan.
 * @property {(project?: import('./api.js').Project, tag?: import('./api.js').Tag) => void} [follow]
 *   Hears of the project as it is: at first, and after each change.
 */

const NEW_FILE = '*';
const NO_NAME = 'Type a new name to see what will change.';

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function field(label, control) {
  control.id = `field-${label.replaceAll(' ', '-')}`;
  return html('div', { class: 'field' }, html('label', { for: control.id }, label), control);
}

/**
 * The server's messages name these by their labels.
 * @param {string} label
 * @param {string} remark
 */
function option(label, remark) {
  const box = html('input', { type: 'checkbox' });
  return {
    box,
    element: html('label', { class: 'check' }, box, label, html('span', { class: 'faint' }, remark)),
  };
}

/**
 * The last segment is selected, ready to be typed over.
 * @param {string} name
 */
function nameBox(name) {
  const box = html('input', { value: name, spellcheck: 'false', autocomplete: 'off' });
  box.setSelectionRange(name.lastIndexOf('.') + 1, name.length);
  return box;
}

/** @param {HTMLInputElement} box */
function isUnfinished(box) {
  return /(^|\.)$/.test(box.value.trim());
}

/**
 * @param {Wish} wish
 * @returns {Form}
 */
function addForm(wish) {
  const name = nameBox(wish.tag);
  const comment = html('textarea', { rows: 2 });
  const path = html('input', { value: 'Config/Tags/', spellcheck: 'false', autocomplete: 'off' });
  const pathField = field('New file', path);
  let chosen = wish.isNewFile ? NEW_FILE : '';
  const choose = () => {
    chosen = file.value;
    pathField.hidden = chosen !== NEW_FILE;
  };
  /** @type {HTMLSelectElement} */
  const file = html('select', { input: choose });
  const newPath = () => path.value.trim().replace(/(\.ini)?$/i, (ending) => ending || '.ini');
  return {
    title: wish.isNewFile ? 'Make a tag file, with its first tag' : 'Add a tag',
    fields: [field('Name', name), field('Comment', comment), field('File', file), pathField],
    request: () => ({
      tag: name.value.trim(),
      comment: comment.value,
      file: chosen === NEW_FILE ? newPath() : chosen,
    }),
    missing: () => {
      const lacksPath = chosen === NEW_FILE && /(^|[/\\])\.ini$/i.test(newPath());
      return isUnfinished(name) ? NO_NAME : lacksPath ? 'Type a name for the new file.' : '';
    },
    follow: (project) => {
      // A chosen file that has gone stays chosen, so the tag never goes elsewhere unasked.
      const files = new Set(['', ...(project?.files ?? []), chosen, project?.is_folder ? NEW_FILE : '']);
      const label = (/** @type {string} */ value) =>
        value === NEW_FILE ? 'A new file…' : value || 'Beside its nearest relatives';
      fill(
        file,
        [...files].map((value) => html('option', { value, selected: value === chosen }, label(value))),
      );
      choose();
    },
  };
}

/**
 * The text in the box sets out from one comment. If that changes, the user says which is to stay.
 * @param {Wish} wish
 * @returns {Form}
 */
function commentForm({ tag }) {
  const comment = html('textarea', { rows: 2, title: 'Shift+Enter starts a new line' });
  const theirText = html('blockquote', { class: 'prose' });
  let previous = '';
  let theirs = '';
  const settle = (/** @type {boolean} */ takesTheirs) => {
    comment.value = takesTheirs ? theirs : comment.value;
    previous = theirs;
  };
  const choice = (/** @type {string} */ label, /** @type {boolean} */ takesTheirs) => {
    const click = () => {
      settle(takesTheirs);
      conflict.hidden = true;
      comment.focus();
      comment.dispatchEvent(new Event('input', { bubbles: true }));
    };
    return html('button', { type: 'button', click }, label);
  };
  /** @type {HTMLElement} */
  const conflict = html(
    'div',
    { class: 'notice warning conflict', role: 'alert', hidden: true },
    'The comment was changed while you were typing. It now says:',
    theirText,
    html('div', { class: 'bar' }, choice('Use theirs', true), choice('Keep mine', false)),
  );
  return {
    title: `Comment on ${tag}`,
    fields: [field('Comment', comment), conflict],
    request: () => ({ tag, comment: comment.value, previous_comment: previous }),
    missing: () => (theirs === previous ? '' : 'Choose which comment is to stay.'),
    follow: (_, now) => {
      theirs = now?.comment ?? theirs;
      const isUntouched = comment.value === previous.replace(/\r\n?/g, '\n');
      if (theirs !== previous && (isUntouched || comment.value === theirs)) {
        settle(true);
      }
      theirText.textContent = theirs || '(nothing)';
      conflict.hidden = theirs === previous;
    },
  };
}

/**
 * The same name is planned too, since that mends the places that spell it otherwise.
 * @param {Wish} wish
 * @returns {Form}
 */
function renameForm({ tag }) {
  const name = nameBox(tag);
  const merge = option('Merge', 'if that is a tag already');
  return {
    title: `Rename ${tag}`,
    fields: [field('New name', name), merge.element],
    request: () => ({ tag, new_name: name.value.trim(), merge: merge.box.checked }),
    missing: () => (isUnfinished(name) ? NO_NAME : ''),
  };
}

/**
 * @param {Wish} wish
 * @returns {Form}
 */
function removeForm({ tag, duplicate }) {
  if (duplicate) {
    const { file, line, column } = duplicate;
    return {
      title: `Remove one declaration of ${tag}`,
      fields: [],
      request: () => ({ tag, duplicate: { file, line, column } }),
    };
  }
  const subtree = option('Include the tags below', '');
  const force = option('Remove anyway', 'even if it is in use');
  return {
    title: `Remove ${tag}`,
    fields: [subtree.element, force.element],
    request: () => ({ tag, subtree: subtree.box.checked, force: force.box.checked }),
    follow: (_, now) => (subtree.element.hidden = !now?.below && !subtree.box.checked),
  };
}

/**
 * @param {Wish} wish
 * @returns {Form}
 */
export function formFor(wish) {
  return { add: addForm, comment: commentForm, rename: renameForm, remove: removeForm }[wish.action](wish);
}
