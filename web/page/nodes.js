// Drawing a query's nodes with their results, and the controls that change them.
import { chooseTag } from './chooser.js';
import { html } from './dom.js';
import { groupAt, groupOf, takeOut } from './groups.js';

/** @typedef {import('./groups.js').Group} Group */
/** @typedef {import('./groups.js').Node} Node */
/** @typedef {import('./groups.js').Path} Path */
/** @typedef {(edit: (root: Group) => unknown) => void} Change Edits a copy of the query that is drawn. */

const LOGICS = [
  ['all', 'All of'],
  ['any', 'Any of'],
  ['none', 'None of'],
];

/**
 * After one click the next item moves under the pointer, so a double click counts once.
 * @param {string} label
 * @param {string} key
 * @param {() => void} drop
 * @returns {HTMLElement}
 */
export function dropButton(label, key, drop) {
  const click = (/** @type {MouseEvent} */ event) => event.detail < 2 && drop();
  return html('button', { class: 'drop', 'aria-label': label, 'data-key': key, click }, '×');
}

/**
 * A new group starts with a tag, since an empty one would decide the result.
 * @param {Group} group
 * @param {boolean} holdsTags
 * @param {Path} path
 * @param {Change} change
 * @returns {HTMLElement}
 */
export function drawControls(group, holdsTags, path, change) {
  const edit = (/** @type {(own: Group) => unknown} */ act) => change((root) => act(groupAt(root, path)));
  const adder = (/** @type {string} */ label, /** @type {(tag: string) => string | Group} */ itemFor) => {
    const click = async () => {
      const tag = await chooseTag();
      if (tag) {
        edit((own) => own.items.push(itemFor(tag)));
      }
    };
    return html('button', { class: 'small', 'data-key': `${label} ${path}`, click }, label);
  };
  /** @type {HTMLSelectElement} */
  const logic = html(
    'select',
    {
      class: 'small',
      'aria-label': 'Logic',
      'data-key': `logic ${path}`,
      change: () => edit((own) => (own.logic = logic.value)),
    },
    LOGICS.map(([value, label]) => html('option', { value, selected: value === group.logic }, label)),
  );
  const exact = html('input', {
    type: 'checkbox',
    checked: group.exact,
    'data-key': `exact ${path}`,
    change: () => edit((own) => (own.exact = !own.exact)),
  });
  return html(
    'span',
    { class: 'bar' },
    logic,
    holdsTags &&
      html('label', { class: 'check', title: 'A child does not count for its parent' }, exact, 'exact'),
    adder('+ Tag', (tag) => tag),
    adder('+ Group', (tag) => ({ logic: 'any', exact: false, items: [tag] })),
  );
}

/** @param {Node} node */
function reasonFor({ step, items }) {
  if (step.type !== 'tag' && items.length === 0) {
    return `empty, so always ${step.result}`;
  }
  return step.decided_by && step.decided_by !== step.tag
    ? `${step.tag ? 'held through' : 'because of'} ${step.decided_by}`
    : '';
}

/**
 * @param {Node} node
 * @param {Path} path
 * @param {Change} change
 * @returns {HTMLElement}
 */
export function drawNode(node, path, change) {
  const { step, items } = node;
  const drop = () => change((root) => takeOut(root, path));
  return html(
    'div',
    {},
    html(
      'div',
      { class: `node bar ${step.result}` },
      html('span', { class: 'result' }, String(step.result)),
      step.type === 'tag'
        ? html('code', {}, step.tag ?? 'None')
        : drawControls(groupOf({ step, items: [] }), !step.type.endsWith('exprs'), path, change),
      html('span', { class: 'faint grow' }, reasonFor(node)),
      path.length > 0 && dropButton(`Take out ${step.tag ?? 'this group'}`, `drop ${path}`, drop),
    ),
    html(
      'div',
      { class: 'items' },
      items.map((item, position) => drawNode(item, [...path, position], change)),
    ),
  );
}
