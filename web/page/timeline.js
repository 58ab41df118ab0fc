// Drawing a scenario's lanes on one axis of time.
import { svg } from './dom.js';
import { lanesOf } from './lanes.js';

/** @typedef {import('./tracks.js').Lane} Lane */
/** @typedef {(time: number) => number} Scale */

const LETTER = 7;
const ROW = 24;
const CURVE = 70;
/** A lane with more rows than this makes them thinner. */
const MOST_FULL_ROWS = 12;
const THINNEST_ROW = 3;
const LEAST_GRID_GAP = 60;
const MOST_STORIES = 20;

/** @type {Record<string, string>} */
const SIGNS = { instant: '◆', refused: '×', passed: '✓', failed: '✗' };

/** @param {number} microseconds */
export function seconds(microseconds) {
  return `${microseconds / 1e6}s`;
}

/**
 * With the digits that the log has.
 * @param {number} value
 */
export function numberText(value) {
  const size = Math.abs(value);
  return String(Number(size < 1 || size >= 1e12 ? value.toPrecision(6) : value.toFixed(3)));
}

/**
 * 1, 2 or 5 times a power of ten.
 * @param {number} length
 * @param {number} most Steps.
 */
function stepFor(length, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(length / most)));
  return power * ([1, 2, 5].find((factor) => length / (power * factor) <= most) ?? 10);
}

/** @param {Lane} lane */
function rowHeightOf({ rows }) {
  return Math.max(THINNEST_ROW, Math.min(ROW, (ROW * MOST_FULL_ROWS) / rows));
}

/**
 * @param {Lane} lane
 * @param {Scale} x
 */
function drawSpans(lane, x) {
  const height = rowHeightOf(lane);
  return lane.spans.flatMap((span) => {
    const width = Math.max(3, x(span.to) - x(span.from));
    const label = span.isOn ? span.count > 1 && `×${span.count}` : 'off';
    return [
      svg(
        'rect',
        {
          class: span.isOn ? lane.kind : 'off',
          x: x(span.from),
          y: (span.row + 1 / 6) * height,
          width,
          height: (height * 2) / 3,
          rx: 3,
        },
        svg('title', {}, span.text),
      ),
      label &&
        width > label.length * LETTER + 12 &&
        height > ROW / 2 &&
        svg(
          'text',
          { class: span.isOn ? 'on-bar' : 'quiet', x: x(span.from) + 9, y: (span.row + 0.5) * height },
          label,
        ),
    ];
  });
}

/**
 * A mark stands at its moment, and says for how many it stands.
 * @param {Lane} lane
 * @param {Scale} x
 */
function drawMarks(lane, x) {
  const height = rowHeightOf(lane);
  return lane.marks.flatMap(({ at, row, kind, texts }) => {
    const y = (row + 0.5) * height;
    const rest = texts.length > MOST_STORIES ? `\nand ${texts.length - MOST_STORIES} more in the log` : '';
    const title = svg('title', {}, texts.slice(0, MOST_STORIES).join('\n') + rest);
    if (kind === 'tick') {
      return svg(
        'circle',
        { class: 'tick', cx: x(at), cy: y + height / 3, r: Math.min(2.5, height / 3) },
        title,
      );
    }
    return [
      svg('text', { class: kind, x: x(at), y, 'text-anchor': 'middle' }, SIGNS[kind], title),
      texts.length > 1 && svg('text', { class: 'quiet tally', x: x(at) + 8, y: y - 5 }, String(texts.length)),
    ];
  });
}

/**
 * @param {Lane} lane
 * @param {Scale} x
 */
