// The dialog for an edit. It shows the plan for what is typed, and applies that plan and no other.
import { ask, oneAtATime } from './api.js';
import { counted, fill, html, messageOf, notice } from './dom.js';
import { drawFindings } from './findings.js';

/** @typedef {'add' | 'comment' | 'rename' | 'remove'} Action */
/** @typedef {import('./api.js').Plan} Plan */
/** @typedef {import('./dom.js').Child} Child */

const MOST_LINES = 2000;
const MOST_FINDINGS = 200;
const TYPING_PAUSE = 150;

/**
 * A hunk's heading says how many lines it has, which tells a file's heading from a removed `-- `.
 * @param {string} diff
 */
function drawDiff(diff) {
  const lines = diff.split('\n').slice(0, -1);
  let oldLeft = 0;
  let newLeft = 0;
  const drawn = lines.slice(0, MOST_LINES).map((line) => {
    if (oldLeft + newLeft > 0) {
      oldLeft -= Number(' -'.includes(line[0]));
      newLeft -= Number(' +'.includes(line[0]));
      return html(
        'div',
        { class: { '+': 'added', '-': 'removed' }[line[0]] },
        html('span', { class: 'sign' }, line[0]),
        line.slice(1).replace(/\r$/, ''),
      );
    }
    const hunk = /^@@ -\d+,(\d+) \+(\d+),(\d+)/.exec(line);
    if (hunk) {
      [oldLeft, newLeft] = [Number(hunk[1]), Number(hunk[3])];
      return html('div', { class: 'hunk' }, `from line ${hunk[2]}`);
    }
    return line.startsWith('+++ ') && html('div', { class: 'file' }, line.replace(/^\+\+\+ ("?)b\//, '$1'));
  });
  return html(
    'pre',
    { class: 'diff' },
    drawn,
    lines.length > MOST_LINES &&
      html('div', { class: 'hunk' }, `and ${counted(lines.length - MOST_LINES, 'more line')}`),
  );
}

/**
 * @param {Plan} plan
 * @returns {Child[]}
 */
function drawPlan(plan) {
  const findings = [...plan.findings].sort((a, b) => a.severity.localeCompare(b.severity));
  return [
    plan.refused && notice('This edit is refused.'),
    !plan.refused &&
      (plan.diff ? drawDiff(plan.diff) : html('p', { class: 'faint' }, 'This changes nothing.')),
    !plan.refused && findings.length > 0 && html('h3', {}, 'Left to look at'),
    drawFindings(findings.slice(0, MOST_FINDINGS)),
    findings.length > MOST_FINDINGS &&
      html('p', { class: 'faint' }, `and ${findings.length - MOST_FINDINGS} more`),
  ];
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {Child[]}
 */
function field(label, control) {
  control.id = `field-${control.getAttribute('name')}`;
  return [html('label', { for: control.id }, label), control];
}

/**
 * @param {string} name
 * @param {string} label
 */
function option(name, label) {
  return html('label', { class: 'check' }, html('input', { type: 'checkbox', name }), label);
}

/**
 * @param {Action} action
 * @param {import('./api.js').Tag | undefined} tag
 * @param {string[]} files
 * @returns {[string, Child[]]} The title and the fields.
 */
function formFor(action, tag, files) {
  const name = tag?.tag ?? '';
  const text = (/** @type {string} */ key, /** @type {string} */ value) =>
    html('input', { name: key, value, spellcheck: 'false', autocomplete: 'off' });
  const comment = (/** @type {string} */ value) =>
    field('Comment', html('textarea', { name: 'comment', rows: 2 }, value));
  switch (action) {
    case 'add':
      return [
        'Add a tag',
        [
          ...field('Name', text('tag', name && `${name}.`)),
          ...comment(''),
          ...field(
            'File',
            html(
              'select',
              { name: 'file' },
              html('option', { value: '' }, 'Beside its nearest relatives'),
              files.map((file) => html('option', { value: file }, file)),
            ),
          ),
        ],
      ];
    case 'comment':
      return [`Comment on ${name}`, comment(tag?.comment ?? '')];
    case 'rename':
      return [
        `Rename ${name}`,
        [...field('New name', text('new_name', name)), option('merge', 'Merge, if that is a tag already')],
      ];
    default:
      return [
        `Remove ${name}`,
        [
          Boolean(tag?.below) && option('subtree', 'Also remove the tags below it (--subtree)'),
          option('force', 'Remove it even if it is in use'),
        ],
      ];
  }
}

/**
 * Shows the dialog until the edit is applied or cancelled.
 * @param {Action} action
 * @param {import('./api.js').Tag | undefined} tag The one selected.
 * @param {string[]} files The project's tag files.
 * @returns {Promise<{tag: string, files: string[]} | undefined>} What to select, and what changed.
 */
export function runEdit(action, tag, files) {
  const [title, fields] = formFor(action, tag, files);
  const failure = html('div');
  const preview = html('div', { class: 'preview', tabindex: 0, role: 'region', 'aria-label': 'Changes' });
  const apply = html('button', { class: 'primary', disabled: true }, 'Apply');
  const form = html(
    'form',
    {},
    html('h2', {}, title),
    html('div', { class: 'fields' }, fields),
    failure,
    preview,
    html(
      'div',
      { class: 'bar' },
      html('span', { class: 'grow' }),
      apply,
      html('button', { type: 'button', click: () => dialog.close() }, 'Cancel'),
    ),
  );
  const dialog = html('dialog', { 'aria-label': title }, form);
  /** @type {Plan | undefined} */
  let shown;
  /** @type {{tag: string, files: string[]} | undefined} */
  let outcome;
  let timer = 0;

  const request = () => {
    const values = new FormData(form);
    const text = (/** @type {string} */ key) => String(values.get(key) ?? '');
    return {
      action,
      tag: action === 'add' ? text('tag').trim() : (tag?.tag ?? ''),
      new_name: text('new_name').trim(),
      comment: text('comment'),
      file: text('file'),
      merge: values.has('merge'),
      subtree: values.has('subtree'),
      force: values.has('force'),
    };
  };

  const plan = oneAtATime(async () => {
    const asked = request();
    const name = action === 'add' ? asked.tag : asked.new_name;
    const isUnfinished =
      (action === 'add' || action === 'rename') &&
      (/(^|\.)$/.test(name) || (action === 'rename' && name === asked.tag));
    const answer = isUnfinished ? undefined : await ask('plan', asked).catch(notice);
    if (JSON.stringify(asked) === JSON.stringify(request())) {
      shown = answer instanceof HTMLElement ? undefined : answer;
      fill(
        preview,
        shown
          ? drawPlan(shown)
          : [
              /** @type {Child} */ (answer) ??
                html('p', { class: 'faint' }, 'Type a new name to see what will change.'),
            ],
      );
      preview.ariaBusy = 'false';
      apply.disabled = !shown || shown.files.length === 0;
    }
  });

  const replan = () => {
    shown = undefined;
    apply.disabled = true;
    preview.ariaBusy = 'true';
    clearTimeout(timer);
    timer = window.setTimeout(plan, TYPING_PAUSE);
  };

  form.addEventListener('input', replan);
  form.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      apply.click();
    }
  });
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const [chosen, asked] = [shown, request()];
    apply.disabled = true;
    try {
      await ask('apply', { id: chosen?.id });
      outcome = { tag: asked.new_name || asked.tag, files: chosen?.files ?? [] };
      dialog.close();
    } catch (error) {
      fill(failure, [
        notice(
          `Not applied: ${messageOf(error)}. What you typed is kept, and below is the diff as it is now.`,
        ),
      ]);
      replan();
      (first instanceof HTMLElement ? first : preview).focus(); // Apply lost it on being disabled
    }
  });

  document.body.append(dialog);
  dialog.showModal();
  const first = form.querySelector('input:not([type]), textarea');
  if (first instanceof HTMLInputElement || first instanceof HTMLTextAreaElement) {
    first.setSelectionRange(
      action === 'comment' ? first.value.length : first.value.lastIndexOf('.') + 1,
      first.value.length,
    );
  }
  plan();
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => {
      clearTimeout(timer);
      dialog.remove();
      resolve(outcome);
    }),
  );
}
