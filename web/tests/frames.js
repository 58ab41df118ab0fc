// Prints how long the frames take while a long timeline is zoomed and scrolled. It is no test.
import { test } from 'node:test';
import { FILES, rules, script } from './combat.js';
import { start } from './page.js';

const FRAMES = 200;
const FIGHTERS = ['a', 'b', 'c', 'd', 'e', 'f'];
const BRAWL = script(
  ...FIGHTERS.flatMap((who) => [`spawn ${who} Health=900000`, `give Cast to ${who}`]),
  'repeat 510',
  ...FIGHTERS.flatMap((who) => [
    `apply Swing to ${who}`,
    `apply Burn to ${who}`,
    `activate ${who} Cast`,
    `set ${who} Mana=40`,
  ]),
  'wait 1300ms',
  'end',
);

/** It runs in the page, and goes one way for half of the frames and then back. */
async function move([motion, frames]) {
  const turn = (how) =>
    document.querySelector('.timeline').dispatchEvent(new WheelEvent('wheel', { clientX: 800, ...how }));
  const step = {
    zoom: (way) => turn({ ctrlKey: true, deltaY: -10 * way }),
    pan: (way) => turn({ deltaX: 5 * way }),
    scroll: (way) => document.querySelector('.lanes').scrollBy(0, 15 * way),
  }[motion];
  document.querySelector('[aria-label="Show all"]').click();
  turn({ ctrlKey: true, deltaY: motion === 'pan' ? -50 : 0 });
  const times = [await new Promise(requestAnimationFrame)];
  while (times.length <= frames) {
    step(times.length <= frames / 2 ? 1 : -1);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((a, b) => a - b);
}

test('frames', async (t) => {
  const { page, view, write, ask } = await start(t, { ...FILES, 'brawl.sim': BRAWL });
  const measure = async (remark) => {
    for (const motion of ['zoom', 'pan', 'scroll']) {
      const times = await page.evaluate(move, [motion, FRAMES]);
      t.diagnostic(
        `${motion}${remark}: median ${times[FRAMES / 2].toFixed(1)} ms, 95% within ${times[FRAMES * 0.95].toFixed(1)} ms`,
      );
    }
  };
  t.diagnostic(`${(await ask('scenario', { file: 'brawl.sim' })).columns.numbers.line.length} entries`);
  await view('scenarios');
  await page.locator('.entity').first().waitFor();
  await measure('');
  write('fx.json', rules({ hit: -5, burn: '4s' }));
  await page.locator('.comparison:visible').waitFor();
  await measure(', with the run from before');
});
