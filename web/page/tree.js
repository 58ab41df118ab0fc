// The tag tree, with its search. The server's picker model decides what the rows are, and only
// those in sight are fetched and drawn.
import { ask, oneAtATime } from './api.js';
import { counted, fill, html, messageOf } from './dom.js';
import { drawRowParts } from './row.js';

/** @typedef {import('./api.js').Row} Row */

/**
 * @typedef {object} Listener
 * @property {() => void} [moved] The selected tag changed.
 * @property {(tag: string) => void} chose It was clicked, or Enter was pressed on it.
 * @property {(tag: string, at: {x: number, y: number}) => void} [menu] With this, rows have a menu.
 */

const ROW_HEIGHT = 26;
const PAGE = 200;
const SPARE_ROWS = 12;
let treeCount = 0;

export class Tree {
  /** The tag under the cursor, or empty text. */
  current = '';
  /** Set this to give each row a check box. @type {((tag: string) => boolean) | undefined} */
  isChecked;

  #id = `tree-${++treeCount}`;
  #cursor = -1;
  #total = 0;
  /** @type {Map<number, Row[]>} */
  #pages = new Map();
  /** What the user opened and closed, without a search and in this one. An empty name is all. */
  #toggles = [new Map(), new Map()];
  /** The state that the pages are of. */
  #shown = {};
  #seeksBest = false;
  #seeksCurrent = false;
  #keys = Promise.resolve();
  /** The search or the filter hides the current tag. */
  #isHidden = false;
  #listener;

