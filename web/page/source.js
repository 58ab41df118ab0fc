// Places in the project's files, and the lines that stand there.
import { html } from './dom.js';

/**
 * @param {import('./api.js').Place} place
 * @returns {HTMLElement}
 */
export function drawPlace(place) {
  return html('code', {}, place.line > 0 ? `${place.file}:${place.line}` : place.file);
}

/**
 * @param {import('./api.js').Source} source
 * @returns {import('./dom.js').Child}
 */
export function drawSource(source) {
  const [before, marked, after] = source ?? [];
  return (
    source !== null && html('pre', { class: 'source' }, before, marked && html('mark', {}, marked), after)
  );
}
