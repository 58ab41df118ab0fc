// What a row of the tag tree shows.
import { html } from './dom.js';

/**
 * A closed row also stands for the findings below it, with a ring in place of a dot.
 * @param {import('./api.js').Row} row
 */
function drawDots({ severity, severity_below: below, open }) {
  return [
    severity && html('span', { class: `dot ${severity}`, role: 'img', 'aria-label': severity }),
    below &&
      !open &&
      html('span', { class: `dot ring ${below}`, role: 'img', 'aria-label': `${below} below` }),
  ];
}

/**
 * @param {import('./api.js').Row} row
 * @param {boolean} [isChecked] With this, it has a check box.
 * @returns {import('./dom.js').Child[]}
 */
export function drawRowParts(row, isChecked) {
  const [before, found, after] = row.leaf;
  return [
    html('span', { class: 'twisty' }),
    isChecked !== undefined &&
      html('input', { type: 'checkbox', tabindex: -1, 'aria-hidden': 'true', checked: isChecked }),
    html(
      'span',
      { class: row.explicit && row.matches ? 'name' : 'name implied' },
      before,
      found && html('mark', {}, found),
      after,
    ),
    ...drawDots(row),
    html('span', { class: 'remark' }, row.old_name ? `was ${row.old_name}` : row.comment),
    row.below > 0 && html('span', { class: 'below' }, row.below.toLocaleString('en')),
  ];
}
