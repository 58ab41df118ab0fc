// The tree and the Tags view, their keys, and the page's address.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HEADER, MAIN, eventually, redirectLine, says, shows, tagLine, useLine } from './manager.js';
import { CODE, GAME, start } from './page.js';

test('a search finds comments and old names, and a name is still the best match', async (t) => {
  const { search, listsRows, heading, row } = await start(t, {
    [MAIN]:
      HEADER +
      tagLine('A.Burning', 'On FIRE') +
      tagLine('B.Fire') +
      tagLine('C.Wet') +
      redirectLine('Old.Soaked', 'C.Wet'),
  });
  await search.fill('fire');
  await listsRows('A', 'A.Burning', 'B', 'B.Fire');
  await shows(heading, 'B.Fire');
  await search.fill('burn fire');
  await listsRows('A', 'A.Burning');
  await search.fill('SOAK');
  await listsRows('C', 'C.Wet');
  await shows(heading, 'C.Wet');
  await says(row('C.Wet'), 'was Old.Soaked');
});

test('a closed row shows the worst finding below it', async (t) => {
  const { row } = await start(t, {
    [MAIN]: HEADER + tagLine('A.B.Bare') + tagLine('C.D', 'x') + tagLine('C.D', 'x') + tagLine('E.F', 'x'),
    'gametags.ini': '[tag A]\nrequire_comments = true\n',
  });
  const dots = (tag, ...labels) =>
    eventually(
      () =>
        row(tag)
          .locator('.dot')
          .evaluateAll((all) => all.map((dot) => dot.ariaLabel)),
      labels,
    );
  await dots('A', 'error below');
  await dots('C', 'warning below');
  await dots('E');
  await row('A').locator('.twisty').click();
  await dots('A.B', 'error below');
  await dots('A');
});

test('while a search or a filter hides the tag from before, no key acts on it', async (t) => {
  const { page, select, search, heading, dialog } = await start(t);
  for (const [box, text] of [
    [search, 'nothing'],
    [page.getByLabel('Filter'), 'Item'],
  ]) {
    await select('Status.Dead');
    await search.fill('');
    await box.fill(text);
    for (const key of ['F2', 'Escape', 'c', 'Delete', 'a']) {
      await page.keyboard.press(key);
    }
    await shows(dialog.locator('h2'), 'Add a tag');
    assert.equal(await dialog.getByLabel('Name').inputValue(), '');
    await shows(heading, '6 tags in Game');
    await page.keyboard.press('Escape');
    await box.fill('');
    await shows(heading, 'Status.Dead');
  }
});

test('both totals leave out an old name that only a tag below it implies', async (t) => {
  const { page, heading } = await start(t, {
    [MAIN]: HEADER + tagLine('New') + tagLine('Old.Child') + redirectLine('Old', 'New'),
  });
  await shows(page.locator('.tree-tools [aria-live]'), '2 tags');
  await shows(heading, '2 tags in Game');
});

test('at 640 px a long row is whole, and no view is wider than the window', async (t) => {
  const tag = 'Ability.Weapon.Ranged.Crossbow.ReloadWhileSprintingAndCrouching';
  const { page, select, row, view } = await start(
    t,
    {
      [MAIN]: HEADER + tagLine(tag, 'a remark '.repeat(20)),
      [CODE]: useLine(tag) + useLine(`${tag}s`),
      'a.sim': `spawn hero\nadd hero ${tag}\nwait 1s\n`,
    },
    { viewport: { width: 640, height: 760 } },
  );
  const overflows = (locator) =>
    locator.evaluateAll((all) => all.map((own) => own.scrollWidth > own.clientWidth));
  await select(tag);
  assert.deepEqual(await overflows(row(tag).or(row(tag).locator('.name'))), [false, false]);
  for (const [name, content] of [
    ['findings', '.source'],
    ['query', '.verdict'],
    ['scenarios', '.timeline'],
    ['tags', '.source'],
  ]) {
    await view(name);
    await page.locator(`#${name} ${content}`).first().waitFor();
    assert.deepEqual(await overflows(page.locator(`html, header, #${name}`)), [false, false, false], name);
  }
});

