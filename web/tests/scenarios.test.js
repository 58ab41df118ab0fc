// The Scenarios view, held against what `sim` says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lanesOf } from '../page/lanes.js';
import { HEADER, MAIN, eventually, pickerFor, says, serve, shows, tagLine } from './manager.js';
import { start } from './page.js';

const TAGS = ['Status', 'Status.Wet', 'Status.Wet.Deep', 'Status.Burning'];
const harms = (magnitude) => [{ attribute: 'Health', op: 'add', magnitude }];
const EFFECTS = {
  Burn: {
    duration: '3s',
    period: '1s',
    modifiers: harms(-2),
    components: { target_tags: ['Status.Burning'] },
  },
  Bleed: {
    duration: '2s',
    stacking: { limit: 3 },
    modifiers: harms(-1),
    components: { target_tags: ['Status', 'Status.Wet'] },
  },
  Aura: {
    duration: 'infinite',
    modifiers: harms(10),
    components: { target_tag_requirements: { ongoing: '!Status.Wet' } },
  },
  Hit: { modifiers: harms(-0.5) },
  Ask: { modifiers: harms({ set_by_caller: 'Status' }) },
};
const FILES = {
  [MAIN]: HEADER + TAGS.map((tag) => tagLine(tag)).join(''),
  'fx.json': JSON.stringify({ attributes: { Health: { base: 100 } }, effects: EFFECTS }),
};

const script = (...lines) => ['effects fx.json', ...lines, ''].join('\n');

/** Shows a scenario, and gives ways to measure its chart. */
async function startWith(t, ...lines) {
  const parts = await start(t, { ...FILES, 'a.sim': script('spawn first'), 'b.sim': script(...lines) });
  const { page } = parts;
  await parts.view('scenarios');
  await says(page.locator('.entity'), 'first');
  await page.getByLabel('Scenario', { exact: true }).selectOption('b.sim');
  await says(page.locator('.entity'), 'hero');
  const numbers = (locator, name) =>
    locator.evaluateAll((all, key) => all.map((own) => Number(own.getAttribute(key))), name);
  const ticks = await numbers(page.locator('.grid'), 'x1');
  const step = parseFloat(await page.locator('.timeline > .quiet').nth(1).textContent());
  const secondsAt = (x) => Math.round(((x - ticks[0]) / (ticks[1] - ticks[0])) * step * 100) / 100;
  return {
    ...parts,
    numbers,
    secondsAt,
    lane: (name) => page.locator(`[data-lane="${name}"]`),
    times: async (locator, name) => (await numbers(locator, name)).map(secondsAt),
    bars: async (locator) => {
      const widths = await numbers(locator, 'width');
      return (await numbers(locator, 'x')).map((x, index) => [secondsAt(x), secondsAt(x + widths[index])]);
    },
  };
}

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
  await shows(lane('hero Health').locator('.quiet, .last'), '1234567.5', '1234568', '1234567.5');
  const [label, chart] = [
    await page.locator('.last').boundingBox(),
    await page.locator('.timeline').boundingBox(),
  ];
  assert.ok(label.x + label.width <= chart.x + chart.width);
});

test('a run that ends in an error is not green, and shows its line', async (t) => {
  const { page } = await startWith(t, 'spawn hero', 'expect hero Health 100', 'apply Ask to hero', 'wait 9s');
  await shows(page.locator('#scenarios .pill.error'), 'Stopped by an error, after 1 passed, 0 failed');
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
    page.locator('#scenarios li').locator('code, pre'),
    'b.sim:4',
    'expect hero Health 1 # <u>',
    explanation.trimEnd(),
  );
});