function drawCurve({ name, lines }, x) {
  const values = lines.flatMap(({ points }) => points.map(({ value }) => value));
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const y = (/** @type {number} */ value) =>
    CURVE - 12 - (most > least ? (value - least) / (most - least) : 0.5) * (CURVE - 24);
  const last = values[values.length - 1];
  return [
    ...(most > least ? [least, most] : []).map((value) =>
      svg('text', { class: 'quiet', x: x(0) - 8, y: y(value), 'text-anchor': 'end' }, numberText(value)),
    ),
    ...lines.flatMap(({ points, to }) => {
      const steps = points.map(
        ({ at, value }, index) => `${index > 0 ? `H${x(at)}V` : `M${x(at)} `}${y(value)}`,
      );
      return [
        svg('path', { class: 'curve', d: `${steps.join('')}H${x(to)}` }),
        ...points.map(({ at, value }) =>
          svg(
            'circle',
            { class: 'point', cx: x(at), cy: y(value), r: 2.5 },
            svg('title', {}, `${name} ${numberText(value)} at ${seconds(at)}`),
          ),
        ),
      ];
    }),
    lines.at(-1)?.to === Infinity &&
      svg('text', { class: 'last', x: x(Infinity) + 8, y: y(last) }, numberText(last)),
  ];
}

/**
 * @param {string} entity
 * @param {Lane} lane
 * @param {Scale} x
 * @param {number} top
 */
function drawLane(entity, lane, x, top) {
  const isCurve = lane.kind === 'attribute';
  const room = Math.floor((x(0) - 24) / LETTER);
  const label = lane.name.length > room ? `…${lane.name.slice(1 - room)}` : lane.name;
  const element = svg(
    'g',
    { transform: `translate(0 ${top})`, 'data-lane': `${entity} ${lane.name}` },
    svg(
      'text',
      { class: lane.kind === 'check' && 'quiet', x: 16, y: (isCurve ? CURVE : ROW) / 2 },
      label,
      svg('title', {}, lane.name),
    ),
    isCurve ? drawCurve(lane, x) : [...drawSpans(lane, x), ...drawMarks(lane, x)],
  );
  return { element, height: isCurve ? CURVE : lane.rows * rowHeightOf(lane) + 2 };
}

/**
 * @param {import('./api.js').Run} run
 * @param {number} width
 * @returns {SVGElement}
 */
export function drawTimeline(run, width) {
  const { entities, loads, end } = lanesOf(run);
  const length = (end || 1e6) * 1.04;
  const longestValue = [...entities.values()]
    .flat()
    .reduce(
      (most, { lines }) => Math.max(most, numberText(lines.at(-1)?.points.at(-1)?.value ?? 0).length),
      3,
    );
  const left = width < 800 ? 150 : 190;
  const room = width - left - 12 - longestValue * (LETTER + 1);
  /** @type {Scale} */
  const x = (time) => left + (Math.min(time, length) / length) * room;
  const rows = [];
  let top = 24;
  for (const [entity, lanes] of entities) {
    rows.push(
      svg('rect', { class: 'band', x: 0, y: top, width, height: ROW, rx: 4 }),
      svg('text', { class: 'entity', x: 8, y: top + ROW / 2 }, entity),
    );
    top += ROW + 4;
    for (const lane of lanes) {
      const { element, height } = drawLane(entity, lane, x, top);
      rows.push(element);
      top += height;
    }
    top += 10;
  }
  const rule = (/** @type {string} */ look, /** @type {number} */ time, story = '') =>
    svg('line', { class: look, x1: x(time), x2: x(time), y1: 20, y2: top }, story && svg('title', {}, story));
  const axis = [];
  for (let time = 0; time <= length; time += stepFor(length, Math.min(10, room / LEAST_GRID_GAP))) {
    axis.push(
      rule('grid', time),
      svg('text', { class: 'quiet', x: x(time), y: 9, 'text-anchor': 'middle' }, seconds(time)),
    );
  }
  return svg(
    'svg',
    {
      class: 'timeline',
      width,
      height: top,
      role: 'img',
      'aria-label': 'The timeline. The log below has the same as text.',
    },
    axis,
    rule('end', end, `the run ends after ${seconds(end)}`),
    rows,
    loads.map((time) => rule('load', time, `a save is loaded after ${seconds(time)}`)),
  );
}
