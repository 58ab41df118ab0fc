// Types in VS Code, with the packed extension, in Chromium. Each test goes on from the one before.
// With SCREENSHOTS set to a folder, pictures go there.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { chromium } from 'playwright-core';
import { HERO, MAIN, PATIENCE, RULES, SCENARIO, SOURCE, eventually, makeProject } from './project.mjs';

const SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingQuotes': 'never',
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'json.schemaDownload.enable': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

const project = makeProject();
let server, browser, page;

async function startServer() {
  const data = path.join(project.home, 'data');
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.writeFileSync(path.join(data, 'User/settings.json'), JSON.stringify(SETTINGS));
  const folders = ['--user-data-dir', data, '--extensions-dir', path.join(data, 'extensions')];
  const program = process.env.CODE_SERVER;
  // conda's build needs the Node.js that lies beside it.
  const PATH = [path.dirname(program), project.env.PATH].join(path.delimiter);
  const options = { env: { ...project.env, PATH, EXTENSIONS_GALLERY: '{}' } };
  execFileSync(program, [...folders, '--install-extension', process.env.VSIX], options);
  const switches = ['telemetry', 'update-check', 'workspace-trust'].map((name) => `--disable-${name}`);
  const words = [...folders, '--auth', 'none', '--bind-addr', '127.0.0.1:0', ...switches];
  server = spawn(program, words, { ...options, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  let output = '';
  server.stdout.on('data', (text) => (output += text));
  const address = /http:\/\/127\.0\.0\.1:\d+/;
  await eventually(() => output, address);
  return output.match(address)[0];
}

before(async () => {
  const address = await startServer();
  const onPath = execFileSync('sh', ['-c', 'command -v "${CHROMIUM:-chromium}"'], { encoding: 'utf8' });
  const args = ['gpu', 'quic', 'background-networking', 'component-update'].map(
    (name) => `--disable-${name}`,
  );
  browser = await chromium.launch({ executablePath: onPath.trim(), args });
  page = await browser.newPage({ viewport: { width: 1000, height: 480 } });
  page.setDefaultTimeout(PATIENCE);
  await page.route(
    (url) => /^https?:/.test(url) && url.origin !== address,
    (route) => route.abort(),
  );
  await page.goto(`${address}/?folder=${encodeURIComponent(project.folder)}`);
  await page.getByRole('treeitem', { name: 'gametags.ini' }).waitFor();
});

afterEach((t) => picture(t.name));

after(async () => {
  await browser?.close();
  if (server) {
    process.kill(-server.pid);
    await once(server, 'exit');
  }
  project.remove();
});

async function picture(name) {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

function shows(selector, pattern) {
  const read = async () => (await page.locator(`${selector}:visible`).allTextContents()).join('\n');
  return eventually(async () => (await read()).replaceAll('\u00a0', ' '), pattern);
}

async function quickOpen(text, expected) {
  await page.keyboard.press('Control+P');
  await page.locator('.quick-input-box input').fill(text);
  await shows('.quick-input-list .focused', expected);
  await page.keyboard.press('Enter');
  await page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
}

async function goTo(file, line, column) {
  await quickOpen(`${file}:${line}:${column}`, new RegExp(path.basename(file)));
  await shows('.statusbar', new RegExp(`Ln ${line}, Col`));
}

const showsProblems = (errors, warnings) =>
  shows('[id="status.problems"]', new RegExp(`^ *${errors} +${warnings} *$`));

test('the extension has the version of the command', () => {
  const { version } = JSON.parse(fs.readFileSync(path.join(SOURCE, 'editors/vscode/package.json')));
  assert.equal(
    execFileSync(process.env.GAMETAGS, ['--version'], { encoding: 'utf8' }),
    `gametags ${version}\n`,
  );
});

test('a misspelt tag is marked, and a quick fix mends it', async () => {
  await showsProblems(1, 0);
  await goTo(HERO, 3, 45);
  await page.locator('.squiggly-error').waitFor();
  await page.keyboard.press('Control+.');
  await shows('.action-widget', /Change to "Status.Stunned".*Declare "Status.Stuned"/);
  await picture('fixes');
  await page.keyboard.press('Enter');
  await shows('.view-line', /💫 \*\/ Add\(RequestGameplayTag\("Status.Stunned"\)\);/);
  await showsProblems(0, 0);
});

test('a tag is completed as it is typed', async () => {
  await goTo(HERO, 4, 1);
  await page.keyboard.type('    Add(RequestGameplayTag("');
  await shows('.suggest-widget', /Status.Burning.*Status.Stunned.*Status.Wet/);
  await page.keyboard.type('Status.W');
  await shows('.suggest-widget .focused', /Status.Wet.*Puts fire out/);
  await picture('completion');
  await page.keyboard.press('Enter');
  await page.keyboard.type('"));');
  await shows('.view-line', /Add\(RequestGameplayTag\("Status.Wet"\)\)/);
});

test('a quick fix declares a tag', async () => {
  await goTo(HERO, 4, 39);
  await page.keyboard.type('.Through');
  await showsProblems(1, 0);
  await page.keyboard.press('Control+.');
  await shows('.action-widget .focused', /Declare "Status.Wet.Through"/);
  await page.keyboard.press('Enter');
  await showsProblems(0, 0);
});

test('hover shows a comment as it was written', async () => {
  await goTo(HERO, 2, 45);
  await quickOpen('>Show or Focus Hover', /Show or Focus Hover/);
  await shows('.monaco-hover', /Takes \*fire\* damage\s*Owner: Combat team\s*1 use, and 1 possible/);
});

test('a rename changes code and tag files, and says what it leaves', async () => {
  await page.keyboard.press('Escape');
  await page.keyboard.press('F2');
  await eventually(() => page.locator('.rename-input:focus').inputValue(), /^Status.Burning$/);
  await page.keyboard.type('Status.Ablaze');
  await picture('rename');
  await page.keyboard.press('Enter');
  await shows('.notification-toast', /hud.py:1: left alone/);
  await eventually(() => project.read(HERO), /🔥 \*\/ Add\(RequestGameplayTag\("Status.Ablaze"\)\);/);
  await eventually(() => project.read(MAIN), /OldTagName="Status.Burning",NewTagName="Status.Ablaze"\)\r\n/);
});

test('a file that changes on the disk is checked', async () => {
  project.write('Source/Old.cpp', 'RequestGameplayTag("Status.Burning");\n');
  await showsProblems(0, 1);
});

/** The classes of the piece of a line that has just this text, which give its colour. */
async function colourOf(text) {
  const piece = page.locator('.view-line span span').getByText(text, { exact: true });
  return (await piece.count()) > 0 ? piece.first().getAttribute('class') : '';
}

test('a scenario shows a failed expect, and leads to its effect', async () => {
  await goTo(SCENARIO, 5, 14);
  await showsProblems(1, 1);
  await page.keyboard.press('F8');
  await shows('.marker-widget', /orc Health is 40, expected 45/);
  await eventually(async () => String((await colourOf('to')) === (await colourOf('apply'))), /true/);
  await quickOpen('>Notifications: Clear All', /Clear All/);
  await picture('scenario');
  await goTo(SCENARIO, 4, 9);
  await page.keyboard.press('F12');
  await shows('.tab.active', /rules.json/);
  await shows('.statusbar', /Ln 4, Col 6/);
});

test('a formula is coloured and completed, and the scenario follows it', async () => {
  await eventually(() => colourOf('max'), /mtk/);
  assert.notEqual(await colourOf('max'), await colourOf('source'));
  await goTo(RULES, 7, 39);
  await page.keyboard.type(' + target.');
  await shows('.suggest-widget', /Health.*Power/);
  await page.keyboard.type('P');
  await shows('.suggest-widget .focused', /Power/);
  await picture('formula');
  await page.keyboard.press('Enter');
  await showsProblems(0, 1);
});

test("the words of a client's lines are coloured", async () => {
  await goTo('lag.sim', 1, 1);
  await eventually(() => colourOf('owns'), /mtk/);
  for (const word of ['owns', 'ping', 'on', 'activate']) {
    assert.equal(await colourOf(word), await colourOf('client'), word);
  }
});
