// The page, driven as a designer would drive it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HEADER, MAIN, SOURCE, eventually, says, shows, tagLine } from './manager.js';
import { CODE, GAME, start } from './page.js';

test('a search marks what it found, Enter goes to it, and clearing keeps it in sight', async (t) => {
  const { page, search, heading, listsRows } = await start(t);
  await listsRows('Item', 'Status');
  await search.fill('urn');
  await listsRows('Status', 'Status.Burning');
  await shows(page.locator('.row mark'), 'urn');
  await search.press('Enter');
  await page.locator('.tree:focus').waitFor();
  await shows(heading, 'Status.Burning');
  await search.fill('nothing');
  await listsRows();
  await search.fill('');
  await listsRows('Item', 'Status', 'Status.Burning', 'Status.Dead', 'Status.Wet');
  await says(page.getByRole('treeitem', { selected: true }), 'Burning');
});

test('a filter takes names and types, and says what is wrong with it', async (t) => {
  const { page, listsRows } = await start(t);
  const filter = page.getByLabel('Filter');
  await filter.fill('Status.Dead,Item.Sword');
  await listsRows('Item', 'Item.Sword', 'Status', 'Status.Dead');
  await filter.fill('TypedTag{Loot}');
  await listsRows('Item', 'Item.Sword');
  await filter.fill('Stats');
  await says(page.locator('.tree-tools'), 'Stats');
});

test('a tag shows its comment, source, owner, uses and findings', async (t) => {
  const { page, select } = await start(t);
  await select('Status.Burning');
  await shows(page.locator('#tags dd'), 'On fire', `${MAIN}:3`, 'Combat team ');
  await shows(page.locator('#tags li code'), `${CODE}:1`);
  await select('Status.Wet');
  await shows(page.locator('#tags h3'), 'Findings (1)', 'Uses (1)');
  await says(page.locator('#tags li'), `${MAIN}:6`);
});

test('the findings are those of check, errors first, and lead to their tags', async (t) => {
  const { page, view, run, heading } = await start(t);
  const { findings } = JSON.parse(run('check', '--format', 'json').stdout);
  await view('findings');
  await shows(
    page.locator('#findings li .grow'),
    ...findings.sort((a, b) => a.severity.localeCompare(b.severity)).map(({ message }) => message),
  );
  await says(page.locator('#findings li:first-child mark'), 'Status.Deed');
  await page.getByLabel('Include unused tags').check();
  await page.locator('#findings li', { hasText: '"Status.Dead" is not used' }).getByText('Show tag').click();
  await shows(heading, 'Status.Dead');
});

test('each edit shows its diff, and writes nothing until it is applied', async (t) => {
  const { page, button, dialog, previews, apply, read, heading, select } = await start(t);
  const sword = tagLine('Item.Sword');
  const carryOut = async (kind, line, expected) => {
    const earlier = [read(MAIN), read(CODE)];
    await previews(kind, line);
    assert.deepEqual([read(MAIN), read(CODE)], earlier);
    await apply();
    assert.equal(read(MAIN), expected);
  };
  await button('Add tag').click();
  await dialog.getByLabel('Name').fill('Item.Cancelled');
  await previews('added', 'Item.Cancelled');
  await button('Cancel').click();
  await dialog.waitFor({ state: 'detached' });

  await button('Add tag').click();
  await dialog.getByLabel('Name').fill('Item.Axe');
  await dialog.getByLabel('Comment').fill('Chops');
  await carryOut('added', 'Chops', GAME[MAIN].replace(sword, tagLine('Item.Axe', 'Chops') + sword));
  await shows(heading, 'Item.Axe');

  await button('Edit comment').click();
  await dialog.getByRole('textbox').fill('Hews');
  await carryOut('added', 'Hews', GAME[MAIN].replace(sword, tagLine('Item.Axe', 'Hews') + sword));
  await says(page.locator('#tags dd'), 'Hews');

  await button('Remove').click();
  await carryOut('removed', 'Item.Axe', GAME[MAIN]);
  await shows(heading, 'Item');

  await select('Status.Burning');
  await button('Rename').click();
  await says(dialog, 'This changes nothing');
  await dialog.getByLabel('New name').fill('Status.Alight');
  await previews('added', 'NewTagName="Status.Alight"');
  assert.equal(read(MAIN), GAME[MAIN]);
  await apply();
  assert.ok(read(MAIN).includes(tagLine('Status.Alight', 'On fire')));
  assert.match(read(MAIN), /OldTagName="Status.Burning",NewTagName="Status.Alight"/);
  await shows(heading, 'Status.Alight');
});

