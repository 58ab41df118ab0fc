// The project's findings, and the way that any finding is drawn.
import { ask, oneAtATime } from './api.js';
import { counted, html, notice, refill } from './dom.js';

/** @typedef {import('./api.js').Finding} Finding */

/**
 * @param {import('./api.js').Place} place
 * @returns {HTMLElement}
 */
export function drawPlace(place) {
  return html('code', {}, place.line > 0 ? `${place.file}:${place.line}` : place.file);
}

/** @param {Finding} finding */
function drawSource({ source = '', column }) {
  const characters = [...source];
  const start = Math.max(0, column - 1);
  const rest = characters.slice(start).join('');
  const word = column > 0 ? (/^[^\s",;()]+/u.exec(rest)?.[0] ?? '') : '';
  return html(
    'pre',
    {},
    characters.slice(0, start).join('').trimStart(),
    word && html('mark', {}, word),
    rest.slice(word.length),
  );
}

/**
 * @param {Finding[]} findings
 * @param {(tag: string) => void} [showTag]
 * @returns {HTMLElement}
 */
export function drawFindings(findings, showTag) {
  return html(
    'ul',
    { class: 'list' },
    findings.map((finding) =>
      html(
        'li',
        {},
        html(
          'div',
          { class: 'bar' },
          html('span', { class: `pill ${finding.severity}` }, finding.severity),
          html('span', { class: 'grow' }, finding.message),
          showTag &&
            finding.is_tag &&
            html('button', { class: 'link', click: () => showTag(finding.tag) }, 'Show tag'),
          html('code', { class: 'faint' }, finding.code),
        ),
        finding.file && html('div', { class: 'faint' }, drawPlace(finding)),
        finding.source && drawSource(finding),
      ),
    ),
  );
}

/**
 * @param {HTMLElement} section
 * @param {(tag: string) => void} showTag
 * @returns {() => Promise<void>} What brings it up to date.
 */
export function findingsView(section, showTag) {
  let unused = false;
  let wanted = 1;
  const refresh = oneAtATime(async () => {
    try {
      const { total, undecided, items } = await ask('findings', { unused });
      for (let page = 1; page < wanted && items.length < total; page++) {
        items.push(...(await ask('findings', { unused, first: items.length })).items);
      }
      const toggle = () => {
        unused = !unused;
        refresh();
      };
      const showMore = () => {
        wanted++;
        refresh();
      };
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
          'What gametags check reports, with errors first.',
          undecided > 0 && ` For ${counted(undecided, 'more tag')} it cannot tell whether they are used.`,
        ),
        drawFindings(items, showTag),
        items.length < total && html('button', { click: showMore, 'data-key': 'more' }, 'Show more'),
      ]);
    } catch (error) {
      refill(section, [notice(error)]);
    }
  });
  return refresh;
}
