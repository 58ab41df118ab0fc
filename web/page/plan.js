// Drawing a plan: the files that it changes and its warnings, and below those its diff.
import { counted, drawSome, html, notice } from './dom.js';
import { drawFinding } from './findings.js';

/** @typedef {{kind: string, text: string}} Line */

const FIRST_FILES = 20;
const FIRST_FINDINGS = 10;
const FIRST_LINES = 200;

/**
 * A hunk's heading says how many lines it has, which tells a file's heading from a removed `-- `.
 * @param {string} diff
 * @returns {Line[][]} For each file.
 */
function splitDiff(diff) {
  /** @type {Line[][]} */
  const files = [];
  let oldLeft = 0;
  let newLeft = 0;
  for (const line of diff.split('\n')) {
    const hunk = /^@@ -\d+,(\d+) \+(\d+),(\d+)/.exec(line);
    if (oldLeft + newLeft > 0) {
      oldLeft -= Number(' -'.includes(line[0]));
      newLeft -= Number(' +'.includes(line[0]));
      const kind = { '+': 'added', '-': 'removed' }[line[0]] ?? '';
      files.at(-1)?.push({ kind, text: line.slice(1).replace(/\r$/, '') });
    } else if (hunk) {
      [oldLeft, newLeft] = [Number(hunk[1]), Number(hunk[3])];
      files.at(-1)?.push({ kind: 'hunk', text: `from line ${hunk[2]}` });
    } else if (line.startsWith('+++ ')) {
      files.push([]);
    }
  }
  return files;
}

/** @param {Line} line */
function drawLine({ kind, text }) {
  const sign = { added: '+', removed: '-' }[kind];
  return html('div', { class: kind }, sign && html('span', { class: 'sign' }, sign), text);
}

/** @param {Line[]} lines */
function drawCounts(lines) {
  const count = (/** @type {string} */ kind) =>
    lines.filter((line) => line.kind === kind).length.toLocaleString('en');
  return html('span', { class: 'faint' }, ` +${count('added')} −${count('removed')}`);
}

/**
 * Its lines are drawn when it is first opened.
 * @param {string} file
 * @param {Line[]} lines
 * @param {boolean} isOpen
 */
function drawFile(file, lines, isOpen) {
  const open = () => {
    if (element.childElementCount === 1) {
      element.append(...drawSome(html('pre'), lines, drawLine, { shown: FIRST_LINES }));
    }
    element.open = true;
  };
  const element = html(
    'details',
    { class: 'diff', toggle: () => element.open && open() },
    html('summary', {}, html('code', {}, file), drawCounts(lines)),
  );
  if (isOpen) {
    open();
  }
  return { file, element, open };
}

/** @param {ReturnType<typeof drawFile>} diff */
function drawFileLink({ file, element, open }) {
  const go = () => {
    open();
    element.scrollIntoView();
  };
  return html('li', {}, html('button', { type: 'button', class: 'link', click: go }, html('code', {}, file)));
}

/**
 * @param {import('./api.js').Plan} plan
 * @returns {import('./dom.js').Child[]}
 */
export function drawPlan(plan) {
  const sorted = [...plan.findings].sort((a, b) => a.severity.localeCompare(b.severity));
  const findings = drawSome(html('ul', { class: 'list' }), sorted, (finding) => drawFinding(finding), {
    shown: FIRST_FINDINGS,
  });
  if (plan.refused) {
    return [notice('This edit is refused.'), ...findings];
  }
  const diffs = splitDiff(plan.diff).map((lines, index) =>
    drawFile(plan.files[index], lines, index < FIRST_FILES),
  );
  return [
    html(
      'p',
      { class: 'bar outline' },
      diffs.length > 0 ? `This changes ${counted(diffs.length, 'file')}.` : 'This changes nothing.',
      sorted.length > 0 && html('span', { class: 'pill warning' }, counted(sorted.length, 'warning')),
    ),
    ...drawSome(html('ul', { class: 'files', 'aria-label': 'Files' }), diffs, drawFileLink, {
      shown: FIRST_FILES,
    }),
    ...findings,
    ...diffs.map(({ element }) => element),
  ];
}
