// What the tests of the page share: a browser, a small project, and names for the page's parts.
import { after, before } from 'node:test';
import { HEADER, MAIN, eventually, open, says, shows, startBrowser, tagLine } from './manager.js';

export const CODE = 'Source/hero.cpp';
export const GAME = {
  [MAIN]:
    HEADER +
    tagLine('Item.Sword') +
    tagLine('Status.Burning', 'On fire') +
    tagLine('Status.Dead') +
    tagLine('Status.Wet') +
    tagLine('Status.Wet'),
  [CODE]:
    'RequestGameplayTag("Status.Burning");\nRequestGameplayTag("Status.Deed");\nRequestGameplayTag("Status.Wet");\n',
  'gametags.ini': '[tag Status]\nowner = Combat team\n[type Loot]\nroots = Item\n',
};

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

/** A promise, and what fulfils it. */
export function gate() {
  let open;
  return { promise: new Promise((resolve) => (open = resolve)), open };
}

/** Opens the manager, and names its parts. */
export async function start(t, files = GAME, options = {}) {
  const project = await open(t, browser, files, options);
  const { page } = project;
  const search = page.locator('#sidebar').getByLabel('Search tags');
  const heading = page.locator('#tags h2');
  const dialog = page.getByRole('dialog');
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    ...project,
    search,
    heading,
    dialog,
    button,
    query: page.getByLabel('Query', { exact: true }),
    /** Keeps the page from hearing of changes, until the result is called. */
    deafen: async () => {
      const [held, released] = [gate(), gate()];
      await page.route('**/api/project', async (route) => {
        held.open();
        await released.promise;
        await route.continue();
      });
      await held.promise;
      return released.open;
    },
    view: (name) => page.locator(`[data-view=${name}]`).click(),
    row: (tag) => page.getByTitle(tag, { exact: true }),
    listsRows: (...tags) =>
      eventually(() => page.getByRole('treeitem').evaluateAll((rows) => rows.map((row) => row.title)), tags),
    select: async (tag) => {
      await search.fill(tag);
      await shows(heading, tag);
    },
    /** Waits for the diff of what is typed, with this among its added or removed lines. */
    previews: (kind, text) => says(dialog.locator(`[aria-busy=false] .${kind}`), text),
    apply: async () => {
      await button('Apply').click();
      await dialog.waitFor({ state: 'detached' });
    },
  };
}