test('a long log says how long it is, and saving keeps the place in it', async (t) => {
  const lines = ['spawn hero', ...Array(1100).fill('apply Hit to hero')];
  const { page, write } = await startWith(t, ...lines);
  const section = page.locator('#scenarios');
  const rows = () => page.locator('.log tr').count();
  await page.getByText('The log (2,201 rows)').click();
  await page.getByText('2,000 of 2,201 shown').click();
  assert.equal(await rows(), 2201);
  await page.getByLabel('Scenario', { exact: true }).focus();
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
  write('b.sim', script('spawn back'));
  await shows(page.locator('.entity'), 'back');
  await shows(page.locator('.stale').or(alert));
  assert.equal(await page.getByLabel('Scenario', { exact: true }).inputValue(), 'b.sim');
});

/** Its `expect` lines only take readings, each at a moment when nothing else happens. */
function randomScenario(pick) {
  const lines = [];
  const readings = new Map();
  const saves = new Map();
  let living = [];
  let elapsed = 0;
  const wait = (time) => {
    lines.push(`wait ${time}us`);
    elapsed += time;
  };
  for (let round = 0; round < 30; round++) {
    const entity = pick(['hero', 'orc']);
    const action = living.includes(entity)
      ? pick('add add remove apply apply apply dispel wait wait save load'.split(' '))
      : 'spawn';
    const [effect, save] = [pick(['Burn', 'Bleed', 'Aura', 'Hit']), pick(['one', 'two'])];
    if (action === 'spawn') {
      living = [...living, entity];
      lines.push(`spawn ${entity} Health=${pick([50, 100])}`, `apply Hit to ${entity}`);
    } else if (action === 'wait') {
      wait(pick([5e5, 1e6, 4e6]));
    } else if (action === 'load' && saves.has(save)) {
      living = saves.get(save);
      lines.push(`load ${save}`);
    } else if (action === 'save' || action === 'load') {
      saves.set(save, living);
      lines.push(`save ${save}`);
    } else {
      lines.push(
        { apply: `apply ${effect} to ${entity}`, dispel: `dispel ${effect} from ${entity}` }[action] ??
          `${action} ${entity} ${pick(TAGS)}`,
      );
    }
    if (pick([true, false])) {
      wait(1);
      const subjects = [
        'Health',
        ...TAGS.map((tag) => `count ${tag}`),
        'stacks Burn',
        'stacks Bleed',
        'stacks Aura',
      ];
      living.forEach((own) =>
        subjects.forEach((subject) => readings.set(lines.push(`expect ${own} ${subject} 0`) + 1, elapsed)),
      );
      wait(1);
    }
  }
  return { text: script(...lines), readings, elapsed };
}

/** What a lane shows at a moment. */
function readingOf({ kind, spans, lines }, at) {
  const values = lines
    .filter(({ points, to }) => points[0].at <= at && at < to)
    .map(({ points }) => points.findLast((point) => point.at <= at).value);
  const running = spans.filter(({ from, to }) => from <= at && at < to);
  assert.equal(new Set(running.map(({ row }) => row)).size, running.length, 'bars overlap');
  return kind === 'attribute' ? Number(String(values)) : running.reduce((sum, { count }) => sum + count, 0);
}

test('the lanes of random scenarios hold what sim finds at every moment', async (t) => {
  const scenarios = Array.from({ length: 150 }, (_, seed) => randomScenario(pickerFor(seed * 7919)));
  const { ask, run, folder } = await serve(t, {
    ...FILES,
    ...Object.fromEntries(scenarios.map(({ text }, seed) => [`${seed}.sim`, text])),
  });
  let compared = 0;
  for (const [seed, { text, readings, elapsed }] of scenarios.entries()) {
    const { entities, end } = lanesOf(await ask('scenario', { file: `${seed}.sim` }));
    assert.equal(end, elapsed, text);
    const { timeline } = JSON.parse(run('sim', `${folder}/${seed}.sim`, '--format', 'json').stdout);
    for (const { line, entity, subject, value } of timeline.filter((entry) => readings.has(entry.line))) {
      const lane = entities.get(entity).find(({ name }) => name === subject);
      if (lane) {
        assert.equal(readingOf(lane, readings.get(line)), value, `line ${line} of\n${text}`);
        compared++;
      }
    }
  }
  assert.ok(compared > 10000, String(compared));
});
