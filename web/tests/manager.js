// Runs the real command on a project in a temporary folder, and a browser on its page.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { after } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { chromium } from 'playwright-core';

const PATIENCE = 20000;

export const SOURCE = path.resolve(fileURLToPath(import.meta.url), '../../..');
export const MAIN = 'Config/DefaultGameplayTags.ini';
export const HEADER = '[/Script/GameplayTags.GameplayTagsSettings]\n';
export const LIST = '[/Script/GameplayTags.GameplayTagsList]\n';
export const COMMAND = process.env.GAMETAGS ?? path.join(SOURCE, 'build/make/bin/gametags');

// civetweb takes up to two seconds to stop, so the servers are waited for together.
const endings = [];
after(async () => assert.deepEqual((await Promise.all(endings)).flat(), []));

export function tagLine(tag, comment = '') {
  return `+GameplayTagList=(Tag="${tag}",DevComment="${comment}")\n`;
}

export function redirectLine(from, to) {
  return `+GameplayTagRedirects=(OldTagName="${from}",NewTagName="${to}")\n`;
}

export function useLine(tag) {
  return `RequestGameplayTag("${tag}");\n`;
}

/** Returns a function that picks from a list, the same way for the same seed. */
export function pickerFor(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

/** Stands for a symbolic link, among a project's files. */
export function linkTo(target) {
  return { target };
}

/** Serves a copy of a folder, or an object of files, until the test ends. `../` is the test's too. */
export async function serve(test, files) {
  const outer = fs.mkdtempSync(path.join(os.tmpdir(), 'gametags-ui-'));
  const folder = path.join(outer, typeof files === 'string' ? path.basename(files) : 'Game');
  const read = (file) => fs.readFileSync(path.join(folder, file), 'utf8');
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    if (text.target) {
      fs.symlinkSync(text.target, path.join(folder, file));
    } else {
      // In one step, so that the server never meets half a file.
      fs.writeFileSync(path.join(outer, 'new'), text);
      fs.renameSync(path.join(outer, 'new'), path.join(folder, file));
    }
  };
  if (typeof files === 'string') {
    fs.cpSync(files, folder, { recursive: true });
  } else {
    Object.entries(files).forEach(([file, text]) => write(file, text));
  }
  const server = spawn(COMMAND, ['-p', folder, 'ui', '--port', '0', '--no-open'], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exit = once(server, 'exit');
  let said = '';
  server.stderr.on('data', (text) => (said += text));
  test.after(() => {
    server.kill('SIGTERM');
    endings.push(
      exit.then(([status, signal]) => {
        fs.rmSync(outer, { recursive: true });
        return status === 0 ? [] : `${test.name}: the server ended with ${signal ?? status}\n${said}`;
      }),
    );
  });
  const [address] = await Promise.race([
    once(readline.createInterface(server.stdout), 'line'),
    exit.then(() => assert.fail(said)),
  ]);
  const run = (...words) => spawnSync(COMMAND, ['-p', folder, ...words], { encoding: 'utf8' });
  const remove = (file) => fs.rmSync(path.join(folder, file));
  const ask = async (route, request = {}) => {
    const { origin, searchParams } = new URL(address);
    const response = await fetch(`${origin}/api/${route}`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${searchParams.get('token')}` },
      body: JSON.stringify(request),
    });
    const text = await response.text();
    return { status: response.status, text, ...JSON.parse(text) };
  };
  return { address, folder, read, write, remove, run, ask, server, exit };
}

/** Waits until what `look` gives is as expected. */
export async function eventually(look, expected) {
  const deadline = Date.now() + PATIENCE;
  let seen = await look();
  while (!isDeepStrictEqual(seen, expected) && Date.now() < deadline) {
    await setTimeout(15);
    seen = await look();
  }
  assert.deepEqual(seen, expected);
}

/** Waits until the elements that a locator finds have these texts. */
export function shows(locator, ...texts) {
  return eventually(() => locator.allTextContents(), texts);
}

/** Waits until an element holds this text. */
export function says(locator, text) {
  return locator.filter({ hasText: text }).first().waitFor();
}

export function startBrowser() {
  const onPath = (name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));
  const executablePath =
    process.env.CHROMIUM ??
    ['chromium', 'chromium-browser'].flatMap(onPath).find((file) => fs.existsSync(file));
  assert.ok(executablePath, 'chromium is not on PATH; set CHROMIUM to a browser');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

/** Opens the manager. The test fails if the page throws, or asks for anything from elsewhere. */
export async function open(test, browser, files, options = {}) {
  const project = await serve(test, files);
  const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'request',
    (request) => new URL(request.url()).host === new URL(project.address).host || faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(project.address);
  await page.getByRole('treeitem').first().waitFor();
  return { ...project, page };
}
