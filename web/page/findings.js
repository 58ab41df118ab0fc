// The project's findings, and the way that any finding is drawn.
import { ask, oneAtATime } from './api.js';
import { counted, html, notice, refill } from './dom.js';

/** @typedef {import('./api.js').Finding} Finding */

const MOST_RELATED = 20;

/**
 * @param {import('./api.js').Place} place
 * @returns {HTMLElement}
 */
export function drawPlace(place) {
  return html('code', {}, place.line > 0 ? `${place.file}:${place.line}` : place.file);
}

/** @param {Finding} finding */
function drawSource({ source = '', line, column, end_line: endLine, end_column: endColumn }) {
  const characters = [...source];
  const start = Math.max(0, column - 1);
  const end = endLine > line ? characters.length : Math.max(start, endColumn - 1);
  return html(
    'pre',
    {},
    characters.slice(0, start).join('').trimStart(),
    end > start && html('mark', {}, characters.slice(start, end).join('')),
    characters.slice(end).join(''),
  );
}

/**
 * The other places of a merged finding, or those that help to explain a single one.
 * @param {Finding} finding
 */
function drawRelated({ count, related }) {
  const shown = related.slice(0, MOST_RELATED);
  return [
    ...shown.map((at) =>
      html('div', { class: 'faint' }, drawPlace(at), ` ${count > 1 ? 'also here' : at.message}`),
    ),
    related.length > shown.length &&
      html('div', { class: 'faint' }, `and ${related.length - shown.length} more`),
  ];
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
        ...drawRelated(finding),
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