test('removing a tag in use is refused, with the places that use it', async (t) => {
  const { page, select, button, dialog, read, previews } = await start(t);
  await select('Status.Burning');
  await button('Remove').click();
  await says(dialog.getByRole('alert'), 'refused');
  await says(dialog.locator('li'), `${CODE}:1`);
  assert.ok(await button('Apply').isDisabled());
  await page.keyboard.press('Control+Enter');
  await dialog.getByLabel('even if it is in use').check();
  await previews('removed', 'Status.Burning');
  assert.equal(read(MAIN), GAME[MAIN]);
});

test('an edit against a file that has changed is refused, and what was typed is kept', async (t) => {
  const { select, button, dialog, previews, apply, read, write, deafen } = await start(t);
  await select('Status.Dead');
  await button('Edit comment').click();
  await dialog.getByRole('textbox').fill('Mine');
  await previews('added', 'Mine');
  await deafen();
  const theirs = GAME[MAIN].replace(tagLine('Status.Dead'), tagLine('Status.Dead', 'Theirs'));
  write(MAIN, theirs);
  await button('Apply').click();
  await says(dialog.getByRole('alert'), 'Not applied: the project has changed');
  await shows(dialog.locator('blockquote'), 'Theirs');
  assert.equal(read(MAIN), theirs);
  assert.equal(await dialog.getByRole('textbox').inputValue(), 'Mine');
  await dialog.locator('textarea:focus').waitFor();
  await button('Keep mine').click();
  await previews('removed', 'Theirs');
  await apply();
  assert.equal(read(MAIN), theirs.replace('Theirs', 'Mine'));
});

test('a tag is added, renamed and removed by keyboard alone', async (t) => {
  const { page, dialog, previews, heading, read, listsRows } = await start(t);
  const { keyboard } = page;
  const edit = async (key, typed, kind, line, selected) => {
    await page.locator('.tree:focus').waitFor();
    await keyboard.press(key);
    await dialog.waitFor();
    await keyboard.type(typed);
    await previews(kind, line);
    await keyboard.press('Enter');
    await dialog.waitFor({ state: 'detached' });
    await shows(heading, selected);
  };
  await keyboard.type('/item');
  await keyboard.press('Enter');
  await edit('a', 'Axe', 'added', '"Item.Axe"', 'Item.Axe');
  assert.ok(read(MAIN).includes(tagLine('Item.Axe')));
  await edit('F2', 'Bow', 'added', '"Item.Bow"', 'Item.Bow');
  assert.ok(read(MAIN).includes(tagLine('Item.Bow')));
  await edit('Delete', ' ', 'removed', '"Item.Bow"', 'Item'); // Space ticks the box, as a redirect uses it
  assert.equal(read(MAIN).replace(/.*OldTagName="Item.Axe",NewTagName="".*\n/, ''), GAME[MAIN]);
  await page.locator('.tree:focus').waitFor();
  for (const key of ['/', 'Backspace', 'Enter']) {
    await keyboard.press(key);
  }
  await page.locator('.tree:focus').waitFor();
  await keyboard.press('ArrowLeft');
  await listsRows('Item', 'Status');
  await keyboard.press('ArrowRight');
  await listsRows('Item', 'Item.Sword', 'Status');
  for (const [key, tag] of [
    ['ArrowRight', 'Item.Sword'],
    ['ArrowLeft', 'Item'],
    ['End', 'Status'],
    ['Home', 'Item'],
  ]) {
    await keyboard.press(key);
    await shows(heading, tag);
  }
});

