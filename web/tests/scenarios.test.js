// The Scenarios view's timeline, held against what `sim` says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { script } from './combat.js';
import { eventually, says, shows } from './manager.js';
import { startWith } from './workbench.js';

test('instances that run at once have a bar each, and a stack says its size', async (t) => {
  const applications = [...Array(4).fill('apply Burn to hero'), ...Array(3).fill('apply Bleed to hero')];
  const { lane, numbers, bars } = await startWith(t, 'spawn hero', ...applications, 'wait 4s');
  const burns = lane('hero Burn').locator('rect');
  assert.deepEqual(await bars(burns), Array(4).fill([0, 3]));
  const [tops, [height]] = [await numbers(burns, 'y'), await numbers(burns, 'height')];
  assert.ok(
    tops.slice(1).every((top, index) => top > tops[index] + height),
    String(tops),
  );
  await shows(lane('hero Bleed').locator('.on-bar'), '×3');
});

test('a wait with nothing after it counts, at the end and before a load', async (t) => {
  const { page, lane, times, bars } = await startWith(
    t,
    ...[
      'spawn hero',
      'wait 1s',
      'save s',
      'add hero Status.Wet',
      'WAIT "5s" step 1s # idle',
      '# wait 9s',
      'load s',
      'wait 2000ms',
    ],
  );
  assert.deepEqual(await times(page.locator('.timeline .load'), 'x1'), [6]);
  assert.deepEqual(await times(page.locator('.timeline .end'), 'x1'), [8]);
  assert.deepEqual(await bars(lane('hero Status.Wet').locator('rect')), [[1, 6]]);
});

test("a parent tag's bar ends with the last tag below it", async (t) => {
  const { lane, bars } = await startWith(
    t,
    ...[
      'spawn hero',
      'add hero Status',
      'add hero Status.Wet',
      'wait 1s',
      'remove hero Status',
      'wait 1s',
      'remove hero Status.Wet',
      'wait 3s',
    ],
  );
  assert.deepEqual(await bars(lane('hero Status').locator('rect')), [
    [0, 1],
    [1, 2],
  ]);
});

test('marks at one moment stand at that moment, and say how many they are', async (t) => {
  const { lane, times } = await startWith(
    t,
    ...[
      'spawn hero',
      'wait 1s',
      ...Array(9).fill('apply Hit to hero'),
      'expect hero Health 95.5',
      'expect hero Health 1',
      'wait 1s',
    ],
  );
  assert.deepEqual(await times(lane('hero Hit').locator('.instant'), 'x'), [1]);
  await shows(lane('hero Hit').locator('.tally'), '9');
  assert.deepEqual(await times(lane('hero expectations').locator('.passed, .failed'), 'x'), [1, 1]);
});

test("a line starts when its entity is spawned, and its values have all of sim's digits", async (t) => {
  const { page, lane, secondsAt, run, folder } = await startWith(
    t,
    'wait 2s',
    'spawn hero Health=1234568',
    'wait 1s',
    'apply Hit to hero',
    'wait 1s',
  );
  assert.equal(
    secondsAt(Number(/^M(\S+)/.exec(await lane('hero Health').locator('.curve').getAttribute('d'))[1])),
    2,
  );
  assert.match(run('sim', `${folder}/b.sim`).stdout, /1234568 -> 1234567\.5\n/);
  await shows(lane('hero Health').locator('.limit, .last'), '0', '1234568', '1234567.5');
  const [label, chart] = [
    await page.locator('.last').boundingBox(),
    await page.locator('.timeline').boundingBox(),
  ];
  assert.ok(label.x + label.width <= chart.x + chart.width);
});

test('a run that ends in an error is not green, and shows its line', async (t) => {
  const { page } = await startWith(t, 'spawn hero', 'expect hero Health 100', 'apply Ask to hero', 'wait 9s');
  await shows(page.locator('#scenarios .verdict.error'), 'Stopped by an error, after 1 passed, 0 failed');
  await shows(page.locator('#scenarios .pill.good'));
  await says(page.locator('#scenarios').getByRole('alert'), 'b.sim:4');
  await shows(page.locator('#scenarios .source'), 'apply Ask to hero');
  await shows(page.locator('.timeline .end'), 'the run ends after 0s');
});

test('a failure has its line and its explanation', async (t) => {
  const { page, run, folder } = await startWith(
    t,
    'spawn hero',
    'apply Aura to hero',
    'expect hero Health 1 # <u>',
  );
  const { explanation } = JSON.parse(run('sim', `${folder}/b.sim`, '--format', 'json').stdout).timeline.at(
    -1,
  );
  assert.match(explanation, /Aura/);
  await shows(
    page.locator('.failures li').locator('code, pre'),
    'b.sim:4',
    'expect hero Health 1 # <u>',
    explanation.trimEnd(),
  );
});

test('a long log says how long it is, and saving keeps the place in it', async (t) => {
  const lines = ['spawn hero Health=999', ...Array(1100).fill('apply Hit to hero')];
  const { page, write, button } = await startWith(t, ...lines);
  const section = page.locator('.sheet:visible');
  const rows = () => page.locator('.log tr').count();
  await button('Log').click();
  await says(section, '2,201 rows');
  await page.getByText('2,000 of 2,201 shown').click();
  assert.equal(await rows(), 2201);
  await section.evaluate((own) => own.scrollTo(0, 3000));
  write('b.sim', script(...lines, 'apply Hit to hero'));
  await eventually(rows, 2203);
  assert.equal(await section.evaluate((own) => own.scrollTop), 3000);
});

test('a scenario that vanishes or breaks for a moment stays chosen, with its last run', async (t) => {
  const { page, write, remove } = await startWith(t, 'spawn hero');
  const alert = page.locator('#scenarios').getByRole('alert');
  remove('b.sim');
  await says(alert, 'b.sim is not in the project now');
  await shows(page.locator('.stale .entity'), 'hero');
  write('b.sim', script('spa'));
  await says(alert, 'b.sim:2');
  await shows(page.locator('.script .failed code'), 'spa');
  write('b.sim', script('spawn back'));
  await shows(page.locator('.entity'), 'back', 'hero');
  await shows(page.locator('.stale').or(alert));
  await shows(page.locator('.suite [aria-current=true] .file'), 'b.sim');
});
