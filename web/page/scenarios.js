// Choosing one of the project's scenarios, and showing its run.
import { ask, oneAtATime } from './api.js';
import { html, notice, refill } from './dom.js';
import { drawTimeline, seconds } from './timeline.js';

const MOST_LOG_LINES = 2000;
const LEGEND =
  'Bars are effects and tags, dashed while off. ○ a tick, ◆ an instant effect, × refused. Point at anything for its story.';

/** @param {import('./api.js').Entry[]} entries */
function drawLog(entries) {
  return html(
    'table',
    { class: 'log' },
    entries.slice(0, MOST_LOG_LINES).map((entry) =>
      html(
        'tr',
        {},
        [seconds(entry.time_us), entry.entity, entry.kind, entry.subject, entry.text].map((cell) =>
          html('td', {}, cell),
        ),
      ),
    ),
  );
}

/**
 * @param {HTMLElement} section
 * @param {() => string[]} listFiles
 * @returns {() => Promise<void>} What brings it up to date.
 */
export function scenariosView(section, listFiles) {
  let chosen = '';
  const log = html('details');
  const refresh = oneAtATime(async () => {
    const files = listFiles();
    chosen = files.includes(chosen) ? chosen : files[0];
    if (!chosen) {
      refill(section, [
        html('h2', {}, 'No scenarios'),
        html(
          'p',
          { class: 'faint' },
          'A scenario is a .sim file anywhere in the project, which tries effects without the game. gametags sim --help shows its commands.',
        ),
      ]);
      return;
    }
    const choose = () => {
      chosen = select.value;
      refresh();
    };
    const select = html(
      'select',
      { 'aria-label': 'Scenario', 'data-key': 'file', change: choose },
      files.map((file) => html('option', { value: file, selected: file === chosen }, file)),
    );
    try {
      const run = await ask('scenario', { file: chosen });
      const failures = run.timeline.filter((entry) => entry.kind === 'failed');
      refill(log, [html('summary', { 'data-key': 'log' }, 'The log'), drawLog(run.timeline)]);
      refill(section, [
        html(
          'div',
          { class: 'bar' },
          select,
          run.passed + run.failed > 0 &&
            html(
              'span',
              { class: `pill ${run.failed > 0 ? 'error' : 'good'}` },
              `${run.passed} passed, ${run.failed} failed`,
            ),
        ),
        run.error !== null && notice(run.error),
        failures.length > 0 && drawLog(failures),
        drawTimeline(run.timeline, Math.max(600, section.clientWidth - 72)),
        html('p', { class: 'faint' }, LEGEND),
        log,
      ]);
    } catch (error) {
      refill(section, [html('div', { class: 'bar' }, select), notice(error)]);
    }
  });
  addEventListener('resize', () => section.hidden || refresh());
  return refresh;
}