  #search = html('input', {
    type: 'search',
    placeholder: 'Search tags',
    'aria-label': 'Search tags',
    spellcheck: 'false',
  });
  #filter = html('input', {
    class: 'filter',
    placeholder: 'Filter: A,B or TypedTag{Name}',
    'aria-label': 'Filter',
    spellcheck: 'false',
  });
  #summary = html('span', { class: 'faint grow', 'aria-live': 'polite' });
  #rows = html('div', { class: 'tree-rows', role: 'presentation' });
  #view = html('div', { class: 'tree', role: 'tree', tabindex: 0, 'aria-label': 'Tags' }, this.#rows);

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const openAll = (/** @type {boolean} */ isOpen) => () => {
      this.#ownToggles().clear();
      this.#toggle('', isOpen);
    };
    this.element = html(
      'div',
      { class: 'tree-panel' },
      html(
        'div',
        { class: 'tree-tools' },
        this.#search,
        this.#filter,
        html(
          'div',
          { class: 'bar' },
          this.#summary,
          html('button', { class: 'link', click: openAll(true) }, 'Expand all'),
          html('button', { class: 'link', click: openAll(false) }, 'Collapse all'),
        ),
      ),
      this.#view,
    );
    this.#search.addEventListener('input', () => this.#startSearch());
    this.#filter.addEventListener('input', () => this.#startSearch());
    this.#search.addEventListener('keydown', (event) =>
      this.#press(event, ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Enter']),
    );
    this.#view.addEventListener('keydown', (event) =>
      this.#press(event, [
        'ArrowUp',
        'ArrowDown',
        'PageUp',
        'PageDown',
        'Enter',
        'ArrowLeft',
        'ArrowRight',
        'Home',
        'End',
        ' ',
        'ContextMenu',
      ]),
    );
    this.#view.addEventListener('scroll', () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.#view);
  }

  /** The tag that keys act on: the current one, unless a search or a filter hides it. */
  get selected() {
    return this.#isHidden ? '' : this.current;
  }

  /** Waits until all that was typed has had its effect. */
  async settled() {
    await this.#keys;
    await this.#finishSeeking();
  }

  focusSearch() {
    this.#search.focus();
    this.#search.select();
  }

  focusRows() {
    this.#view.focus();
  }

  /**
   * Puts the cursor on a tag, ending any search or filter that hides it.
   * @param {string} tag
   */
  async reveal(tag) {
    this.current = tag;
    this.#isHidden = false;
    await this.#showCurrent();
    if (this.#cursor < 0 && this.current === tag) {
      this.#search.value = this.#filter.value = '';
      await this.#showCurrent();
    }
  }

  /** Fetches the rows again. */
  refresh = oneAtATime(async (isStale) => {
    const state = {
      search: this.#search.value,
      filter: this.#filter.value,
      toggles: [...this.#ownToggles()],
    };
    const page = this.#seeksBest ? 0 : Math.floor(this.#view.scrollTop / ROW_HEIGHT / PAGE);
    const find = this.current;
    try {
      const answer = await ask('rows', {
        ...state,
        first: page * PAGE,
        count: 2 * PAGE,
        find,
        best: this.#seeksBest,
      });
      if (find !== this.current) {
        this.refresh(); // the cursor has moved on, and this answer would put it back
      }
      if (isStale()) {
        return;
      }
      this.#shown = state;
      this.#pages = new Map([
        [page, answer.rows.slice(0, PAGE)],
        [page + 1, answer.rows.slice(PAGE)],
      ]);
      this.#total = answer.total;
      this.#cursor = answer.position;
      this.#summary.textContent = counted(answer.matches, 'tag') + (state.search.trim() ? ' found' : '');
      this.#rows.style.height = `${answer.total * ROW_HEIGHT}px`;
      this.#setHidden(answer.position < 0 && `${state.search}${state.filter}`.trim() !== '');
      if (this.#seeksBest) {
        this.#view.scrollTop = 0;
        this.#arriveAt(answer.found);
      }
      if (this.#seeksBest || this.#seeksCurrent) {
        this.#scrollToCursor(true);
      }
      this.#seeksBest = this.#seeksCurrent = false;
      this.draw();
    } catch (error) {
      this.#summary.textContent = messageOf(error);
    }
  });

  draw() {
    const [first, end] = this.#rangeInSight();
    const drawn = [];
    for (let index = first; index < end; index++) {
      const row = this.#rowAt(index);
      drawn.push(row && this.#drawRow(row, index));
    }
    fill(this.#rows, drawn);
    for (const control of [this.#view, this.#search]) {
      control.setAttribute('aria-activedescendant', this.#cursor < 0 ? '' : `${this.#id}-${this.#cursor}`);
    }
    if (drawn.includes(undefined)) {
      this.#fetchInSight();
    }
  }

  /** @param {boolean} isHidden */
  #setHidden(isHidden) {
    if (isHidden !== this.#isHidden) {
      this.#isHidden = isHidden;
      this.#listener.moved?.();
    }
  }

  async #finishSeeking() {
    if (this.#seeksBest || this.#seeksCurrent) {
      await this.refresh();
    }
  }

  #ownToggles() {
    return this.#toggles[this.#search.value.trim() ? 1 : 0];
  }

  #startSearch() {
    this.#toggles[1].clear();
    this.#seeksBest = this.#search.value.trim() !== '';
    if (this.#seeksBest) {
      this.refresh();
    } else {
      this.#showCurrent();
    }
  }

  #showCurrent() {
    const segments = this.current.split('.');
    for (let depth = 1; depth < segments.length; depth++) {
      const parent = segments.slice(0, depth).join('.');
      this.#ownToggles().delete(parent);
      this.#ownToggles().set(parent, true);
    }
    this.#seeksBest = false;
    this.#seeksCurrent = true;
    return this.refresh();
  }

  /**
   * @param {string} tag
   * @param {boolean} isOpen
   */
  #toggle(tag, isOpen) {
    this.#ownToggles().delete(tag);
    this.#ownToggles().set(tag, isOpen);
    return this.refresh();
  }

  /** @returns {[number, number]} */
  #rangeInSight() {
    const top = Math.floor(this.#view.scrollTop / ROW_HEIGHT);
    const height = Math.ceil(this.#view.clientHeight / ROW_HEIGHT);
    return [Math.max(0, top - SPARE_ROWS), Math.min(this.#total, top + height + SPARE_ROWS)];
  }

  /** @param {number} index */
  #rowAt(index) {
    return this.#pages.get(Math.floor(index / PAGE))?.[index % PAGE];
  }

  /**
   * @param {number} index
   * @returns {Promise<boolean>} Whether a page was fetched.
   */
  async #fetchPageOf(index) {
    const pages = this.#pages;
    const page = Math.floor(index / PAGE);
    if (pages.has(page)) {
      return false;
    }
    const answer = await ask('rows', { ...this.#shown, first: page * PAGE, count: PAGE }).catch(
      () => undefined,
    );
    return answer !== undefined && Boolean(pages.set(page, answer.rows));
  }

  #fetchInSight = oneAtATime(async () => {
    const [first, end] = this.#rangeInSight();
    const fetched = await Promise.all([
      this.#fetchPageOf(first),
      this.#fetchPageOf(Math.max(first, end - 1)),
    ]);
    if (fetched.includes(true)) {
      this.draw();
    }
  });

  /**
   * @param {Row} row
   * @param {number} index
   */
  #drawRow(row, index) {
    const select = () => {
      this.#view.focus();
      this.#cursor = index;
      this.#arriveAt(row.tag);
      this.draw();
    };
    const openMenu = (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      select();
      this.#listener.menu?.(row.tag, { x: event.clientX, y: event.clientY });
    };
    const press = (/** @type {MouseEvent} */ event) => {
      const isOn = (/** @type {string} */ part) =>
        event.target instanceof Element && event.target.matches(part);
      event.preventDefault();
      // On a Mac, Ctrl and a click asks for the menu.
      if (event.button !== 0 || event.ctrlKey) {
        return;
      }
      if (isOn('.row-menu')) {
        openMenu(event);
      } else if (row.below > 0 && (isOn('.twisty') || (event.detail === 2 && !this.isChecked))) {
        this.#view.focus();
        this.#toggle(row.tag, !row.open);
      } else {
        select();
        this.#listener.chose(row.tag);
      }
    };
    const element = html(
      'div',
      {
        class: 'row',
        id: `${this.#id}-${index}`,
        role: 'treeitem',
        title: row.tag,
        mousedown: press,
        contextmenu: this.#listener.menu && openMenu,
        'aria-level': row.depth + 1,
        'aria-selected': String(index === this.#cursor),
        'aria-expanded': row.below > 0 && String(row.open),
        'aria-checked': this.isChecked && String(this.isChecked(row.tag)),
      },
      drawRowParts(row, this.isChecked?.(row.tag)),
      this.#listener.menu && html('span', { class: 'row-menu', role: 'button', 'aria-label': 'Menu' }),
    );
    element.style.top = `${index * ROW_HEIGHT}px`;
    element.style.paddingLeft = `min(${6 + row.depth * 16}px, 50%)`;
    return element;
  }

  /** @param {string} tag */
  #arriveAt(tag) {
    if (tag) {
      this.current = tag;
      this.#isHidden = false;
      this.#listener.moved?.();
    }
  }

  /** @param {boolean} centres */
  #scrollToCursor(centres) {
    const view = this.#view;
    const top = this.#cursor * ROW_HEIGHT;
    const nearest = Math.min(top, Math.max(view.scrollTop, top + ROW_HEIGHT - view.clientHeight));
    if (this.#cursor >= 0 && nearest !== view.scrollTop) {
      view.scrollTop = centres ? top - view.clientHeight / 2 : nearest;
    }
  }

  /** @param {number} index */
  async #moveTo(index) {
    this.#cursor = Math.min(this.#total - 1, Math.max(0, index));
    await this.#fetchPageOf(this.#cursor);
    this.#arriveAt(this.#rowAt(this.#cursor)?.tag ?? '');
    this.#scrollToCursor(false);
    this.draw();
  }

  /**
   * Keys wait for the answers to those before them, so that fast typing does what slow typing does.
   * @param {KeyboardEvent} event
   * @param {string[]} keys
   */
  #press(event, keys) {
    const key = event.key === 'F10' && event.shiftKey ? 'ContextMenu' : event.key;
    if (keys.includes(key) && !event.isComposing && !event.altKey) {
      event.preventDefault();
      this.#keys = this.#keys.then(() => this.#act(key));
    }
  }

  /** @param {string} key */
  async #act(key) {
    await this.#finishSeeking();
    const page = Math.floor(this.#view.clientHeight / ROW_HEIGHT) - 1;
    /** @type {Record<string, number>} */
    const steps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    if (key in steps) {
      return this.#moveTo(this.#cursor + steps[key]);
    }
    await this.#fetchPageOf(Math.max(0, this.#cursor));
    const row = this.#rowAt(this.#cursor);
    if (!row) {
      return undefined;
    }
    if (key === 'ArrowRight' && row.below === 0) {
      return undefined;
    }
    if (key === 'ArrowRight') {
      return row.open ? this.#moveTo(this.#cursor + 1) : this.#toggle(row.tag, true);
    }
    if (key === 'ArrowLeft' && (row.open || row.depth === 0)) {
      return this.#toggle(row.tag, false);
    }
    if (key === 'ArrowLeft') {
      this.#arriveAt(row.tag.slice(0, row.tag.lastIndexOf('.')));
      return this.#showCurrent();
    }
    if (key === 'ContextMenu') {
      const { left, top } = this.#rows.getBoundingClientRect();
      return this.#listener.menu?.(row.tag, { x: left + 40, y: top + (this.#cursor + 1) * ROW_HEIGHT });
    }
    this.#listener.chose(row.tag);
    return this.draw();
  }
}