test('the keys work at once, and Escape leaves the search box for them', async (t) => {
  const { page, dialog, search, heading } = await start(t);
  await page.keyboard.press('2');
  await page.locator('#findings h2').waitFor();
  await page.keyboard.type('/dead');
  await page.keyboard.press('Escape');
  await page.keyboard.press('c');
  await shows(dialog.locator('h2'), 'Comment on Status.Dead');
  await shows(heading, 'Status.Dead');
  assert.equal(await search.inputValue(), 'dead');
  await page.keyboard.press('Escape');
  await page.keyboard.press('F2');
  await shows(dialog.locator('h2'), 'Rename Status.Dead');
});

test("a row's menu adds a child and copies the name, by mouse or by keyboard", async (t) => {
  const { page, row, dialog, button } = await start(t, GAME, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const copied = (text) => eventually(() => page.evaluate(() => navigator.clipboard.readText()), text);
  await row('Status').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Add child' }).click();
  assert.equal(await dialog.getByLabel('Name').inputValue(), 'Status.');
  await button('Cancel').click();
  await row('Item').getByLabel('Menu').click();
  await page.getByRole('menuitem', { name: 'Copy name' }).click();
  await copied('Item');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Shift+F10');
  await page.getByRole('menu', { name: 'Status' }).waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await copied('Status');
  await row('Item').click({ button: 'right' });
  await page.mouse.click(900, 600);
  await page.getByRole('menu').waitFor({ state: 'detached' });
});

test('a use shows its line as text, and a long list says that there is more', async (t) => {
  const line = 'Show("<u>é</u>", RequestGameplayTag("Wet"));';
  const { page, select } = await start(t, {
    [MAIN]: HEADER + tagLine('Wet'),
    [CODE]: `\t${line}\n`.repeat(130),
  });
  await select('Wet');
  await shows(page.locator('#tags .source'), ...Array(100).fill(line));
  await shows(page.locator('#tags mark').first(), 'Wet');
  await page.getByText('100 of 130 shown').click();
  await says(page.locator('#tags li'), `${CODE}:130`);
});

test('Back, Forward and a reload keep the view, the tag, the query and the scenario', async (t) => {
  const files = { ...GAME, 'a.sim': 'spawn ann\n', 'b & c.sim': 'spawn bob\n' };
  const { page, view, row, select, heading, query } = await start(t, files);
  const text = 'Status && !Item # + %';
  const looks = {
    item: () => shows(page.locator('#tags:visible h2'), 'Item'),
    dead: () => shows(page.locator('#tags:visible h2'), 'Status.Dead'),
    findings: () => says(page.locator('#findings:visible li'), 'is not used'),
    query: async () => {
      await shows(page.locator('#query:visible .chip'), 'Status.Dead×');
      assert.equal(await query.inputValue(), text);
    },
    ann: () => shows(page.locator('#scenarios:visible .entity'), 'ann'),
    bob: () => shows(page.locator('#scenarios:visible .entity'), 'bob'),
  };
  await row('Item').click();
  await select('Status.Wet');
  await select('Status.Dead');
  await view('findings');
  await page.getByLabel('Include unused tags').check();
  await view('query');
  await row('Status.Dead').click();
  await query.fill(text);
  await looks.query();
  const link = page.url();
  await view('scenarios');
  await looks.ann();
  await page.getByRole('button', { name: 'b & c.sim' }).click();
  for (const look of ['bob', 'ann', 'query', 'findings', 'dead']) {
    await looks[look]();
    await page.reload();
    await looks[look]();
    await page.goBack();
  }
  await looks.item();
  await page.goForward();
  await shows(heading, 'Status.Dead');
  await says(page.getByRole('treeitem', { selected: true }), 'Dead');
  await view('query');
  await looks.query();

  const other = await page.context().newPage();
  await other.goto(link);
  await shows(other.locator('#query:visible .chip'), 'Status.Dead×');
  await other.goto(link.replace(/#.*/, '#constructor?tag=Status.Gone'));
  await says(other.locator('#tags').getByRole('alert'), 'Status.Gone');
});
