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
 * @property {string} severity
 */

/** @typedef {{total: number, matches: number, position: number, found: string, rows: Row[]}} Rows */
/** @typedef {{file: string, line: number, column: number}} Place */
/** @typedef {Place & {tag: string, prefix: boolean}} Use */
/** @typedef {{end_line: number, end_column: number, count: number, related: Finding[]}} Extent */
/** @typedef {Place & Extent & {code: string, severity: string, tag: string, message: string, source?: string, is_tag?: boolean}} Finding */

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
 * @property {string} [fault] With this, there is nothing more.
 * @property {boolean} matches
 * @property {Step[]} steps
 * @property {Record<string, {text?: string, error?: string}>} forms
 */

/**
 * @typedef {object} Entry
 * @property {number} time_us
 * @property {string} entity
 * @property {string} kind
 * @property {string} subject
 * @property {number} value
 * @property {number} previous_value
 * @property {number} instance
 * @property {string} text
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
 * @property {{passed: number, failed: number, error: string | null, timeline: Entry[]}} scenario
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
