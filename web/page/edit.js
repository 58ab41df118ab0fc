// The dialog for an edit. It shows the plan for what is typed and for the project as it is, and
// applies that plan and no other.
import { ask, oneAtATime } from './api.js';
import { fill, html, messageOf, notice, showDialog } from './dom.js';
import { formFor } from './forms.js';
import { drawPlan } from './plan.js';

/** @typedef {import('./api.js').Plan} Plan */
/** @typedef {{tag: string, files: string[]}} Outcome What to select, and what changed. */

const TYPING_PAUSE = 150;
/** For this long a plan that changed by itself cannot be applied, lest a click meant for the last one do so. */
const READING_PAUSE = 1000;

export class EditDialog {
  #wish;
  #app;
  #form;
  /** The plan in sight, while it is for what is typed. @type {Plan | undefined} */
  #plan;
  /** All that the preview shows, to tell whether a new plan differs. Empty while a plan is awaited. */
  #shown = '';
  /** Enter came before the plan did. */
  #isWanted = false;
  #wasShown = false;
  #typingTimer = 0;
  #readingTimer = 0;
  /** @type {Outcome | undefined} */
  #outcome;

  #news = html('div');
  #preview = html('div', {
    class: 'preview',
    tabindex: 0,
    role: 'region',
    'aria-label': 'Changes',
    'aria-busy': 'true',
  });
  #applyButton = html('button', { class: 'primary', disabled: true, click: () => this.#apply() }, 'Apply');
  #body = html('div', { class: 'edit' });
  #dialog = html('dialog', {}, this.#body);

  /**
   * @param {import('./forms.js').Wish} wish
   * @param {import('./main.js').App} app
   */
  constructor(wish, app) {
    this.#wish = wish;
    this.#app = app;
    this.#form = formFor(wish);
    fill(this.#body, [
      html('h2', {}, this.#form.title),
      html('div', { class: 'fields', input: () => this.#typed() }, this.#form.fields),
      this.#news,
      this.#preview,
      html(
        'div',
        { class: 'bar' },
        html('span', { class: 'grow' }),
        this.#applyButton,
        html('button', { click: () => this.#dialog.close() }, 'Cancel'),
      ),
    ]);
    this.#dialog.ariaLabel = this.#form.title;
    this.#dialog.addEventListener('keydown', (event) => this.#press(event));
    this.#dialog.addEventListener('cancel', (event) => this.#body.inert && event.preventDefault());
  }

  /** @returns {Promise<Outcome | undefined>} When the edit is applied or cancelled. */
  async run() {
    await this.#readProject();
    const closed = showDialog(this.#dialog);
    this.#wasShown = true;
    this.#makePlan();
    await closed;
    clearTimeout(this.#typingTimer);
    return this.#outcome;
  }

  /** This is so at once, while the browser's event waits for the next frame. */
  get hasEnded() {
    return this.#wasShown && !this.#dialog.open;
  }

  /** The project has changed. */
  async follow() {
    if (!this.hasEnded) {
      await this.#readProject();
      await this.#makePlan();
    }
  }

  #readProject = oneAtATime(async () => {
    const { action, tag } = this.#wish;
    const now = action === 'add' ? undefined : await ask('tag', { tag }).catch(() => undefined);
    this.#form.follow?.(this.#app.project(), now);
  });

  #request() {
    return { action: this.#wish.action, ...this.#form.request() };
  }

  #typed() {
    this.#isWanted = false;
    this.#forgetPlan();
    fill(this.#news, []);
    clearTimeout(this.#typingTimer);
    this.#typingTimer = window.setTimeout(this.#makePlan, TYPING_PAUSE);
  }

  #forgetPlan() {
    this.#plan = undefined;
    this.#shown = '';
    this.#preview.ariaBusy = 'true';
    this.#updateButton();
  }

  #updateButton() {
    this.#applyButton.disabled = !this.#plan?.files.length || this.#readingTimer !== 0;
  }

  #pauseForReading() {
    clearTimeout(this.#readingTimer);
    this.#readingTimer = window.setTimeout(() => {
      this.#readingTimer = 0;
      this.#updateButton();
    }, READING_PAUSE);
  }

  #makePlan = oneAtATime(async () => {
    const request = this.#request();
    const missing = this.#form.missing?.();
    const isCurrent = () =>
      this.#dialog.open && !this.#body.inert && JSON.stringify(request) === JSON.stringify(this.#request());
    if (isCurrent()) {
      const answer = missing
        ? html('p', { class: 'faint' }, missing)
        : await ask('plan', request).catch(notice);
      if (isCurrent()) {
        this.#show(answer);
      }
    }
  });

  /** @param {Plan | HTMLElement} answer A plan, or why there is none. */
  #show(answer) {
    const isPlan = !(answer instanceof HTMLElement);
    const shown = JSON.stringify(isPlan ? { ...answer, id: 0 } : answer.textContent);
    if (shown !== this.#shown) {
      if (this.#shown && isPlan) {
        fill(this.#news, [notice('The project has changed, so this is a new plan.', 'warning')]);
        this.#pauseForReading();
      }
      fill(this.#preview, isPlan ? drawPlan(answer) : [answer]);
      this.#preview.scrollTop = 0;
    }
    this.#shown = shown;
    this.#plan = isPlan ? answer : undefined;
    this.#preview.ariaBusy = 'false';
    this.#updateButton();
    if (this.#isWanted && !this.#applyButton.disabled) {
      if (this.#plan?.findings.length) {
        fill(this.#news, [notice('Not applied yet: read the warnings, and press Enter again.', 'warning')]);
      } else {
        this.#apply();
      }
    }
    this.#isWanted = false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isOnButton = event.target instanceof Element && event.target.matches('button, summary, select');
    if (
      event.key !== 'Enter' ||
      event.shiftKey ||
      event.isComposing ||
      (isOnButton && !event.ctrlKey && !event.metaKey)
    ) {
      return;
    }
    event.preventDefault();
    if (event.repeat) {
      return;
    }
    if (this.#shown) {
      this.#applyButton.click();
    } else {
      this.#isWanted = true;
      clearTimeout(this.#typingTimer);
      this.#makePlan();
    }
  }

  async #apply() {
    const plan = this.#plan;
    const request = this.#request();
    this.#forgetPlan();
    this.#body.inert = true;
    try {
      await ask('apply', { id: plan?.id });
      this.#outcome = { tag: request.new_name ?? request.tag, files: plan?.files ?? [] };
      this.#dialog.close();
    } catch (error) {
      this.#body.inert = false;
      fill(this.#news, [
        notice(`Not applied: ${messageOf(error)}. What you typed is kept, and the plan is made again.`),
      ]);
      const box = this.#body.querySelector('input:not([type]), textarea');
      (box instanceof HTMLElement ? box : this.#preview).focus();
      this.#pauseForReading();
      await this.follow();
    }
  }
}
