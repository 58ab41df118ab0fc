// Sorts a scenario's entries into lanes to draw: for each entity its effects, tags and attributes.

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {{from: number, to: number, count: number, isOn: boolean, text: string}} Span */
/** @typedef {{at: number, kind: string, text: string}} Mark */
/** @typedef {{at: number, value: number}} Point */
/** @typedef {{kind: string, name: string, spans: Span[], marks: Mark[], points: Point[]}} Lane */

const ORDER = ['effect', 'tag', 'attribute', 'check'];

/** @type {Record<string, string>} */
const LANE_KINDS = {
  applied: 'effect',
  resumed: 'effect',
  refused: 'effect',
  stacked: 'effect',
  unstacked: 'effect',
  tick: 'effect',
  off: 'effect',
  on: 'effect',
  expired: 'effect',
  removed: 'effect',
  gained: 'tag',
  lost: 'tag',
  changed: 'attribute',
  passed: 'check',
  failed: 'check',
};

/**
 * What an effect or a tag is like after this entry, or undefined if it is gone.
 * @param {Entry} entry
 * @param {Span | undefined} before
 */
function stateAfter(entry, before) {
  if (entry.kind === 'expired' || entry.kind === 'removed' || entry.value === 0) {
    return undefined;
  }
  const isOff = entry.kind === 'off' || (entry.kind === 'resumed' && entry.text.endsWith('off'));
  return { count: entry.value, isOn: entry.kind === 'on' || (!isOff && (before?.isOn ?? true)) };
}

/**
 * Times are in microseconds since the start. A load sets the clock back, but they go on rising.
 * @param {Entry[]} entries
 * @returns {{entities: Map<string, Lane[]>, loads: number[], end: number}}
 */
export function lanesOf(entries) {
  /** @type {Map<string, Lane[]>} */
  const entities = new Map();
  /** @type {Map<number | Lane, Span>} An effect's by its instance, and a tag's by its lane. */
  const open = new Map();
  const loads = [];
  let at = 0;
  let offset = 0;
  for (const entry of entries) {
    if (entry.kind === 'loaded') {
      offset = at - entry.time_us;
      loads.push(at);
      [...open]
        .filter(([key]) => typeof key === 'number')
        .forEach(([key, span]) => {
          span.to = at;
          open.delete(key);
        });
    }
    at = entry.time_us + offset;
    const kind = LANE_KINDS[entry.kind];
    if (!kind) {
      continue;
    }
    const name = kind === 'check' ? 'expectations' : entry.subject;
    const lanes = entities.get(entry.entity) ?? [];
    entities.set(entry.entity, lanes);
    let lane = lanes.find((other) => other.kind === kind && other.name === name);
    if (!lane) {
      lane = {
        kind,
        name,
        spans: [],
        marks: [],
        points: kind === 'attribute' ? [{ at: 0, value: entry.previous_value }] : [],
      };
      lanes.push(lane);
    }
    const text = `${entry.subject} ${entry.kind}${entry.text && `: ${entry.text}`}`;
    if (kind === 'attribute') {
      lane.points.push({ at, value: entry.value });
    } else if (kind === 'check' || entry.kind === 'tick' || (kind === 'effect' && entry.instance === 0)) {
      lane.marks.push({ at, kind: entry.kind === 'applied' ? 'instant' : entry.kind, text });
    } else {
      const key = kind === 'tag' ? lane : entry.instance;
      const before = open.get(key);
      const state = stateAfter(entry, before);
      open.delete(key);
      if (before) {
        before.to = at;
        before.text += state ? '' : `\n${text}`;
      }
      if (state) {
        const span = { from: at, to: at, ...state, text };
        open.set(key, span);
        lane.spans.push(span);
      }
    }
  }
  open.forEach((span) => (span.to = Infinity));
  entities.forEach((lanes) => lanes.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind)));
  return { entities, loads, end: at };
}
