// Editing a query in the playground.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, says, shows } from './manager.js';
import { start } from './page.js';

/** Opens the playground on a query. */
async function startWith(t, text) {
  const parts = await start(t);
  await parts.view('query');
  await parts.query.fill(text);
  return {
    ...parts,
    reads: (expected) => eventually(() => parts.query.inputValue(), expected),
    lists: (...tags) => shows(parts.page.locator('.node code'), ...tags),
  };
}

test('a group goes with its last tag, so the query never turns into a constant', async (t) => {
  const { page, button, reads, lists, query } = await startWith(t, '');
  for (const [text, tag, left] of [
    ['Status.Wet || Status.Dead && !Item', 'Item', 'Status.Wet || Status.Dead'],
    ['Item || !Status.Dead', 'Status.Dead', 'Item'],
    ['ALL( ANY( Item ), ANY( NONE( Status ) ) )', 'Status', 'Item'],
    ['ALL( ANY( Item.Sword ), NONE( Status ) )', 'Item.Sword', '!Status'],
    ['!Status.Wet', 'Status.Wet', ''],
  ]) {
    await query.fill(text);
    await lists(...text.match(/(Status|Item)[.\w]*/g));
    await button(`Take out ${tag}`).click();
    await reads(left);
    assert.equal(await page.getByText('empty, so always').count(), 0);
  }
  await shows(page.locator('.verdict'), 'no query yet');
  await query.fill('Item || ALL()');
  await says(page.locator('.node'), 'empty, so always true');
});

test('a pasted user description lasts through edits and a reload, and can be changed', async (t) => {
  const { page, button, query, run, reads, lists } = await startWith(t, '');
  const unreal = (text, description) =>
    run('query', text, '--to', 'unreal')
      .stdout.trimEnd()
      .replace('UserDescription=""', `UserDescription="${description}"`);
  const copies = (text) => shows(page.locator('.forms code').last(), text);
  await query.fill(unreal('Item && Status', 'Can <b>hit</b>'));
  await lists('Item', 'Status');
  await button('Take out Item').click();
  await reads('Status');
  await says(page.locator('.forms code'), 'UserDescription="Can <b>hit</b>"');
  await query.fill('!Item');
  await copies(unreal('!Item', 'Can <b>hit</b>'));
  await page.reload();
  await copies(unreal('!Item', 'Can <b>hit</b>'));
  await page.getByLabel('User description').fill('Unarmed');
  await copies(unreal('!Item', 'Unarmed'));
  await query.fill(unreal('Status', ''));
  await copies(unreal('Status', ''));
});

test('a double click takes out one tag, and every change can be undone', async (t) => {
  const text = 'Item && Status.Dead && Status.Wet';
  const { page, button, reads, lists, row } = await startWith(t, text);
  await lists('Item', 'Status.Dead', 'Status.Wet');
  await button('Take out Item').hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await lists('Status.Dead', 'Status.Wet');
  }
  await row('Item').click();
  await shows(page.locator('.chip'), 'Item×');
  await reads('Status.Dead && Status.Wet');
  await page.keyboard.press('Control+z');
  await shows(page.locator('.chip'));
  await button('Undo').click();
  await reads(text);
  await lists('Item', 'Status.Dead', 'Status.Wet');
  await button('Redo').click();
  await lists('Status.Dead', 'Status.Wet');
});

test('the chooser is cancelled by its button, by Escape and by a click outside', async (t) => {
  const { page, button, dialog, lists, query } = await startWith(t, 'Item');
  await lists('Item');
  for (const cancel of [
    () => button('Cancel').click(),
    () => page.keyboard.press('Escape'),
    () => page.mouse.click(5, 5),
  ]) {
    await button('+ Group').click();
    await dialog.getByLabel('Search tags').fill('Wet');
    await says(dialog.getByRole('treeitem', { selected: true }), 'Wet');
    await cancel();
    await dialog.waitFor({ state: 'detached' });
  }
  await button('Undo').click();
  await eventually(() => query.inputValue(), '');
});

test("an error's column is marked", async (t) => {
  const { page, query } = await startWith(t, '');
  const parts = () =>
    page
      .locator('#query .source')
      .evaluateAll((all) => all.flatMap((own) => [...own.childNodes].map((node) => node.textContent)));
  for (const [text, ...expected] of [
    ['Item && ) Status', 'Item && ', ')', ' Status'],
    ['Item &&', 'Item &&', ' '],
    ['Item &&\n  Stats', '  ', 'S', 'tats'],
  ]) {
    await query.fill(text);
    await eventually(parts, expected);
  }
});
