// The dialogs: what they show, and what they do when the project changes under them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HEADER, LIST, MAIN, eventually, redirectLine, says, shows, tagLine, useLine } from './manager.js';
import { CODE, GAME, gate, start } from './page.js';

const MORE = 'Config/Tags/More.ini';
const commented = (comment) => GAME[MAIN].replace('On fire', comment);

test('a comment that changes before anything is typed is the one that is edited', async (t) => {
  const { page, select, button, dialog, write, read, previews, apply } = await start(t);
  await select('Status.Burning');
  await button('Edit comment').click();
  await says(dialog, 'This changes nothing');
  write(MAIN, commented('Theirs'));
  await eventually(() => dialog.getByRole('textbox').inputValue(), 'Theirs');
  await page.keyboard.type(' and mine');
  await previews('added', 'Theirs and mine');
  await apply();
  assert.equal(read(MAIN), commented('Theirs and mine'));
});

test('typing over a comment that has changed applies nothing until the user has chosen', async (t) => {
  const { page, select, button, dialog, write, read, deafen } = await start(t);
  await select('Status.Burning');
  await button('Edit comment').click();
  await says(dialog, 'This changes nothing');
  const hear = await deafen();
  write(MAIN, commented('Theirs'));
  await page.keyboard.type(' today\n');
  await says(dialog.locator('li'), 'changed meanwhile, to "Theirs"');
  hear();
  await says(dialog, 'Choose which comment');
  assert.ok(await button('Apply').isDisabled());
  assert.equal(await dialog.getByRole('textbox').inputValue(), 'On fire today');
  await button('Use theirs').click();
  await says(dialog, 'This changes nothing');
  assert.equal(await dialog.getByRole('textbox').inputValue(), 'Theirs');
  assert.equal(read(MAIN), commented('Theirs'));
});

/** Each opens a dialog, names a change on the disk, and waits for the plan that follows from it. */
const SURPRISES = {
  'Remove, when the tag comes into use': {
    begin: async ({ button, previews }) => {
      await button('Remove').click();
      await previews('removed', 'Status.Dead');
    },
    change: ['Source/new.cpp', useLine('Status.Dead')],
    sees: ({ dialog }) => says(dialog.locator('li'), 'Source/new.cpp:1'),
  },
  'Rename, when a tag file appears': {
    begin: async ({ button, dialog, previews }) => {
      await button('Rename').click();
      await dialog.getByLabel('New name').fill('Status.Slain');
      await previews('added', 'Status.Slain');
    },
    change: [MORE, `${LIST}GameplayTagList=(Tag="Status.Dead.Twice")\n`],
    sees: ({ previews }) => previews('added', 'Status.Slain.Twice'),
  },
  'Add, when a tag file appears': {
    begin: async ({ button, dialog, previews }) => {
      await button('Add tag').click();
      await dialog.getByLabel('Name').fill('Zone');
      await previews('added', 'Zone');
    },
    change: [MORE, `${LIST}GameplayTagList=(Tag="Zone")\n`],
    sees: ({ dialog }) => says(dialog.locator('li'), '"Zone" is declared already'),
  },
};

for (const [name, { begin, change, sees }] of Object.entries(SURPRISES)) {
  test(`${name}, plans again by itself, and refuses the plan from before`, async (t) => {
    const parts = await start(t);
    const { select, button, dialog, write, remove, read, deafen } = parts;
    await select('Status.Dead');
    await begin(parts);
    const first = await dialog.locator('.preview').textContent();
    write(...change);
    await sees(parts);
    await says(dialog.getByRole('alert'), 'this is a new plan');
    remove(change[0]);
    await shows(dialog.locator('.preview'), first);

    await deafen();
    write(...change);
    await button('Apply').click();
    await says(dialog.getByRole('alert'), 'Not applied');
    await sees(parts);
    assert.deepEqual([read(MAIN), read(change[0])], [GAME[MAIN], change[1]]);
  });
}

test('Add offers a tag file that appears, and makes a new one', async (t) => {
  const { page, button, dialog, write, read, apply, heading, run } = await start(t);
  await button('New tag file').click();
  await dialog.getByLabel('Name').fill('Quest.Main');
  await says(dialog, 'Type a name for the new file');
  write(MORE, `${LIST}GameplayTagList=(Tag="Zone")\n`);
  await shows(dialog.locator('option'), 'Beside its nearest relatives', MAIN, MORE, 'A new file…');
  await dialog.getByLabel('New file').fill('Source/Quests');
  await says(dialog.locator('li'), 'nor a new .ini file in a Config/Tags');
  await dialog.getByLabel('New file').fill('Config/Tags/Quests');
  await shows(dialog.locator('.files li'), 'Config/Tags/Quests.ini');
  await apply();
  await shows(heading, 'Quest.Main');
  await says(page.locator('#tags dd'), 'Config/Tags/Quests.ini:2');
  assert.equal(read(MAIN), GAME[MAIN]);
  assert.match(run('list').stdout, /Main/);
});

