// Drawing a scenario's lanes on one axis of time.
import { svg } from './dom.js';
import { lanesOf } from './lanes.js';

/** @typedef {import('./lanes.js').Lane} Lane */
/** @typedef {(time: number) => number} Scale */

const LABELS = 190;
const MARGIN = 70;
const LANE = 26;
const CURVE = 70;
const BAR = 16;

/** @type {Record<string, string>} */
const SIGNS = { instant: '◆', refused: '×', passed: '✓', failed: '✗' };

/** @param {number} microseconds */
export function seconds(microseconds) {
  return `${microseconds / 1e6}s`;
}

/** @param {number} value */
function brief(value) {
  return String(Number(value.toPrecision(6)));
}

/**
 * 1, 2 or 5 times a power of ten, which gives up to ten steps.
 * @param {number} length
 */
function stepFor(length) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(length / 10)));
  return power * ([1, 2, 5].find((factor) => length / (power * factor) <= 10) ?? 10);
}

/**
 * @param {Lane} lane
 * @param {Scale} x
 */
function drawSpans(lane, x) {
  return lane.spans.flatMap((span) => {
    const width = Math.max(3, x(span.to) - x(span.from));
    return [
      svg(
        'rect',
        {
          class: span.isOn ? lane.kind : 'off',
          x: x(span.from),
          y: (LANE - BAR) / 2,
          width,
          height: BAR,
          rx: 3,
        },
        svg('title', {}, span.text),
      ),
      width > 34 &&
        (!span.isOn || span.count > 1) &&
        svg(
          'text',
          { class: span.isOn ? 'on-bar' : 'quiet', x: x(span.from) + 9, y: LANE / 2 },
          span.isOn ? `×${span.count}` : 'off',
        ),
    ];
  });
}

/**
 * Signs at one moment stand side by side.
 * @param {Lane} lane
 * @param {Scale} x
 */
function drawMarks(lane, x) {
  let previous = { at: -1, shift: 0 };
  return lane.marks.map((mark) => {
    const title = svg('title', {}, mark.text);
    if (mark.kind === 'tick') {
      return svg('circle', { class: 'tick', cx: x(mark.at), cy: LANE / 2, r: 3 }, title);
    }
    const shift = mark.at === previous.at ? previous.shift + 12 : 0;
    const isAfterTick =
      lane.kind === 'effect' && mark.kind === 'refused' && lane.spans.some((span) => span.to === mark.at);
    previous = { at: mark.at, shift: isAfterTick ? Math.max(shift, 12) : shift };
    return svg(
      'text',
      { class: mark.kind, x: x(mark.at) + previous.shift, y: LANE / 2, 'text-anchor': 'middle' },
      SIGNS[mark.kind],
      title,
    );
  });
}

/**
 * @param {Lane} lane
 * @param {Scale} x
 */
function drawCurve(lane, x) {
  const values = lane.points.map((point) => point.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const y = (/** @type {number} */ value) =>
    CURVE - 12 - (most > least ? (value - least) / (most - least) : 0.5) * (CURVE - 24);
  const path = lane.points
    .map((point, index) => `${index > 0 ? `H${x(point.at)}V` : `M${x(0)} `}${y(point.value)}`)
    .join('');
  const last = values[values.length - 1];
  return [
    ...[...new Set([least, most])].map((value) =>
      svg('text', { class: 'quiet', x: x(0) - 8, y: y(value), 'text-anchor': 'end' }, brief(value)),
    ),
    svg('path', { class: 'curve', d: `${path}H${x(Infinity)}` }),
    ...lane.points
      .slice(1)
      .map((point) =>
        svg(
          'circle',
          { class: 'point', cx: x(point.at), cy: y(point.value), r: 2.5 },
          svg('title', {}, `${lane.name} ${brief(point.value)} at ${seconds(point.at)}`),
        ),
      ),
    svg('text', { x: x(Infinity) + 8, y: y(last) }, brief(last)),
  ];
}

/**
 * @param {import('./api.js').Entry[]} entries
 * @param {number} width
 * @returns {SVGElement}
 */
export function drawTimeline(entries, width) {
  const { entities, loads, end } = lanesOf(entries);
  const length = (end || 1e6) * 1.04;
  /** @type {Scale} */
  const x = (time) => LABELS + (Math.min(time, length) / length) * (width - LABELS - MARGIN);
  const bands = [];
  const rows = [];
  let top = 24;
  for (const [entity, lanes] of entities) {
    bands.push(svg('rect', { class: 'band', x: 0, y: top, width, height: LANE, rx: 4 }));
    rows.push(svg('text', { class: 'entity', x: 8, y: top + LANE / 2 }, entity));
    top += LANE + 4;
    for (const lane of lanes) {
      const isCurve = lane.kind === 'attribute';
      const label = lane.name.length > 24 ? `…${lane.name.slice(-23)}` : lane.name;
      rows.push(
        svg(
          'g',
          { transform: `translate(0 ${top})`, 'data-lane': `${entity} ${lane.name}` },
          svg(
            'text',
            { class: lane.kind === 'check' && 'quiet', x: 16, y: (isCurve ? CURVE : LANE) / 2 },
            label,
            svg('title', {}, lane.name),
          ),
          isCurve ? drawCurve(lane, x) : [...drawSpans(lane, x), ...drawMarks(lane, x)],
        ),
      );
      top += isCurve ? CURVE : LANE;
    }
    top += 10;
  }
  const axis = [];
  for (let time = 0; time <= length; time += stepFor(length)) {
    axis.push(
      svg('line', { class: 'grid', x1: x(time), x2: x(time), y1: 20, y2: top }),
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
    bands,
    rows,
    loads.map((time) =>
      svg(
        'line',
        { class: 'load', x1: x(time), x2: x(time), y1: 20, y2: top },
        svg('title', {}, 'a save is loaded'),
      ),
    ),
  );
}
