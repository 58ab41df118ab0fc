// Runs the real command on a project in a temporary folder, and a browser on its page.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const SOURCE = path.resolve(fileURLToPath(import.meta.url), '../../..');
export const MAIN = 'Config/DefaultGameplayTags.ini';
export const HEADER = '[/Script/GameplayTags.GameplayTagsSettings]\n';
export const COMMAND = process.env.GAMETAGS ?? path.join(SOURCE, 'build/make/bin/gametags');

export function tagLine(tag, comment = '') {
  return `+GameplayTagList=(Tag="${tag}",DevComment="${comment}")\n`;
}

/** Serves a copy of a folder, or an object of files, until the test ends. */
export async function serve(test, files) {
  const outer = fs.mkdtempSync(path.join(os.tmpdir(), 'gametags-ui-'));
  const folder = path.join(outer, typeof files === 'string' ? path.basename(files) : 'Game');
  const read = (file) => fs.readFileSync(path.join(folder, file), 'utf8');
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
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
  test.after(async () => {
    server.kill('SIGTERM');
    const [status] = await exit;
    fs.rmSync(outer, { recursive: true });
    assert.equal(status, 0, said);
  });
  const [address] = await Promise.race([
    once(readline.createInterface(server.stdout), 'line'),
    exit.then(() => assert.fail(said)),
  ]);
  return { address, folder, read, write };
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
  page.setDefaultTimeout(20000);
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
