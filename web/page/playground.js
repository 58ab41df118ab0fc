// The Query view. The server parses, builds, explains and prints; this keeps what the user did, so
// that it can be undone.
import { addressOf } from './address.js';
import { ask, oneAtATime } from './api.js';
import { fill, html, notice, refill } from './dom.js';
import { groupOf, nodeOf } from './groups.js';
import { isTextBox } from './keys.js';
import { drawControls, drawNode, dropButton } from './nodes.js';
import { drawSource } from './source.js';

/** @typedef {import('./api.js').Trial} Trial */
/** @typedef {import('./groups.js').Group} Group */

/**
 * @typedef {object} State
 * @property {string[]} held The tags that the query is tried on.
 * @property {string} text
 * @property {Group} [group] Set while the query comes from its nodes, and not from the text.
 * @property {string} [description] The user's. Without it, the text may bring its own.
 */

const FORMS = [
  ['text', 'Text'],
  ['description', 'Description'],
  ['unreal', 'Unreal'],
];

export class Playground {
  /** @type {State} */
  #state = { held: [], text: '' };
  /** The state that the nodes in sight are of. */
  #drawn = this.#state;
  /** @type {State[]} */
  #earlier = [];
  /** @type {State[]} */
  #later = [];
  /** The box that the last change was typed in. A run of typing is undone as one. @type {Element | undefined} */
  #typedIn;
  #app;
  #onHeld;