test('a long diff has its files and warnings in sight above it, and all of it can be read', async (t) => {
  const names = Array.from({ length: 1500 }, (_, index) => `Big.T${1000 + index}`);
  const { select, button, dialog, previews } = await start(t, {
    [MAIN]: HEADER + names.map((name) => tagLine(name)).join(''),
    [CODE]: useLine('Big.T1000'),
    'menu.ts': "has('Big.T1001');\n",
  });
  const isInSight = async (locator) => {
    const [box, frame] = [await locator.boundingBox(), await dialog.locator('.preview').boundingBox()];
    return box.y >= frame.y - 1 && box.y + box.height <= frame.y + frame.height + 1;
  };
  await select('Big');
  await button('Rename').click();
  await dialog.getByLabel('New name').fill('Huge');
  await previews('added', 'RequestGameplayTag("Huge.T1000")');
  await shows(dialog.locator('.files li'), MAIN, CODE);
  await shows(dialog.locator('.list .source'), "has('Big.T1001');");
  assert.ok(await isInSight(dialog.locator('.files')));
  assert.ok(await isInSight(dialog.locator('.list > li')));
  await button(CODE).click();
  assert.ok(await isInSight(dialog.locator('.diff').last()));
  const more = dialog.getByRole('button', { name: 'Show more' });
  await says(more, '200 of 4,50');
  while (await more.count()) {
    await more.click();
  }
  await shows(dialog.locator('summary'), `${MAIN} +3,001 −1,500`, `${CODE} +1 −1`);
  assert.equal(await dialog.locator('.added').count(), 3002);
});

test('renaming to the same name mends a spelling, as the command does', async (t) => {
  const files = {
    [MAIN]: HEADER + tagLine('Status.Wet') + tagLine('status.Dry'),
    [CODE]: useLine('STATUS.wet'),
  };
  const { view, button, dialog, previews, apply, read, run } = await start(t, files);
  await view('findings');
  await button('Spell them alike').click();
  assert.equal(await dialog.getByLabel('New name').inputValue(), 'Status');
  await previews('added', '"Status.Dry"');
  await apply();
  assert.deepEqual(
    [read(MAIN), read(CODE)],
    [HEADER + tagLine('Status.Wet') + tagLine('Status.Dry'), useLine('Status.Wet')],
  );
  assert.equal(run('check', '--strict').status, 0);
});

test('Enter just after typing applies, in a comment too, where Shift+Enter adds a line', async (t) => {
  const { page, select, button, dialog, read } = await start(t);
  const planned = gate();
  await page.route('**/api/plan', (route) => planned.promise.then(() => route.continue()));
  await select('Status.Burning');
  await button('Edit comment').click();
  await dialog.waitFor();
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('Hot\n');
  planned.open();
  await dialog.waitFor({ state: 'detached' });
  assert.equal(read(MAIN), commented('On fire\\nHot'));
});

test('Enter does not apply a plan with warnings that were never in sight', async (t) => {
  const files = { ...GAME, 'menu.ts': "has('Status.Dead');\n" };
  const { page, select, button, dialog, read } = await start(t, files);
  const planned = gate();
  await page.route('**/api/plan', (route) => planned.promise.then(() => route.continue()));
  await select('Status.Dead');
  await button('Rename').click();
  await dialog.waitFor();
  await page.keyboard.type('Slain\n');
  planned.open();
  await says(dialog.getByRole('alert'), 'press Enter again');
  assert.equal(read(MAIN), GAME[MAIN]);
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  assert.ok(read(MAIN).includes(tagLine('Status.Slain')));
});

test("messages name the dialog's own check boxes, and no flag", async (t) => {
  const { page, select, button, dialog } = await start(t, {
    [MAIN]: HEADER + tagLine('A.B') + tagLine('C') + tagLine('D.E') + redirectLine('Old', 'C'),
    'menu.ts': "has('D.E');\n",
  });
  for (const [tag, action, label] of [
    ['A.B', 'Rename', 'Merge'],
    ['A', 'Remove', 'Include the tags below'],
    ['C', 'Remove', 'Remove anyway'],
    ['D.E', 'Remove', 'Remove anyway'],
  ]) {
    await select(tag);
    await button(action).click();
    if (action === 'Rename') {
      await dialog.getByLabel('New name').fill('C');
    }
    await says(dialog.locator('li'), `"${label}"`);
    assert.doesNotMatch(await page.locator('body').innerText(), /--[a-z]/);
    await dialog.getByLabel(label).check();
    await says(dialog, 'This changes 1 file');
    await button('Cancel').click();
  }
});

test('an undeclared tag can be added from its finding, which also leads to the suggestion', async (t) => {
  const { page, view, button, dialog, heading, apply, read } = await start(t);
  await view('findings');
  await button('Show Status.Dead').click();
  await shows(heading, 'Status.Dead');
  await page.goBack();
  await button('Add it').click();
  assert.equal(await dialog.getByLabel('Name').inputValue(), 'Status.Deed');
  await apply();
  assert.ok(read(MAIN).includes(tagLine('Status.Deed')));
  await shows(page.locator('#findings h2:visible'), '1 finding');
});

test('either of two declarations can be removed alone, though the tag is in use', async (t) => {
  for (const [position, kept] of [
    [0, 'First'],
    [1, 'Second'],
  ]) {
    const { page, view, button, dialog, apply, read } = await start(t, {
      [MAIN]: HEADER + tagLine('Wet', 'First') + tagLine('Wet', 'Second'),
      [CODE]: useLine('Wet'),
    });
    await view('findings');
    await button('Remove this one').nth(position).click();
    await says(dialog.locator('li'), 'no other declaration has this comment');
    await apply();
    assert.equal(read(MAIN), HEADER + tagLine('Wet', kept));
    await shows(page.locator('#findings h2'), 'No findings');
  }
});