test('markup in a name or a comment stays text in every view', async (t) => {
  const name = '<u>Odd</u>';
  const comment = '<img src=x onerror=alert(1)><u>&amp;</u>';
  const { page, select, button, dialog, previews, apply, view, row, read } = await start(t, {
    [MAIN]: HEADER + tagLine(name, comment) + tagLine(name, comment),
    'odd.sim': `spawn hero\nadd hero ${name}\nwait 1s\n`,
  });
  const isText = async (selector, text) => {
    await says(page.locator(selector), text);
    assert.equal(await page.locator('u, img[src=x]').count(), 0);
  };
  await select(name);
  await isText('.row', name + comment);
  await isText('#tags dd', comment);
  await view('findings');
  await isText('#findings pre', comment);
  await view('query');
  await row(name).click();
  await page.getByLabel('Query', { exact: true }).fill(name);
  await isText('.chip', name);
  await isText('.node.true', name);
  await view('scenarios');
  await isText('.timeline', name);
  await view('tags');
  await button('Edit comment').click();
  await dialog.getByRole('textbox').fill(`</textarea>${comment}`);
  await previews('added', `</textarea>${comment}`);
  await isText('dialog h2', name);
  await apply();
  assert.ok(read(MAIN).includes(tagLine(name, `</textarea>${comment}`)));
  await isText('#tags dd', `</textarea>${comment}`);
});

