// The workbench: its list, cursor, zoom, figures and comparison, each with its address.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FILES, rules, script } from './combat.js';
import { eventually, says, serve, shows } from './manager.js';
import { start } from './page.js';
import { startWith } from './workbench.js';

const FIGHT = ['spawn hero', 'repeat 10', 'apply Swing to hero', 'wait 1s', 'end'];
const KILL = 'hero Health: time to minimum';

const cellsOf = (row) => row.locator('.figure > span:first-child:not(.meter)');
const hasField = (page, name) => page.waitForURL((url) => url.hash.includes(`${name}=`));

test('the list says how every scenario fares, and follows the disk', async (t) => {
  const { page, view, write } = await start(t, {
    ...FILES,
    'a.sim': script('spawn hero', 'expect hero Health 100'),
    'b.sim': script('spawn hero', 'apply Hit to hero', 'expect hero Health 99'),
    'c.sim': 'spwan hero\n',
    'd.sim': 'spawn hero\n',
  });
  const outcomes = page.locator('.suite .outcome');
  await view('scenarios');
  await shows(outcomes, '✓ 1 passed', '✗ 1 failed', '✗ error', 'no expect');
  await says(page.locator('.sources'), '2 of 4 failing');
  write('fx.json', rules({ hit: -1 }));
  await shows(outcomes, '✓ 1 passed', '✓ 1 passed', '✗ error', 'no expect');
  await page.getByRole('button', { name: 'c.sim' }).click();
  await says(page.locator('#scenarios').getByRole('alert'), 'c.sim:1:1');
  await shows(page.locator('.script .failed code'), 'spwan hero');
});

test('the text marks each expect, and a line leads to its moment', async (t) => {
  const lines = ['spawn hero', 'expect hero Health 100', 'wait 2s', 'expect hero Health 1 # no', 'wait 1s'];
  const { page } = await startWith(t, ...lines);
  await shows(page.locator('.script code'), 'effects fx.json', ...lines);
  await shows(page.locator('.script .passed code'), lines[1]);
  await page.locator('.script .failed').click();
  await shows(page.locator('.at-cursor h3'), 'At 2s');
  await shows(page.locator('.script [aria-current] code'), 'wait 1s');
});

