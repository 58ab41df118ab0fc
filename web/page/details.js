// All that is known of the selected tag.
import { counted, html } from './dom.js';
import { drawFindings, drawPlace } from './findings.js';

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
 * @param {string} title
 * @param {import('./api.js').List<import('./api.js').Use>} uses
 * @param {string} name
 * @returns {Child[]}
 */
function drawUses(title, uses, name) {
  const more = uses.total - uses.items.length;
  return [
    html('h3', {}, `${title} (${uses.total.toLocaleString('en')})`),
    html(
      'ul',
      { class: 'list' },
      uses.items.map((use) =>
        html(
          'li',
          { class: 'bar' },
          html('span', { class: 'grow' }, drawPlace(use)),
          (use.tag !== name || use.prefix) &&
            html('span', { class: 'faint' }, use.prefix ? `builds ${use.tag}…` : use.tag),
        ),
      ),
      more > 0 &&
        html('li', { class: 'faint' }, `${counted(more, 'more place')}; gametags refs lists them all`),
    ),
  ];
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
 * @param {(action: import('./edit.js').Action) => void} edit
 * @param {(tag: string) => void} showTag
 * @returns {Child[]}
 */
export function drawTag(tag, edit, showTag) {
  /** @type {[import('./edit.js').Action, string, string][]} */
  const actions = [
    ['add', 'Add child', 'A'],
    ['comment', 'Edit comment', 'C'],
    ['rename', 'Rename', 'F2'],
    ['remove', 'Remove', 'Delete'],
  ];
  const none = (/** @type {string} */ text) => html('span', { class: 'faint' }, text);
  return [
    html(
      'div',
      { class: 'bar' },
      drawName(tag.tag, showTag),
      html(
        'div',
        { class: 'bar' },
        actions.map(([action, label, key]) =>
          html('button', { click: () => edit(action), title: `Key: ${key}`, 'data-key': action }, label),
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
    tag.findings.total > 0 && html('h3', {}, `Findings (${tag.findings.total})`),
    drawFindings(tag.findings.items),
    ...drawUses(tag.below > 0 ? 'Uses of it or a tag below it' : 'Uses', tag.used, tag.tag),
    tag.used.total === 0 && none('No source file, effect file or asset is known to use it.'),
    ...(tag.possibly_used.total > 0 ? drawUses('Possible uses', tag.possibly_used, tag.tag) : []),
  ];
}

/**
 * What is shown while no tag is selected.
 * @param {import('./api.js').Project} project
 * @returns {Child[]}
 */
export function drawWelcome(project) {
  const keys = [
    ['/', 'Search'],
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
    html('h3', {}, 'Tag files'),
    html(
      'ul',
      { class: 'list' },
      project.files.map((file) => html('li', {}, html('code', {}, file))),
    ),
  ];
}