test('a written query lights up its nodes, and is copied in each form', async (t) => {
  const { page, view, button, row, run } = await start(t, GAME, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const query = page.getByLabel('Query', { exact: true });
  const text = 'Status && !Status.Dead';
  await view('query');
  await button('Expand all').click();
  await row('Status.Wet').click();
  await query.fill(text);
  await shows(page.locator('.node.true code'), 'Status');
  await shows(page.locator('.node.false code'), 'Status.Dead');
  await shows(page.locator('.verdict'), 'match');
  await row('Status.Dead').click();
  await shows(page.locator('.node.true code'), 'Status', 'Status.Dead');
  await shows(page.locator('.verdict'), 'no match');
  await button('Drop Status.Dead').click();
  await shows(page.locator('.verdict'), 'match');
  for (const form of ['Text', 'Description', 'Unreal']) {
    await button(`Copy as ${form}`).click();
    await eventually(
      () => page.evaluate(() => navigator.clipboard.readText()),
      run('query', text, '--to', form.toLowerCase()).stdout.trimEnd(),
    );
  }
  await query.fill('Status && (');
  await says(page.locator('#query').getByRole('alert'), 'expected');
  assert.equal(await query.inputValue(), 'Status && (');
});

test('a query is built with the buttons', async (t) => {
  const { page, view, button, dialog } = await start(t);
  const reads = (text) => eventually(() => page.getByLabel('Query', { exact: true }).inputValue(), text);
  const addTag = async (tag, label = '+ Tag') => {
    await button(label).last().click();
    await dialog.getByLabel('Search tags').fill(tag);
    await page.keyboard.press('Enter');
    await says(page.locator('.node code'), tag);
  };
  await view('query');
  await addTag('Status.Wet');
  await addTag('Item.Sword');
  await reads('Status.Wet && Item.Sword');
  await page.getByLabel('Logic').selectOption('any');
  await reads('Status.Wet || Item.Sword');
  await button('Take out Item.Sword').click();
  await shows(page.locator('.node code'), 'Status.Wet');
  await addTag('Status.Dead', '+ Group');
  await reads('Status.Wet || Status.Dead');
  await shows(page.locator('.verdict'), 'no match');
  await page.getByLabel('Logic').last().selectOption('none');
  await reads('Status.Wet || !Status.Dead');
  await shows(page.locator('.verdict'), 'match');
});

test('a scenario is drawn as effects, tags and curves, and again when it changes', async (t) => {
  const { page, view, read, write } = await start(t, `${SOURCE}/examples/arena`);
  const lane = (name) => page.locator(`[data-lane="knight ${name}"]`);
  await view('scenarios');
  await shows(page.locator('#scenarios .verdict'), '9 passed, 0 failed');
  assert.equal(await lane('Poison').locator('.tick').count(), 3);
  assert.equal(await lane('Poison').locator('.refused').count(), 1);
  assert.equal(await lane('BannerAura').locator('rect.off').count(), 1);
  assert.equal(await lane('Status.Buff.Hasted').locator('rect').count(), 2);
  assert.equal(await lane('Health').locator('.last').textContent(), '93');
  write('Data/duel.sim', `${read('Data/duel.sim')}expect knight Health 1\n`);
  await shows(page.locator('#scenarios .verdict'), '9 passed, 1 failed');
});

test('the page follows the disk', async (t) => {
  const { page, write, run, listsRows, select, heading, search, row, view } = await start(t);
  write('Config/Tags/More.ini', '[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag="Zone")\n');
  await listsRows('Item', 'Status', 'Zone');
  await select('Status.Dead');
  await search.fill('');
  assert.equal(run('rename', 'Status.Dead', 'Status.Slain').status, 0);
  await shows(heading, 'Status.Slain');
  await says(page.getByRole('treeitem', { selected: true }), 'Slain');
  assert.equal(run('remove', 'Status.Slain', '--force').status, 0);
  await says(page.locator('#tags').getByRole('alert'), 'Status.Slain');
  await row('Status.Slain').waitFor({ state: 'detached' });
  write(MAIN, `${GAME[MAIN]}+GameplayTagList=(Tag="Torn\n`);
  await row('Status.Dead').waitFor();
  await view('findings');
  await says(page.locator('#findings li', { hasText: 'Torn' }), `${MAIN}:7`);
});

test('it says so when the project cannot be loaded, and when the server has gone', async (t) => {
  const { page, write, listsRows, server, exit } = await start(t);
  const problem = page.locator('#problem');
  write('.gametags-edit', 'torn');
  write(MAIN, HEADER + tagLine('Only'));
  await says(problem, 'cannot be loaded');
  await listsRows('Item', 'Status');
  server.kill('SIGINT');
  await says(problem, 'does not answer');
  await exit;
});

test("the theme is the system's until one is chosen, and the choice is kept", async (t) => {
  const { page, button } = await start(t, GAME, { colorScheme: 'dark' });
  const isDark = () =>
    page.evaluate(() => {
      const { color, backgroundColor } = getComputedStyle(document.body);
      return Number(/\d+/.exec(backgroundColor)) < Number(/\d+/.exec(color));
    });
  assert.equal(await isDark(), true);
  await button('Light theme').click();
  assert.equal(await isDark(), false);
  await page.reload();
  await button('Dark theme').waitFor();
  assert.equal(await isDark(), false);
});

test('of 60,000 tags only a screenful is drawn, and any can be reached', async (t) => {
  const names = Array.from(
    { length: 60000 },
    (_, index) => `G${100 + Math.floor(index / 200)}.T${100000 + index}`,
  );
  const { page, button, row, heading, search, listsRows } = await start(t, {
    [MAIN]: HEADER + names.map((name) => tagLine(name)).join(''),
  });
  const tree = page.getByRole('tree');
  await button('Expand all').click();
  await row(names[0]).waitFor();
  await tree.press('End');
  await shows(heading, names.at(-1));
  await tree.press('Home');
  await shows(heading, 'G100');
  await tree.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await row(names.at(-1)).waitFor();
  assert.ok((await page.getByRole('treeitem').count()) < 60);
  await search.fill('T131415');
  await listsRows('G257', 'G257.T131415');
});
