// How each kind of lane is built from its entries.

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {{from: number, to: number, row: number, count: number, isOn: boolean, text: string}} Span */
/** @typedef {{at: number, row: number, kind: string, texts: string[]}} Mark All of one kind at one moment. */
/** @typedef {{points: {at: number, value: number}[], to: number}} Line */

/**
 * What has not ended goes to Infinity.
 * @typedef {object} Lane
 * @property {string} kind
 * @property {string} name
 * @property {number} rows Instances that run at once have a row each, and so has each kind of mark.
 * @property {Span[]} spans
 * @property {Mark[]} marks
 * @property {Line[]} lines One for each stretch between loads in which the entity lives.
 */

/**
 * What builds a lane. The calls come in order of time.
 * @typedef {object} Track
 * @property {Lane} lane
 * @property {(entry: Entry, at: number) => void} [hear]
 * @property {() => any} [save] What the entity has now.
 * @property {(at: number, saved?: any) => void} [begin] The entity is spawned, or is in a save that is loaded.
 * @property {(at: number) => void} [end] A save is about to be loaded, whether or not the entity lives.
 * @property {(entry: Entry) => void} [hearLoaded] An entry tells how a load changed things.
 * @property {(change: number, at: number, text: string) => void} [count] A tag's count changed.
 * @property {() => void} [finish]
 */

/** @param {Entry} entry */
function storyOf({ subject, kind, text }) {
  return `${subject} ${kind}${text && `: ${text}`}`;
}

/**
 * Ends a span, and starts the one that follows it. One that took no time gives way to that.
 * @param {Lane} lane
 * @param {Span | undefined} before
 * @param {Omit<Span, 'to'>} next Nothing follows if its count is 0.
 * @returns {Span | undefined}
 */
function continueSpan(lane, before, next) {
  if (before?.from === next.from && next.count > 0) {
    return Object.assign(before, next, { text: `${before.text}\n${next.text}` });
  }
  if (before) {
    before.to = next.from;
    before.text += next.count > 0 ? '' : `\n${next.text}`;
  }
  return next.count > 0 ? lane.spans[lane.spans.push({ ...next, to: Infinity }) - 1] : undefined;
}

/**
 * Gathers a lane's marks. Those that belong to no instance get rows below the instances'.
 * @param {Lane} lane
 */
function markerFor(lane) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  return {
    add: (/** @type {string} */ kind, /** @type {number} */ at, /** @type {string} */ text, row = -1) => {
      const key = `${kind} ${at} ${row}`;
      const mark = marks.get(key) ?? { at, row, kind, texts: [] };
      mark.texts.push(text);
      marks.set(key, mark);
    },
    finish: () => {
      lane.marks = [...marks.values()];
      const loose = lane.marks.filter(({ row }) => row < 0);
      const kinds = [...new Set(loose.map(({ kind }) => kind))];
      loose.forEach((mark) => (mark.row = lane.rows + kinds.indexOf(mark.kind)));
      lane.rows += kinds.length;
    },
  };
}

/**
 * @param {Lane} lane
 * @returns {Track}
 */
export function effectTrack(lane) {
  const marker = markerFor(lane);
  /** @type {Map<number, Span>} The latest span of each instance. */
  const instances = new Map();
  /** @type {Span[]} The same for each row. */
  const rows = [];
  const freeRow = (/** @type {number} */ at) => {
    const row = rows.findIndex((span) => span.to <= at && span.from < at);
    return row < 0 ? lane.rows++ : row;
  };
  return {
    lane,
    hear: (entry, at) => {
      const { kind, instance } = entry;
      const before = instances.get(instance);
      if (instance === 0 || kind === 'tick') {
        marker.add(kind === 'applied' ? 'instant' : kind, at, storyOf(entry), before?.row);
        return;
      }
      const isOff = kind === 'off' || (kind === 'resumed' && entry.text.endsWith('off'));
      const span = continueSpan(lane, before, {
        from: at,
        row: before?.row ?? freeRow(at),
        count: kind === 'expired' || kind === 'removed' ? 0 : entry.value,
        isOn: kind === 'on' || (!isOff && (before?.isOn ?? true)),
        text: storyOf(entry),
      });
      if (span) {
        instances.set(instance, span);
        rows[span.row] = span;
      }
    },
    end: (at) => {
      instances.forEach((span) => (span.to = Math.min(span.to, at)));
      instances.clear();
    },
    finish: marker.finish,
  };
}

/**
 * A tag's count includes the tags below it, but their entries do not name it. So each passes its
 * change up.
 * @param {Lane} lane
 * @param {Map<string, Track>} others The entity's tracks, by kind and name.
 * @returns {Track}
 */
export function tagTrack(lane, others) {
  const segments = lane.name.split('.');
  const family = segments.map((_, depth) => `tag ${segments.slice(0, depth + 1).join('.')}`);
  /** @type {Span | undefined} */
  let span;
  const held = () => span?.count ?? 0;
  /** @type {NonNullable<Track['count']>} */
  const count = (change, at, text) => {
    if (change !== 0) {
      span = continueSpan(lane, span, { from: at, row: 0, count: held() + change, isOn: true, text });
    }
  };
  lane.rows = 1;
  return {
    lane,
    count,
    hear: (entry, at) => {
      const change = entry.value - held();
      family.forEach((key) => others.get(key)?.count?.(change, at, storyOf(entry)));
    },
    save: held,
    begin: (at, saved = 0) => count(saved, at, `${lane.name} is in the save`),
    end: (at) => count(-held(), at, 'a save is loaded'),
    hearLoaded: () => {},
  };
}

/**
 * The value that an entity is spawned with shows only when it first changes, so until then it is NaN.
 * @param {Lane} lane
 * @returns {Track}
 */
export function attributeTrack(lane) {
  /** @typedef {{value: number}} Reading */
  /** @type {{steps: {at: number, reading: Reading}[], to: number}[]} */
  const stretches = [];
  /** @type {Reading | undefined} */
  let beforeLoad;
  const current = () => stretches.at(-1)?.steps.at(-1)?.reading;
  const learn = (/** @type {Reading | undefined} */ reading, /** @type {number} */ value) =>
    reading && Number.isNaN(reading.value) && (reading.value = value);
  return {
    lane,
    hear: (entry, at) => {
      learn(current(), entry.previous_value);
      stretches.at(-1)?.steps.push({ at, reading: { value: entry.value } });
    },
    save: current,
    begin: (at, reading = { value: NaN }) => stretches.push({ steps: [{ at, reading }], to: Infinity }),
    end: (at) => {
      const last = stretches.at(-1);
      beforeLoad = last?.to === Infinity ? current() : undefined;
      if (last) {
        last.to = Math.min(last.to, at);
      }
    },
    hearLoaded: (entry) => {
      learn(beforeLoad, entry.previous_value);
      learn(current(), entry.value);
    },
    finish: () => {
      lane.lines = stretches
        .map(({ steps, to }) => ({
          to,
          points: steps.map(({ at, reading }) => ({ at, value: reading.value })),
        }))
        .filter(({ points }) => !Number.isNaN(points[0].value));
    },
  };
}

/**
 * @param {Lane} lane
 * @returns {Track}
 */
export function checkTrack(lane) {
  const marker = markerFor(lane);
  return {
    lane,
    hear: (entry, at) => marker.add(entry.kind, at, `line ${entry.line}: ${storyOf(entry)}`),
    finish: marker.finish,
  };
}
