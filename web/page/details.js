// All that is known of the selected tag.
import { counted, html, moreButton } from './dom.js';
import { drawFinding } from './findings.js';
import { commandsFor } from './menu.js';
import { drawPlace, drawSource } from './source.js';

/** @typedef {import('./api.js').Tag} Tag */
/** @typedef {import('./dom.js').Child} Child */

/**
 * @param {string} name
 * @param {(tag: string) => void} showTag
 */
function drawName(name, showTag) {
  const segments = name.split('.');
  return html(
    'h2',
    { class: 'grow' },
    segments
      .slice(0, -1)
      .map((segment, depth) =>
        html(
          'button',
          { class: 'link', click: () => showTag(segments.slice(0, depth + 1).join('.')) },
          `${segment}.`,
        ),
      ),
    segments.at(-1),
  );
}

/**
 * @template T
 * @param {string} title
 * @param {import('./api.js').List<T>} list
 * @param {(item: T) => HTMLElement} draw
 * @param {() => void} showMore
 * @returns {Child[]}
 */
function drawList(title, { items, total }, draw, showMore) {
  return [
    html('h3', {}, `${title} (${total.toLocaleString('en')})`),
    html('ul', { class: 'list' }, items.map(draw)),
    moreButton(items.length, total, showMore),
  ];
}

/**
 * @param {import('./api.js').Use} use
 * @param {string} name Of the tag in sight.
 */
function drawUse(use, name) {
  return html(
    'li',
    {},
    html(
      'div',
      { class: 'bar' },
      html('span', { class: 'grow' }, drawPlace(use)),
      (use.tag !== name || use.prefix) &&
        html('span', { class: 'faint' }, use.prefix ? `builds ${use.tag}…` : use.tag),
    ),
    drawSource(use.source),
  );
}

/**
 * @param {string} term
 * @param {Child[]} value
 * @returns {Child[]}
 */
function fact(term, ...value) {
  return [html('dt', {}, term), html('dd', {}, value)];
}

/**
 * @param {Tag} tag
 * @param {import('./main.js').App} app
 * @param {() => void} showMore Lengthens its lists.
 * @returns {Child[]}
 */
export function drawTag(tag, app, showMore) {
  const drawUses = (/** @type {string} */ title, /** @type {Tag['used']} */ uses) =>
    drawList(title, uses, (use) => drawUse(use, tag.tag), showMore);
  const none = (/** @type {string} */ text) => html('span', { class: 'faint' }, text);
  return [
    html(
      'div',
      { class: 'bar' },
      drawName(tag.tag, app.showTag),
      html(
        'div',
        { class: 'bar' },
        commandsFor(tag.tag, app).map(({ label, key, act }) =>
          html('button', { click: act, title: key ? `Key: ${key}` : undefined, 'data-key': label }, label),
        ),
      ),
    ),
    html(
      'dl',
      { class: 'facts' },
      fact('Comment', tag.comment ? html('span', { class: 'prose' }, tag.comment) : none('None')),
      fact(
        'Declared in',
        ...(tag.explicit
          ? tag.sources.map((place) => html('div', {}, drawPlace(place)))
          : [none('Nowhere: the tags below it imply it')]),
      ),
      fact(
        'Owner',
        tag.owner || none('None'),
        ' ',
        tag.restricted && html('span', { class: 'pill warning' }, 'restricted'),
      ),
      tag.below > 0 && fact('Below it', counted(tag.below, 'tag')),
      tag.old_names.length > 0 && fact('Old names', tag.old_names.join(', ')),
    ),
    ...(tag.findings.total > 0
      ? drawList('Findings', tag.findings, (finding) => drawFinding(finding, app, tag.tag), showMore)
      : []),
    ...drawUses(tag.below > 0 ? 'Uses of it or a tag below it' : 'Uses', tag.used),
    tag.used.total === 0 && none('No source file, effect file or asset is known to use it.'),
    ...(tag.possibly_used.total > 0 ? drawUses('Possible uses', tag.possibly_used) : []),
  ];
}

/**
 * What is shown while no tag is selected.
 * @param {import('./api.js').Project} project
 * @param {import('./main.js').App} app
 * @returns {Child[]}
 */
export function drawWelcome(project, app) {
  const addFile = () => app.edit({ action: 'add', tag: '', isNewFile: true });
  const keys = [
    ['/', 'Search names, comments and old names'],
    ['Esc', 'Leave the search box, for the keys below'],
    ['↑ ↓ ← →', 'Move in the tree'],
    ['A', 'Add a tag'],
    ['C', 'Edit its comment'],
    ['F2', 'Rename it'],
    ['Delete', 'Remove it'],
    ['1 2 3 4', 'Change the view'],
  ];
  return [
    html('h2', {}, `${counted(project.tags, 'tag')} in ${project.name}`),
    html(
      'p',
      { class: 'faint' },
      'Select one to see where it is declared and used. Every edit shows its diff before it is applied.',
    ),
    html('h3', {}, 'Keys'),
    html(
      'div',
      { class: 'keys' },
      keys.flatMap(([key, job]) => [html('kbd', {}, key), html('span', {}, job)]),
    ),
    html(
      'div',
      { class: 'bar heading' },
      html('h3', { class: 'grow' }, 'Tag files'),
      project.is_folder &&
        html('button', { class: 'small', click: addFile, 'data-key': 'file' }, 'New tag file'),
    ),
    html(
      'ul',
      { class: 'list' },
      project.files.map((file) => html('li', {}, html('code', {}, file))),
    ),
  ];
}
