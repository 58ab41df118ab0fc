// What the server says of a project, as its files change and however they were saved.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  HEADER,
  LIST,
  MAIN,
  eventually,
  pickerFor,
  redirectLine,
  serve,
  tagLine,
  useLine,
} from './manager.js';

const NAMES = ['A', 'A.B', 'A.C', 'D.E'];

/** For each file, its text with two names in it. */
const TEXTS = {
  [MAIN]: (one, other) => HEADER + tagLine(one) + redirectLine('D.E', other),
  'Config/Tags/More.ini': (one) => `${LIST}GameplayTagList=(Tag="${one}")\n`,
  'Source/a.cpp': (one, other) => useLine(one) + `UE_DEFINE_GAMEPLAY_TAG(V, "${other}");\n`,
  'Source/b.cpp': (one, other) => useLine(one) + useLine(other),
  'fx.json': (one) =>
    JSON.stringify({
      attributes: { H: {} },
      curves: ['curves.csv'],
      effects: {
        E: {
          modifiers: [{ attribute: 'H', op: 'add', magnitude: { curve: 'A' } }],
          components: { asset_tags: [one] },
        },
      },
    }),
  'curves.csv': (one, other) => `---,1,2\n${one},5,6\n${other},1,1\n`,
  'gametags.ini': (one) => `[project]\neffects = fx.json\nexternal = ${one}\n`,
};

test('after files change, come and go, the findings are those of a fresh check', async (t) => {
  const files = Object.fromEntries(Object.entries(TEXTS).map(([file, text]) => [file, text('A', 'A.B')]));
  const { ask, write, remove, run } = await serve(t, files);
  const pick = pickerFor(1);
  const summary = (findings) =>
    findings.map(({ file, line, message }) => `${file}:${line} ${message}`).sort();
  const seen = new Set();
  for (let round = 0; round < 80; round++) {
    for (let count = pick([1, 1, 2, 4]); count > 0; count--) {
      const file = pick(Object.keys(TEXTS));
      write(file, TEXTS[file](pick(NAMES), pick(NAMES)));
      if (file !== MAIN && pick([...Array(11).fill(false), true])) {
        remove(file);
      }
    }
    const expected = summary(JSON.parse(run('check', '--unused', '--format', 'json').stdout).findings);
    await ask('apply'); // even when refused, it looks at the disk at once
    assert.deepEqual(summary((await ask('findings', { unused: true })).items), expected);
    seen.add(String(expected));
  }
  assert.ok(seen.size > 40);
});

test('a change that comes while the project cannot be loaded is not missed', async (t) => {
  const { ask, write, remove } = await serve(t, { [MAIN]: HEADER + tagLine('A'), 'a.cpp': '' });
  const uses = async () => (await ask('tag', { tag: 'A' })).used.total;
  write('.gametags-edit', 'torn');
  write('a.cpp', useLine('A'));
  await eventually(async () => (await ask('project')).problem !== '', true);
  assert.equal(await uses(), 0);
  remove('.gametags-edit');
  await eventually(uses, 1);
  assert.equal((await ask('project')).problem, '');
});

test('a line of source is the same however its file was saved', async (t) => {
  const text = `// one\n\t  f("é", RequestGameplayTag("A")); // ü\n`;
  const { ask } = await serve(t, {
    [MAIN]: HEADER + tagLine('A'),
    'gametags.ini': '[project]\nencoding = Windows-1252\n',
    'named.cpp': Buffer.from(text, 'latin1'),
    'marked.cpp': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    'old-mac.cpp': `\uFEFF${text.replaceAll('\n', '\r')}`,
    'unended.cpp': `\uFEFF${text.trimEnd()}`,
    'wide.cpp': Buffer.from(`\uFEFF${text}`, 'utf16le'),
  });
  const { used } = await ask('tag', { tag: 'A' });
  assert.deepEqual(
    used.items.map(({ source }) => source),
    Array(5).fill(['f("é", RequestGameplayTag("', 'A', '")); // ü']),
  );
});

test('a long line is cut around the use, between characters', async (t) => {
  const filler = `/*${'語'.repeat(5000)}*/`;
  const { ask } = await serve(t, {
    [MAIN]: HEADER + tagLine('A'),
    'a.cpp': filler + useLine('A').trim() + filler,
  });
  const [before, marked, after] = (await ask('tag', { tag: 'A' })).used.items[0].source;
  assert.match(before, /^…語{50,70}\*\/RequestGameplayTag\("$/);
  assert.equal(marked, 'A');
  assert.match(after, /^"\);\/\*語{50,70}…$/);
});

test('a forced removal is refused if there is a use that was not shown, but not for any other change', async (t) => {
  const text = HEADER + tagLine('A') + tagLine('B');
  const { ask, write, read } = await serve(t, { [MAIN]: text, 'a.cpp': useLine('A') });
  const plan = () => ask('plan', { action: 'remove', tag: 'A', force: true });
  const stale = await plan();
  write('b.cpp', useLine('A'));
  assert.equal((await ask('apply', { id: stale.id })).status, 409);
  assert.equal(read(MAIN), text);
  const current = await plan();
  write('c.cpp', useLine('B'));
  assert.equal((await ask('apply', { id: current.id })).status, 200);
  assert.equal(read(MAIN), HEADER + tagLine('B'));
});