test('the cursor shows every value with its modifiers and formula, and is in the address', async (t) => {
  const { page, hover, lane, button } = await startWith(
    t,
    'spawn hero',
    'give Cast to hero',
    'wait 1s',
    'apply Ward to hero',
    'activate hero Cast',
    'wait 9s',
  );
  const reading = (name) => page.locator(`[data-reading="hero ${name}"]`);
  const title = page.locator('.at-cursor:visible h3');
  await hover(2.5);
  await page.mouse.down();
  await page.mouse.up();
  await shows(title, 'At 2.5s');
  await shows(
    page.locator('[data-reading] .value'),
    '98',
    '20',
    '15',
    '0.5s left',
    '2.5s left',
    '0 charges, next in 0.5s',
    '',
  );
  await says(reading('Armor'), /add 15 by Ward #1\s+source\.Mana \/ 2, which is 30 \/ 2/);
  await says(reading('Status.Burning'), 'granted by Burn');
  await shows(lane('hero Armor').locator('.last'), '15');
  await page.keyboard.press('ArrowRight');
  await shows(title, 'At 3s');
  await says(page.locator('.happenings'), 'hero expired Ward');
  await page.waitForURL(/at=3$/);
  await page.reload();
  await shows(reading('Armor').locator('.value'), '0');
  await button('Close the values').click();
  await shows(title);
});

test('zooming keeps the time under the mouse, says what is in sight, and is in the address', async (t) => {
  const { page, hover, lane, numbers, button } = await startWith(t, ...FIGHT);
  const marks = () => numbers(lane('hero Swing').locator('.instant'), 'x');
  const all = await marks();
  await hover(4);
  await page.keyboard.down('Control');
  for (let turn = 0; turn < 4; turn++) {
    await page.mouse.wheel(0, -50);
  }
  await page.keyboard.up('Control');
  await eventually(async () => (await marks()).length, 3);
  assert.ok(Math.abs((await marks())[1] - all[4]) < 5);
  await says(page.locator('.extent'), /^2\.9\d*s to 5\.6\d*s of 10s$/);
  await hasField(page, 'from');
  await page.reload();
  await eventually(async () => (await marks()).length, 3);
  await page.getByRole('slider').press('Home');
  await says(page.locator('.extent'), /^0s to/);
  await button('Show all').click();
  await eventually(marks, all);
});

test('the axis stays in view, with the name of the entity, while lanes scroll', async (t) => {
  const crowd = Array.from({ length: 60 }, (_, index) => [`spawn e${index}`, `apply Burn to e${index}`]);
  const { page, lane } = await startWith(t, 'spawn hero', ...crowd.flat(), 'wait 4s');
  const before = await page.locator('.axis').boundingBox();
  await page.locator('.lanes').evaluate((own) => own.scrollTo(0, own.scrollHeight));
  await lane('e59 Burn').waitFor();
  assert.deepEqual(await page.locator('.axis').boundingBox(), before);
  assert.equal(await lane('e0 Burn').count(), 0);
  await page.locator('.lanes').evaluate((own) => own.scrollTo(0, 80));
  await shows(page.locator('.whose'), 'e0');
});

test('a scale goes from zero to the maximum, or to the most that there is', async (t) => {
  const { lane } = await startWith(t, 'spawn hero', 'wait 1s', 'set hero Mana=20 Health=90 Armor=-5');
  await shows(lane('hero Mana').locator('.limit'), '0', '50');
  await shows(lane('hero Health').locator('.limit'), '0', '100');
  await shows(lane('hero Armor').locator('.limit'), '-5', '0');
});

test("abilities and cues have lanes, and a client's are beside the server's", async (t) => {
  const { page, lane, bars, times } = await startWith(
    t,
    ...['spawn hero', 'give Cast to hero', 'client ann owns hero ping 160ms', 'wait 960ms'],
    ...['on ann activate hero Cast', 'wait 5s', 'set hero Mana=0', 'on ann activate hero Cast', 'wait 1s'],
  );
  const [[predicted], [[from, to]]] = [
    await bars(lane('hero Cast on ann').locator('rect')),
    await bars(lane('hero Cast').locator('rect')),
  ];
  assert.equal(predicted[0], 0.96);
  assert.ok(from > 1 && Math.abs(to - from - 1) < 0.02, `${from} ${to}`);
  assert.deepEqual(await times(lane('hero Cue.Boom').locator('.sent'), 'x'), [to]);
  assert.equal((await bars(lane('hero Cue.Fire').locator('rect')))[0][0], to);
  await says(lane('hero Cast').locator('.refused'), 'cost');
  await says(lane('hero Cast on ann').locator('.rejected'), 'cost');
  const names = await page.locator('[data-lane]').evaluateAll((all) => all.map((own) => own.dataset.lane));
  assert.equal(names[names.indexOf('hero Mana') + 1], 'hero Mana on ann');
});

test('the totals credit each cause, and give the time to kill and the uptimes', async (t) => {
  const { page, button } = await startWith(
    t,
    'spawn hero Health=6',
    'spawn orc',
    'apply Hit to hero from orc',
    'apply Burn to hero',
    'wait 4s',
  );
  const row = (text) => cellsOf(page.locator('.sheet:visible tr', { hasText: text }));
  await button('Totals').click();
  await page.reload();
  await shows(row('In all'), '6', '0', '2s', '-6', '-1.5');
  await shows(row('Hit from orc'), '1', '-0.5', '-0.125');
  await shows(row('hero Burn effect'), '1', '3s', '75%');
});

test("the histogram has sim's runs, and a seed that fails leads to its timeline", async (t) => {
  const { page, button, sim } = await startWith(t, ...FIGHT.with(1, 'repeat 6'), 'expect hero Health > 0');
  const { figures, expectations, failures } = sim('--runs', '200');
  const kill = figures.find(({ kind }) => kind === 'time_to_minimum');
  const counts = () =>
    page
      .locator('.bin title')
      .evaluateAll((all) => all.map((own) => Number(/(\d+) runs?$/.exec(own.textContent)[1])));
  await button('Runs').click();
  await page.getByLabel('Runs', { exact: true }).fill('200');
  await button('Run').click();
  await button(KILL).click();
  await eventually(counts, kill.histogram.counts.filter(Boolean));
  await says(page.locator('.sheet:visible'), `${200 - kill.count} of 200 runs never got there`);
  await button('hero Health: at the end').click();
  await page.reload();
  await eventually(counts, figures.find(({ kind }) => kind === 'end').histogram.counts.filter(Boolean));
  const [{ passed, failed }] = expectations;
  await shows(cellsOf(page.locator('.failing')), String(passed), String(failed), `${passed / 2}%`);
  await button(`seed ${failures[0].seed}`).click();
  await shows(page.locator('#scenarios .verdict'), '0 passed, 1 failed');
  await page.locator('.failures .link').click();
  await shows(page.locator('[data-reading="hero Health"] .value'), '0');
  assert.match(page.url(), new RegExp(`seed=${failures[0].seed}`));
});

test("a sweep draws sim's curve, and a wrong one says why", async (t) => {
  const { page, button, sim } = await startWith(t, ...FIGHT.with(1, 'repeat 30'));
  const alert = page.locator('#scenarios').getByRole('alert');
  const vary = async (what, step) => {
    await page.getByLabel('Vary').fill(what);
    await page.getByLabel('step').fill(step);
    await button('Run').click();
  };
  await button('Sweep').click();
  await page.locator('option[value="hero.Armor"]').waitFor({ state: 'attached' });
  await vary('hero.Armour', '50');
  await says(alert, 'Armor');
  await vary('hero.Armor', '0.1');
  await says(alert, 'the manager draws up to 500');
  await vary('hero.Armor', '50');
  await hasField(page, 'vary');
  await page.reload();
  const { points } = sim('--runs', '100', '--vary', 'hero.Armor=0..100:50');
  const meanOf = ({ figures }) =>
    Number(figures.find(({ kind }) => kind === 'time_to_minimum').mean.toFixed(3));
  await shows(
    page.locator('.plot .point title'),
    ...points.map((point) => `hero.Armor ${point.value}: ${meanOf(point)}s`),
  );
  assert.equal(await page.getByLabel('Figure').inputValue(), KILL);
});

test('the run from before the last change is behind, with the differences, even after a reload', async (t) => {
  const { page, write, lane, button } = await startWith(
    t,
    'spawn hero Health=4',
    'apply Burn to hero',
    'repeat 4',
    'wait 1s',
    'apply Hit to hero',
    'end',
  );
  const differences = page.locator('.differences .pill');
  assert.equal(await page.locator('.before').count(), 0);
  write('fx.json', '{');
  await page.locator('.stale').waitFor();
  write('fx.json', rules({ burn: '500ms' }));
  await shows(differences, 'hero Health, time to minimum: 1s → 4s (+3s)');
  await page.reload();
  await says(page.locator('.comparison'), 'before fx.json changed');
  const widths = await lane('hero Burn')
    .locator('rect')
    .evaluateAll((all) => all.map((own) => own.width.baseVal.value));
  assert.equal(Math.round(widths[0] / widths[1]), 6);
  assert.equal(await lane('hero Health').locator('.before .curve').count(), 1);
  await page.locator('.lanes').press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await shows(page.locator('[data-reading="hero Health"] .was'), '+1.5 was 0');
  await shows(lane('hero Health').locator('.change'), '+1.5');
  await button('Totals').click();
  await shows(page.locator('.sum .was'), '+3s was 1s');
  await button('Runs').click();
  await page.getByLabel('Figure').selectOption(KILL);
  await shows(page.locator('.before .bin title'), '1s: 1,000 runs before');
  await page.getByLabel('Compare with').uncheck();
  await shows(page.locator('.sheet:visible :is(.before .bin, .was)'));
  assert.match(page.url(), /compare=no/);
});

test('100,000 entries take few shapes, lose no peak, and come apart when zoomed', async (t) => {
  const { page, lane, button } = await startWith(
    t,
    ...['spawn hero Health=50000', 'repeat 25000', 'apply Hit to hero', 'wait 1ms', 'end'],
    ...[
      'set hero Health=99999',
      'set hero Health=40000',
      'repeat 25000',
      'apply Hit to hero',
      'wait 1ms',
      'end',
    ],
  );
  assert.ok((await page.locator('.timeline *').count()) < 100);
  await says(lane('hero Hit').locator('.crowd'), '50,000 things in sight');
  const [curve, range] = await lane('hero Health')
    .locator('.curve, .range')
    .evaluateAll((all) => all.reverse().map((own) => own.getBBox().y));
  assert.equal(curve, range);
  for (let turn = 0; turn < 11; turn++) {
    await button('Zoom in').click();
  }
  await eventually(async () => (await lane('hero Hit').locator('.instant').count()) > 20, true);
  await button('Log').click();
  await says(page.locator('.sheet:visible'), '2,000 of 100,003 shown');
  await page.getByLabel('Find in the log').fill('-> 99999');
  await says(page.locator('.sheet:visible'), '2 of 100,003 rows');
  await page.locator('.log .link').first().click();
  await shows(page.locator('.at-cursor h3'), 'At 25s');
});

test('markup stays text, and at 640 px no tab is wider than the window', async (t) => {
  const name = '<u>Odd</u>';
  const { page, view, button } = await start(
    t,
    {
      ...FILES,
      'fx.json': rules().replaceAll('Swing', name),
      'a.sim': script(...FIGHT, `# ${name}`).replace('Swing', name),
    },
    { viewport: { width: 640, height: 760 } },
  );
  await view('scenarios');
  await page.goto(`${page.url().replace(/#.*/, '')}#scenarios?at=1&vary=hero.Armor%3D0..10:5`);
  for (const [tab, part] of Object.entries({
    Timeline: '.happenings',
    Totals: '.total',
    Runs: '.figures',
    Sweep: 'select',
    Log: '.log',
  })) {
    await button(tab).click();
    await says(page.locator(`#scenarios ${part}:visible`), name);
    assert.equal(await page.locator('u').count(), 0);
    const overflows = await page
      .locator('html, #scenarios, .sheet:visible')
      .evaluateAll((all) => all.some((own) => own.scrollWidth > own.clientWidth));
    assert.equal(overflows, false, tab);
  }
});

test('runs that take too long end with how far they got, and the manager goes on', async (t) => {
  const { ask } = await serve(t, { ...FILES, 'a.sim': script(...FIGHT) });
  const { status, text } = await ask('balance', { file: 'a.sim', runs: 1e9 });
  assert.equal(status, 400);
  assert.match(text, /only [1-9]\d* of 1000000000 runs were done in 20 seconds; ask for fewer/);
  assert.equal((await ask('balance', { file: 'a.sim', runs: 3 })).runs, 3);
});
