// The server's routes, and the shapes of their answers.

/**
 * @typedef {object} Project
 * @property {number} version
 * @property {string} name
 * @property {string} path
 * @property {number} tags
 * @property {number} errors
 * @property {number} warnings
 * @property {string[]} files
 * @property {boolean} is_folder As opposed to a single tag file.
 * @property {string[]} scenarios
 * @property {string} problem
 */

/**
 * @typedef {object} Row
 * @property {string} tag
 * @property {[string, string, string]} leaf Before, at and after what the search found.
 * @property {number} depth
 * @property {boolean} open
 * @property {boolean} matches
 * @property {number} below
 * @property {boolean} explicit
 * @property {string} comment
 * @property {string} old_name That the search found it by, if any.
 * @property {string} severity Of its worst finding.
 * @property {string} severity_below The same for the tags below it.
 */

/** @typedef {{total: number, matches: number, position: number, found: string, rows: Row[]}} Rows */
/** @typedef {{file: string, line: number, column: number}} Place */
/** @typedef {[string, string, string] | null} Source A line: before, at and after a place. */
/** @typedef {Place & {tag: string, prefix: boolean, source: Source}} Use */
/** @typedef {{known_tag: string, suggested_tag: string}} Leads The tags that a finding leads to, or empty text. */
/** @typedef {Place & Leads & {code: string, severity: string, tag: string, message: string, source: Source, count: number, related: Finding[]}} Finding */

/**
 * @template T
 * @typedef {{total: number, items: T[]}} List
 */

/**
 * @typedef {object} Tag
 * @property {string} tag
 * @property {boolean} explicit
 * @property {boolean} restricted
 * @property {string} comment
 * @property {string} owner
 * @property {number} below
 * @property {Place[]} sources
 * @property {string[]} old_names
 * @property {List<Finding>} findings
 * @property {List<Use>} used
 * @property {List<Use>} possibly_used
 */

/** @typedef {{id: number, refused: boolean, files: string[], findings: Finding[], diff: string}} Plan */
/** @typedef {{type: string, depth: number, tag: string | null, result: boolean, decided_by: string | null}} Step */

/**
 * @typedef {object} Trial
 * @property {string[]} held
 * @property {string} [fault] With this, there is only its line and column more.
 * @property {number} line
 * @property {number} column
 * @property {string} user_description
 * @property {boolean} matches
 * @property {Step[]} steps
 * @property {Record<string, {text?: string, error?: string}>} forms
 */

/**
 * @typedef {object} Entry
 * @property {number} time_us
 * @property {number} line
 * @property {string} client The one that heard it, or empty text for the server.
 * @property {string} entity
 * @property {string} kind
 * @property {string} subject
 * @property {number} value
 * @property {number} previous_value
 * @property {number} maximum That an attribute could be, or 0 if it has none.
 * @property {number} instance 0 for none.
 * @property {string} ability
 * @property {string} refusals With commas between them.
 * @property {string} text
 * @property {string} explanation
 */

/** @typedef {{passed: number, failed: number, error: string | null, error_line: number}} Verdict */
/** @typedef {{numbers: Record<string, number[]>, texts: Record<string, number[]>, words: string[]}} Columns */

/** @typedef {{cause: string, effect: string, ability: string, source: string}} Credit */
/** @typedef {{change: number, per_second: number | null}} Rate */
/** @typedef {Credit & Rate & {count: number}} Part */
/** @typedef {Rate & {entity: string, attribute: string, start: number, end: number, time_to_minimum_us: number | null, parts: Part[]}} Total */
/** @typedef {{entity: string, kind: string, subject: string, time_us: number, share: number | null, count: number}} Uptime */
/** @typedef {{duration_us: number, attributes: Total[], uptimes: Uptime[]}} Summary */
/** @typedef {Record<'mean' | 'min' | 'p5' | 'p50' | 'p95' | 'max', number | null>} Spread They are null if no run has the figure. */
/** @typedef {{start: number, width: number, counts: number[]}} Histogram */
/** @typedef {Credit & Spread & {kind: string, entity: string, subject: string, count: number, exact: boolean, histogram: Histogram}} Figure */

/**
 * The runs for one value of a sweep, or all runs if there is no sweep.
 * @typedef {object} Point
 * @property {number} value
 * @property {boolean} clamped
 * @property {number} runs
 * @property {number} passed
 * @property {number} failed
 * @property {{line: number, passed: number, failed: number}[]} expectations
 * @property {{line: number, seed: number, text: string}[]} failures
 * @property {Figure[]} figures
 */

/**
 * @typedef {object} Script
 * @property {string[]} lines Of the scenario's file.
 * @property {string[]} changed_files Those that its last change touched. With none, it has no run from before.
 * @property {Columns} [columns] Its timeline. This and the rest are missing if it cannot be loaded.
 * @property {Summary} summary
 * @property {number[]} before_loads_us The clock just before each load.
 * @property {number} end_us The clock at the end.
 */

/**
 * @typedef {object} Reading
 * @property {'attribute' | 'effect' | 'ability' | 'tag'} kind
 * @property {string} client
 * @property {string} entity
 * @property {string} subject
 * @property {number} value
 * @property {number | null} left_us Until it expires or gains a charge.
 * @property {string} explanation
 */

/**
 * @typedef {object} Answers
 * @property {Project} project Only its version, if that is the one known.
 * @property {Rows} rows
 * @property {Tag} tag
 * @property {List<Finding> & {undecided: number}} findings
 * @property {Plan} plan
 * @property {object} apply
 * @property {Trial} query
 * @property {Verdict & Script} scenario
 * @property {Verdict} verdict
 * @property {Point & {vary?: string, points?: Point[]}} balance A sweep has only the last two.
 * @property {{line: number, readings: Reading[]}} moment
 */

const token = new URLSearchParams(location.search).get('token') ?? '';

/**
 * @template {keyof Answers} R
 * @param {R} route
 * @param {object} request
 * @returns {Promise<Answers[R]>}
 */
export async function ask(route, request) {
  const response = await fetch(`api/${route}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${encodeURIComponent(token)}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error('The server does not answer. Is gametags ui still running?');
  });
  const answer = await response.json();
  if (!response.ok) {
    throw new Error(answer.error);
  }
  return answer;
}

/**
 * Makes a job that runs once at a time. Calls that come meanwhile are served by one more run, and
 * the job can ask whether that is due, so as not to show an answer that is out of date.
 * @param {(isStale: () => boolean) => Promise<void>} job
 * @returns {() => Promise<void>}
 */
export function oneAtATime(job) {
  /** @type {Promise<void> | undefined} */
  let running;
  let isDue = false;
  const work = async () => {
    try {
      while (isDue) {
        isDue = false;
        await job(() => isDue);
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    isDue = true;
    running ??= work();
    return running;
  };
}
