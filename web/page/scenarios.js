// The Scenarios view: choosing one of the project's scenarios, and showing its run.
import { addressOf } from './address.js';
import { ask, oneAtATime } from './api.js';
import { counted, drawSome, fill, html, notice, refill } from './dom.js';
import { drawPlace, drawSource } from './source.js';
import { drawTimeline, seconds } from './timeline.js';

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {import('./api.js').Run} Run */

/**
 * A run in sight, with how much of its lists is.
 * @typedef {{file: string, run: Run, log: {shown: number}, failures: {shown: number}}} Shown
 */

const FIRST_LOG_LINES = 2000;
const FIRST_FAILURES = 10;
const LEAST_WIDTH = 480;
const LEGEND =
  'Bars are effects and tags, dashed while off; each running instance has its own. ○ a tick, ◆ an instant effect, × refused. A dashed line is a load, and a solid one the end. Point at anything for its story.';
const NO_SCENARIOS =
  'A scenario is a .sim file anywhere in the project, which tries effects without the game. The manual’s page “Scenarios” lists its commands.';

/** @param {Entry} entry */
function whoOf({ entity, client }) {
  return client ? `${entity} on ${client}` : entity;
}

/** @param {Entry} entry */
function drawEntry(entry) {
  const cells = [seconds(entry.time_us), whoOf(entry), entry.kind, entry.subject, entry.text];
  return html(
    'tr',
    {},
    cells.map((cell) => html('td', {}, cell)),
    html('td', { class: 'faint' }, `line ${entry.line}`),
  );
}

/**
 * @param {Run} run
 * @param {number} line
 */
function drawLine({ lines }, line) {
  return drawSource(line > 0 ? [lines[line - 1].trim(), '', ''] : null);
}

/**
 * @param {Shown} shown
 * @param {Entry} failure
 */
function drawFailure({ file, run }, failure) {
  const { line, time_us: time, subject, text, explanation } = failure;
  return html(
    'li',
    {},
    html(
      'div',
      { class: 'bar' },
      html('span', { class: 'dot error', role: 'img', 'aria-label': 'failed' }),
      html('span', { class: 'grow message' }, `${whoOf(failure)} ${subject} ${text}, at ${seconds(time)}`),
      drawPlace({ file, line, column: 0 }),
    ),
    drawLine(run, line),
    html('pre', { class: 'faint explanation' }, explanation.trimEnd()),
  );
}

/** @param {Run} run */
function drawVerdict({ passed, failed, error }) {
  const counts = `${passed} passed, ${failed} failed`;
  return error !== null
    ? html(
        'span',
        { class: 'pill error verdict' },
        `Stopped by an error${passed + failed > 0 ? `, after ${counts}` : ''}`,
      )
    : passed + failed > 0 && html('span', { class: `pill verdict ${failed > 0 ? 'error' : 'good'}` }, counts);
}

/**
 * @param {HTMLElement} section
 * @param {import('./main.js').App} app
 * @returns {import('./address.js').View}
 */
export function scenariosView(section, app) {
  let chosen = '';
  /** @type {Shown | undefined} */
  let shown;
  const choose = () => {
    chosen = select.value;
    app.moved('step');
    refresh();
  };
  /** @type {HTMLSelectElement} */
  const select = html('select', { 'aria-label': 'Scenario', change: choose });
  const verdict = html('span');
  const trouble = html('div');
  const failures = html('div');
  const chart = html('div');
  const logRows = html('div');
  const logTitle = html('summary');
  const head = html(
    'div',
    { class: 'scenario-head' },
    html('div', { class: 'bar' }, select, verdict),
    trouble,
  );
  const body = html(
    'div',
    {},
    failures,
    chart,
    html('p', { class: 'faint' }, LEGEND),
    html('details', {}, logTitle, logRows),
  );
  const none = html('div', {}, html('h2', {}, 'No scenarios'), html('p', { class: 'faint' }, NO_SCENARIOS));
  head.hidden = body.hidden = none.hidden = true;
  fill(section, [head, body, none]);

  const drawChart = () =>
    shown && fill(chart, [drawTimeline(shown.run, Math.max(LEAST_WIDTH, chart.clientWidth))]);

  /** @param {Shown} now */
  const drawRun = (now) => {
    const { run } = now;
    const failed = run.timeline.filter((entry) => entry.kind === 'failed');
    shown = now;
    body.hidden = false;
    body.className = '';
    fill(verdict, [drawVerdict(run)]);
    fill(trouble, run.error === null ? [] : [notice(run.error), drawLine(run, run.error_line)]);
    refill(
      failures,
      drawSome(html('ul', { class: 'list' }), failed, (entry) => drawFailure(now, entry), now.failures),
    );
    drawChart();
    logTitle.textContent = `The log (${counted(run.timeline.length, 'row')})`;
    refill(logRows, drawSome(html('table', { class: 'log' }), run.timeline, drawEntry, now.log));
  };

  /**
   * A file may be gone or half written for a moment, so its last run stays, faintly.
   * @param {unknown} error
   */
  const drawTrouble = (error) => {
    body.hidden = shown?.file !== chosen;
    body.className = 'stale';
    fill(verdict, [!body.hidden && html('span', { class: 'faint' }, 'Below is its last run.')]);
    fill(trouble, [notice(error)]);
  };

  /** @param {string[]} files */
  const drawChoices = (files) => {
    const names = files.includes(chosen) ? files : [chosen, ...files];
    if (names.join('\n') !== [...select.options].map(({ value }) => value).join('\n')) {
      fill(
        select,
        names.map((file) => html('option', { value: file }, file)),
      );
    }
    select.value = chosen;
  };

  const refresh = oneAtATime(async (isStale) => {
    const files = app.project()?.scenarios;
    if (!files) {
      return;
    }
    chosen ||= files[0] ?? '';
    head.hidden = !chosen;
    none.hidden = Boolean(chosen);
    if (!chosen) {
      return;
    }
    const file = chosen;
    app.moved('edit');
    drawChoices(files);
    try {
      if (!files.includes(file)) {
        throw new Error(`${file} is not in the project now.`);
      }
      const run = await ask('scenario', { file });
      const fresh = { file, log: { shown: FIRST_LOG_LINES }, failures: { shown: FIRST_FAILURES } };
      if (!isStale()) {
        drawRun({ ...(shown?.file === file ? shown : fresh), run });
      }
    } catch (error) {
      drawTrouble(error);
    }
  });
  addEventListener('resize', () => section.hidden || drawChart());
  return {
    refresh,
    address: () => addressOf([['file', chosen]]),
    open: (address) => (chosen = address.get('file') ?? ''),
  };
}
