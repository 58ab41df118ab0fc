// The Findings view, and the way that any finding is drawn.
import { addressOf } from './address.js';
import { ask, oneAtATime } from './api.js';
import { counted, drawSome, html, moreButton, notice, refill } from './dom.js';
import { drawPlace, drawSource } from './source.js';

/** @typedef {import('./api.js').Finding} Finding */
/** @typedef {import('./main.js').App} App */

const MOST_RELATED = 20;

/** Declaring the tag mends these. */
const LACKS_TAG = [
  'undeclared-tag',
  'stale-tag',
  'redirect-target',
  'type-mismatch',
  'unknown-filter',
  'net-setting',
];

/**
 * @param {string} label
 * @param {() => unknown} click
 */
function link(label, click) {
  return html('button', { class: 'link', click }, label);
}

/**
 * @param {Finding} finding
 * @param {App} app
 * @param {string} shownTag
 */
function drawRemedies({ code, tag, known_tag: known, suggested_tag: suggested }, app, shownTag) {
  return [
    known && known !== shownTag && link('Show tag', () => app.showTag(known)),
    suggested && suggested !== known && link(`Show ${suggested}`, () => app.showTag(suggested)),
    tag && !known && LACKS_TAG.includes(code) && link('Add it', () => app.edit({ action: 'add', tag })),
    known &&
      code === 'case-conflict' &&
      link('Spell them alike', () => app.edit({ action: 'rename', tag: known })),
  ];
}

/**
 * @param {Finding} finding
 * @param {App} [app] With it, there are buttons for what can be done.
 * @param {string} [shownTag] The tag whose page this is.
 * @returns {HTMLElement}
 */
export function drawFinding(finding, app, shownTag = '') {
  const drawAt = (/** @type {Finding} */ at, /** @type {string} */ remark) =>
    html(
      'div',
      { class: 'bar faint' },
      html('span', {}, drawPlace(at), remark),
      app &&
        finding.code === 'duplicate-tag' &&
        link('Remove this one', () => app.edit({ action: 'remove', tag: finding.tag, duplicate: at })),
    );
  const drawRelated = (/** @type {Finding} */ at) =>
    drawAt(at, ` ${finding.count > 1 ? 'also here' : at.message}`);
  return html(
    'li',
    {},
    html(
      'div',
      { class: 'bar' },
      html('span', { class: `pill ${finding.severity}` }, finding.severity),
      html('span', { class: 'grow message' }, finding.message),
      app && drawRemedies(finding, app, shownTag),
      html('code', { class: 'faint' }, finding.code),
    ),
    finding.file && drawAt(finding, ''),
    drawSource(finding.source),
    drawSome(html('div'), finding.related, drawRelated, { shown: MOST_RELATED }),
  );
}

/**
 * @param {HTMLElement} section
 * @param {App} app
 * @returns {import('./address.js').View}
 */
export function findingsView(section, app) {
  let unused = false;
  let pages = 1;
  const toggle = () => {
    unused = !unused;
    app.moved('edit');
    refresh();
  };
  const showMore = () => {
    pages++;
    refresh();
  };
  const refresh = oneAtATime(async (isStale) => {
    try {
      const { total, undecided, items } = await ask('findings', { unused });
      for (let page = 1; page < pages && items.length < total; page++) {
        items.push(...(await ask('findings', { unused, first: items.length })).items);
      }
      if (isStale()) {
        return;
      }
      refill(section, [
        html(
          'div',
          { class: 'bar' },
          html('h2', { class: 'grow' }, total > 0 ? counted(total, 'finding') : 'No findings'),
          html(
            'label',
            { class: 'check' },
            html('input', { type: 'checkbox', checked: unused, change: toggle, 'data-key': 'unused' }),
            'Include unused tags',
          ),
        ),
        html(
          'p',
          { class: 'faint' },
          'What a check of the project finds, with errors first.',
          undecided > 0 && ` For ${counted(undecided, 'more tag')} it cannot tell whether they are used.`,
        ),
        html(
          'ul',
          { class: 'list' },
          items.map((finding) => drawFinding(finding, app)),
        ),
        moreButton(items.length, total, showMore),
      ]);
    } catch (error) {
      refill(section, [notice(error)]);
    }
  });
  return {
    refresh,
    address: () => addressOf([['unused', unused ? 'yes' : '']]),
    open: (address) => (unused = address.has('unused')),
  };
}
