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
 * @property {number} instance
 * @property {string} ability
 * @property {string[]} refusals
 * @property {string} text
 * @property {string} explanation
 */

/**
 * @typedef {object} Run
 * @property {number} passed
 * @property {number} failed
 * @property {string | null} error
 * @property {number} error_line
 * @property {Entry[]} timeline
 * @property {number[]} before_loads_us The clock just before each load.
 * @property {number} end_us The clock at the end.
 * @property {string[]} lines Of the scenario's file.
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
 * @property {Run} scenario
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
