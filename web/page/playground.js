// The query playground. The server parses, builds, explains and prints; this draws its answer.
import { ask, oneAtATime } from './api.js';
import { fill, html, notice, refill } from './dom.js';
import { chooseTag } from './tree.js';

/** @typedef {import('./api.js').Step} Step */
/** @typedef {{logic: string, exact: boolean, items: (string | Group)[]}} Group */

const LOGICS = [
  ['all', 'All of'],
  ['any', 'Any of'],
  ['none', 'None of'],
];
const FORMS = [
  ['text', 'Text'],
  ['description', 'Description'],
  ['unreal', 'Unreal'],
];

/**
 * @param {string} [type] Of a step.
 * @returns {Group}
 */
function emptyGroup(type = 'all') {
  return {
    logic: type.startsWith('no') ? 'none' : type.slice(0, 3),
    exact: type.endsWith('exact'),
    items: [],
  };
}

export class Playground {
  /** The tags that the query is tried on. @type {string[]} */
  held = [];
  /** Set while the query comes from the tree of nodes, and not from the text. @type {Group | undefined} */
  #built;
  #text = html('textarea', {
    rows: 2,
    spellcheck: 'false',
    'aria-label': 'Query',
    placeholder: 'Status && !Status.Dead',
  });
  #chips = html('div', { class: 'bar', role: 'group', 'aria-label': 'Held tags' });
  #result = html('div');
  #onHeld;

  /**
   * @param {HTMLElement} section
   * @param {() => void} onHeld The held tags changed.
   */
  constructor(section, onHeld) {
    this.#onHeld = onHeld;
    fill(section, [
      html('h3', {}, 'Held tags'),
      this.#chips,
      html('h3', {}, 'Query'),
      this.#text,
      this.#result,
    ]);
    this.#text.addEventListener('input', () => {
      this.#built = undefined;
      this.refresh();
    });
  }

  /** @param {string} tag */
  toggle(tag) {
    this.held = this.held.includes(tag) ? this.held.filter((other) => other !== tag) : [...this.held, tag];
    this.refresh();
  }

  refresh = oneAtATime(async (isStale) => {
    try {
      const trial = await ask('query', { held: this.held, text: this.#text.value, group: this.#built });
      if (!isStale()) {
        this.#draw(trial);
      }
    } catch (error) {
      fill(this.#result, [notice(error)]);
    }
  });

  /** @param {import('./api.js').Trial} trial */
  #draw(trial) {
    this.held = trial.held;
    this.#onHeld();
    refill(this.#chips, [
      ...this.held.map((tag) =>
        html(
          'span',
          { class: 'chip' },
          tag,
          html(
            'button',
            { class: 'drop', 'aria-label': `Drop ${tag}`, 'data-key': tag, click: () => this.toggle(tag) },
            '×',
          ),
        ),
      ),
      this.held.length === 0 &&
        html('span', { class: 'faint' }, 'None. Tick some in the tree, to try the query on them.'),
    ]);
    if (trial.fault) {
      fill(this.#result, [notice(trial.fault)]);
      return;
    }
    if (this.#built) {
      this.#text.value = trial.forms.text.text ?? '';
    }
    const steps =
      trial.steps.length > 0
        ? trial.steps
        : [{ type: 'all_tags', depth: 0, tag: null, result: false, decided_by: null }];
    const root = emptyGroup(steps[0].type);
    refill(this.#result, [
      html(
        'h3',
        {},
        'Result ',
        html(
          'span',
          { class: `pill verdict ${trial.matches ? 'good' : 'error'}`, role: 'status' },
          trial.matches ? 'match' : 'no match',
        ),
      ),
      this.#drawGroup(steps, { at: 0 }, root, root, undefined),
      html('h3', {}, 'Copy it'),
      html(
        'div',
        { class: 'forms' },
        FORMS.flatMap(([key, label]) => drawForm(label, trial.forms[key])),
      ),
    ]);
  }

  /**
   * Draws the step at the cursor with those inside it, and fills in `group` to match.
   * @param {Step[]} steps
   * @param {{at: number}} cursor
   * @param {Group} root
   * @param {Group} group
   * @param {HTMLElement | undefined} dropButton
   * @returns {HTMLElement}
   */
  #drawGroup(steps, cursor, root, group, dropButton) {
    const key = cursor.at;
    const step = steps[cursor.at++];
    const change = (/** @type {() => unknown} */ edit) => async () => {
      if ((await edit()) !== false) {
        this.#built = root;
        this.refresh();
      }
    };
    const items = [];
    while (steps[cursor.at]?.depth > step.depth) {
      const item = steps[cursor.at];
      const position = group.items.length;
      const drop = html(
        'button',
        {
          class: 'drop',
          'aria-label': `Take out ${item.tag ?? 'this group'}`,
          'data-key': `drop ${cursor.at}`,
          click: change(() => group.items.splice(position, 1)),
        },
        '×',
      );
      if (item.type === 'tag') {
        group.items.push(item.tag ?? '');
        items.push(drawNode(steps[cursor.at++], html('code', {}, item.tag ?? 'None'), drop));
      } else {
        const inner = emptyGroup(item.type);
        group.items.push(inner);
        items.push(this.#drawGroup(steps, cursor, root, inner, drop));
      }
    }
    /** @type {HTMLSelectElement} */
    const logic = html(
      'select',
      {
        class: 'small',
        'aria-label': 'Logic',
        'data-key': `logic ${key}`,
        change: change(() => (group.logic = logic.value)),
      },
      LOGICS.map(([value, label]) => html('option', { value, selected: value === group.logic }, label)),
    );
    const addTag = change(async () => {
      const tag = await chooseTag();
      return tag !== '' && group.items.push(tag);
    });
    const toggleExact = change(() => {
      group.exact = !group.exact;
    });
    const controls = html(
      'span',
      { class: 'bar' },
      logic,
      !step.type.endsWith('exprs') &&
        html(
          'label',
          { class: 'check', title: 'A child does not count for its parent' },
          html('input', {
            type: 'checkbox',
            checked: group.exact,
            'data-key': `exact ${key}`,
            change: toggleExact,
          }),
          'exact',
        ),
      html('button', { class: 'small', 'data-key': `tag ${key}`, click: addTag }, '+ Tag'),
      html(
        'button',
        {
          class: 'small',
          'data-key': `group ${key}`,
          click: change(() => group.items.push(emptyGroup('any'))),
        },
        '+ Group',
      ),
    );
    return html('div', {}, drawNode(step, controls, dropButton), html('div', { class: 'items' }, items));
  }
}

/**
 * @param {Step} step
 * @param {HTMLElement} content
 * @param {HTMLElement | undefined} dropButton
 */
function drawNode(step, content, dropButton) {
  const reason =
    step.decided_by &&
    step.decided_by !== step.tag &&
    `${step.tag ? 'held through' : 'because of'} ${step.decided_by}`;
  return html(
    'div',
    { class: `node bar ${step.result}` },
    html('span', { class: 'result' }, String(step.result)),
    content,
    html('span', { class: 'faint grow' }, reason || ''),
    dropButton,
  );
}

/**
 * @param {string} label
 * @param {{text?: string, error?: string}} form
 */
function drawForm(label, form) {
  const code = html('code', { class: form.error && 'faint' }, form.text ?? form.error);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(form.text ?? '');
      button.textContent = 'Copied';
    } catch {
      getSelection()?.selectAllChildren(code);
    }
  };
  const button = html(
    'button',
    {
      class: 'small',
      disabled: Boolean(form.error),
      'aria-label': `Copy as ${label}`,
      'data-key': label,
      click: copy,
    },
    'Copy',
  );
  return [html('span', { class: 'faint' }, label), code, button];
}
