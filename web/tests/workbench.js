// Opens the Scenarios view on a scenario of the small game.
import { FILES, script } from './combat.js';
import { says } from './manager.js';
import { start } from './page.js';

/** Shows a scenario, and gives ways to measure its chart. */
export async function startWith(t, ...lines) {
  const parts = await start(t, { ...FILES, 'a.sim': script('spawn first'), 'b.sim': script(...lines) });
  const { page } = parts;
  await parts.view('scenarios');
  await says(page.locator('.entity'), 'first');
  await page.getByRole('button', { name: 'b.sim' }).click();
  await says(page.locator('.entity'), 'hero');
  const numbers = (locator, name) =>
    locator.evaluateAll((all, key) => all.map((own) => Number(own.getAttribute(key))), name);
  const ticks = await numbers(page.locator('.timeline .grid'), 'x1');
  const step = parseFloat(await page.locator('.axis .moment').nth(1).textContent());
  const secondsAt = (x) => Math.round(((x - ticks[0]) / (ticks[1] - ticks[0])) * step * 100) / 100;
  return {
    ...parts,
    numbers,
    secondsAt,
    /** What `sim` says of it. */
    sim: (...words) =>
      JSON.parse(parts.run('sim', `${parts.folder}/b.sim`, '--format', 'json', ...words).stdout),
    /** Moves the mouse to a time, as the chart was at first. */
    hover: async (time) => {
      const box = await page.locator('.lanes').boundingBox();
      await page.mouse.move(box.x + ticks[0] + (time / step) * (ticks[1] - ticks[0]), box.y + 12);
    },
    lane: (name) => page.locator(`[data-lane="${name}"]`),
    times: async (locator, name) => (await numbers(locator, name)).map(secondsAt),
    bars: async (locator) => {
      const widths = await numbers(locator, 'width');
      return (await numbers(locator, 'x')).map((x, index) => [secondsAt(x), secondsAt(x + widths[index])]);
    },
  };
}
