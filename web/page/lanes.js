// Sorts a scenario's entries into lanes to draw: for each entity its effects, tags and attributes.
// Times are in microseconds since the start. A load sets the clock back, but they go on rising.
import { attributeTrack, checkTrack, effectTrack, tagTrack } from './tracks.js';

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {import('./tracks.js').Lane} Lane */
/** @typedef {import('./tracks.js').Track} Track */

/** In the order of the lanes. @type {[string, string[], (lane: Lane, others: Map<string, Track>) => Track][]} */
const TRACKS = [
  [
    'effect',
    ['applied', 'resumed', 'refused', 'stacked', 'unstacked', 'tick', 'off', 'on', 'expired', 'removed'],
    effectTrack,
  ],
  ['tag', ['gained', 'lost'], tagTrack],
  ['attribute', ['changed'], attributeTrack],
  ['check', ['passed', 'failed'], checkTrack],
];

/**
 * @param {import('./api.js').Run} run
 * @returns {{entities: Map<string, Lane[]>, loads: number[], end: number}}
 */
export function lanesOf({ timeline: all, before_loads_us: beforeLoads, end_us: end }) {
  // The lanes show the server's world, and every expectation.
  const timeline = all.filter(({ client, kind }) => !client || kind === 'passed' || kind === 'failed');
  const { entities, trackOf } = makeTracks(timeline);
  const tracksOf = (/** @type {string} */ entity) => [...(entities.get(entity)?.values() ?? [])];
  /** @type {Map<string, Map<string, unknown[]>>} By save and by entity, what each track had. */
  const saves = new Map();
  /** @type {string[]} */
  let living = [];
  /** @type {number[]} */
  const loads = [];
  let offset = 0;
  let loadLine = 0;
  for (const entry of timeline) {
    if (entry.kind === 'loaded') {
      offset += beforeLoads[loads.length] - entry.time_us;
      loadLine = entry.line;
    }
    const at = entry.time_us + offset;
    const track = trackOf.get(entry);
    if (entry.kind === 'spawned') {
      living.push(entry.entity);
      tracksOf(entry.entity).forEach((own) => own.begin?.(at));
    } else if (entry.kind === 'despawned') {
      living = living.filter((entity) => entity !== entry.entity);
      tracksOf(entry.entity).forEach((own) => own.end?.(at));
    } else if (entry.kind === 'saved') {
      saves.set(
        entry.subject,
        new Map(living.map((entity) => [entity, tracksOf(entity).map((own) => own.save?.())])),
      );
    } else if (entry.kind === 'loaded') {
      const saved = saves.get(entry.subject) ?? new Map();
      loads.push(at);
      [...entities.keys()].flatMap(tracksOf).forEach((own) => own.end?.(at));
      living = [...saved.keys()];
      saved.forEach((had, entity) => tracksOf(entity).forEach((own, index) => own.begin?.(at, had[index])));
    } else if (entry.line === loadLine && track?.hearLoaded) {
      track.hearLoaded(entry);
    } else {
      track?.hear?.(entry, at);
    }
  }
  const names = [...entities.keys()];
  names.flatMap(tracksOf).forEach((own) => own.finish?.());
  return {
    entities: new Map(names.map((name) => [name, tracksOf(name).map(({ lane }) => lane)])),
    loads,
    end: end + offset,
  };
}

/** @param {Entry[]} timeline */
function makeTracks(timeline) {
  /** @type {Map<string, Map<string, Track>>} */
  const entities = new Map(timeline.filter(({ entity }) => entity).map(({ entity }) => [entity, new Map()]));
  /** @type {Map<Entry, Track>} */
  const trackOf = new Map();
  for (const [kind, heard, make] of TRACKS) {
    for (const entry of timeline.filter((own) => heard.includes(own.kind) && !own.refusals?.length)) {
      const name = kind === 'check' ? 'expectations' : entry.subject;
      const tracks = entities.get(entry.entity);
      const track =
        tracks?.get(`${kind} ${name}`) ??
        make({ kind, name, rows: 0, spans: [], marks: [], lines: [] }, tracks ?? new Map());
      tracks?.set(`${kind} ${name}`, track);
      trackOf.set(entry, track);
    }
  }
  return { entities, trackOf };
}