  #text = html('textarea', {
    rows: 2,
    spellcheck: 'false',
    'aria-label': 'Query',
    placeholder: 'Status && !Status.Dead',
  });
  #description = html('input', {
    'aria-label': 'User description',
    placeholder: "User description, which Unreal's form keeps",
  });
  #undo = html(
    'button',
    { class: 'small', title: 'Ctrl+Z', click: () => this.#travel(this.#earlier, this.#later) },
    'Undo',
  );
  #redo = html(
    'button',
    { class: 'small', title: 'Ctrl+Shift+Z', click: () => this.#travel(this.#later, this.#earlier) },
    'Redo',
  );
  #chips = html('div', { class: 'bar', role: 'group', 'aria-label': 'Held tags' });
  #result = html('div');

  /**
   * @param {HTMLElement} section
   * @param {import('./main.js').App} app
   * @param {() => void} onHeld The held tags changed.
   */
  constructor(section, app, onHeld) {
    this.#app = app;
    this.#onHeld = onHeld;
    fill(section, [
      html('h3', {}, 'Held tags'),
      this.#chips,
      html('div', { class: 'bar heading' }, html('h3', { class: 'grow' }, 'Query'), this.#undo, this.#redo),
      this.#text,
      this.#description,
      this.#result,
    ]);
    this.#text.addEventListener('input', () => {
      const text = this.#text.value;
      const description = /QueryTokenStream\s*=/i.test(text) ? undefined : this.#state.description;
      this.#change({ text, description, group: undefined }, this.#text);
    });
    this.#description.addEventListener('input', () =>
      this.#change({ description: this.#description.value }, this.#description),
    );
    addEventListener('keydown', (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'z';
      if (isUndo && !section.hidden && !isTextBox(event.target) && !document.querySelector('dialog[open]')) {
        event.preventDefault();
        (event.shiftKey ? this.#redo : this.#undo).click();
      }
    });
  }

  /** @param {string} tag */
  holds(tag) {
    return this.#state.held.includes(tag);
  }

  /** @param {string} tag */
  toggle(tag) {
    const { held } = this.#state;
    this.#change({ held: this.holds(tag) ? held.filter((other) => other !== tag) : [...held, tag] });
  }

  address() {
    const { text, description = '', held } = this.#state;
    return addressOf([
      ['text', text],
      ['description', description],
      ...held.map((tag) => /** @type {[string, string]} */ (['held', tag])),
    ]);
  }

  /** @param {URLSearchParams} address */
  open(address) {
    if (String(address) !== String(this.address())) {
      const description = address.get('description') ?? undefined;
      this.#state = { text: address.get('text') ?? '', description, held: address.getAll('held') };
    }
  }

  refresh = oneAtATime(async (isStale) => {
    const state = this.#state;
    this.#drawBoxes();
    try {
      const trial = await ask('query', {
        held: state.held,
        ...(state.group?.items.length ? { group: state.group } : { text: state.group ? '' : state.text }),
        user_description: state.description,
      });
      if (!isStale() && state === this.#state) {
        this.#take(trial);
      }
    } catch (error) {
      fill(this.#result, [notice(error)]);
    }
  });

  /**
   * @param {Partial<State>} changes
   * @param {Element} [box] That they were typed in.
   */
  #change(changes, box) {
    if (!box || box !== this.#typedIn) {
      this.#earlier.push(this.#state);
    }
    this.#typedIn = box;
    this.#later.length = 0;
    this.#goTo({ ...this.#state, ...changes });
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (state) {
      to.push(this.#state);
      this.#typedIn = undefined;
      this.#goTo(state);
    }
  }

  /** @param {State} state */
  #goTo(state) {
    this.#state = state;
    this.#drawBoxes();
    this.#app.moved('edit');
    this.refresh();
  }

  /** @param {Trial} trial */
  #take(trial) {
    const { text, group, description } = this.#state;
    this.#drawn = this.#state = {
      held: trial.held,
      group,
      text: group && !trial.fault ? (trial.forms.text.text ?? '') : text,
      description: description ?? (trial.user_description || undefined),
    };
    this.#app.moved('edit');
    this.#onHeld();
    this.#drawBoxes();
    refill(this.#chips, [
      ...trial.held.map((tag) =>
        html(
          'span',
          { class: 'chip' },
          tag,
          dropButton(`Drop ${tag}`, tag, () => this.toggle(tag)),
        ),
      ),
      trial.held.length === 0 &&
        html('span', { class: 'faint' }, 'None. Tick some in the tree, to try the query on them.'),
    ]);
    refill(
      this.#result,
      trial.fault ? [notice(trial.fault), !group && drawFault(text, trial)] : this.#drawResult(trial),
    );
  }

  #drawBoxes() {
    const { text, description = '' } = this.#state;
    // Setting the same text would move the caret.
    if (this.#text.value !== text) {
      this.#text.value = text;
    }
    if (this.#description.value !== description) {
      this.#description.value = description;
    }
    this.#undo.disabled = this.#earlier.length === 0;
    this.#redo.disabled = this.#later.length === 0;
  }

  /** @param {Trial} trial */
  #drawResult({ steps, matches, forms }) {
    const node = steps.length > 0 ? nodeOf(steps) : undefined;
    const root = node ? groupOf(node) : (this.#state.group ?? { logic: 'all', exact: false, items: [] });
    /** @type {import('./nodes.js').Change} */
    const change = (edit) => {
      // Otherwise these nodes are about to be replaced, and editing them would undo the last change.
      if (this.#drawn.text === this.#state.text && this.#drawn.group === this.#state.group) {
        const group = structuredClone(root);
        edit(group);
        this.#change({ group });
      }
    };
    const [look, verdict] = !node
      ? ['', 'no query yet']
      : matches
        ? ['good', 'match']
        : ['error', 'no match'];
    return [
      html('h3', {}, 'Result ', html('span', { class: `pill verdict ${look}`, role: 'status' }, verdict)),
      node ? drawNode(node, [], change) : drawControls(root, true, [], change),
      node && html('h3', {}, 'Copy it'),
      node &&
        html(
          'div',
          { class: 'forms' },
          FORMS.flatMap(([key, label]) => drawForm(label, forms[key])),
        ),
    ];
  }
}

/**
 * The line of an error, with its column marked.
 * @param {string} text
 * @param {Trial} trial
 */
function drawFault(text, { line, column }) {
  const characters = [...(text.split('\n')[Math.max(0, line - 1)] ?? '')];
  const part = (/** @type {number} */ start, end = Infinity) => characters.slice(start, end).join('');
  return column > 0 && drawSource([part(0, column - 1), part(column - 1, column) || ' ', part(column)]);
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
