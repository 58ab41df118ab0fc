// Types in Neovim, set up with the manual's lines and no others. Each test goes on from the one before.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { HERO, MAIN, SCENARIO, SOURCE, eventually, makeProject } from './project.mjs';

const project = makeProject();
const socket = path.join(project.home, 'nvim.socket');
let editor;

function remote(...words) {
  const options = { env: project.env, encoding: 'utf8' };
  return spawnSync(process.env.NVIM_PROGRAM, ['--headless', '--server', socket, ...words], options).stdout;
}

const press = (keys) => remote('--remote-send', keys);
const shows = (expression, pattern) => eventually(() => remote('--remote-expr', expression), pattern);
const showsFindings = (pattern) =>
  shows(`string(map(v:lua.vim.diagnostic.get(0), 'v:val.message'))`, pattern);

before(() => {
  const manual = fs.readFileSync(path.join(SOURCE, 'docs/editors.md'), 'utf8');
  const settings = path.join(project.home, 'init.lua');
  fs.writeFileSync(settings, manual.match(/```lua\n(.*?)```/s)[1]);
  const words = ['--headless', '-n', '-u', settings, '--listen', socket, HERO];
  editor = spawn(process.env.NVIM_PROGRAM, words, { cwd: project.folder, env: project.env, stdio: 'ignore' });
});

after(async () => {
  editor.kill();
  await once(editor, 'exit');
  project.remove();
});

test('a misspelt tag is marked, and a quick fix mends it', async () => {
  await showsFindings(/"Status.Stuned" is not declared/);
  press(`:lua vim.ui.select = function(fixes, _, choose) choose(fixes[1]) end<CR>]dgra`);
  await shows('getline(3)', /💫 \*\/ Add\(RequestGameplayTag\("Status.Stunned"\)\);/);
  await showsFindings(/^\[\]/);
});

test('a tag is completed in a call that is not closed', async () => {
  press('4GiAdd(RequestGameplayTag("Status.W<C-x><C-o>');
  await shows('getline(4)', /^Add\(RequestGameplayTag\("Status.Wet$/);
  press('"));<Esc>');
});

test('hover and go to definition', async () => {
  press('2GfBK');
  await shows(`join(getbufline(winbufnr(winnr('$')), 1, '$'))`, /Takes \*fire\* damage.*Combat team 1 use/);
  press('<C-]>');
  await shows(`expand('%:t') .. string(getpos('.')[1:2])`, /DefaultGameplayTags.ini\[2, 24\]/);
  press('<C-o>');
});

test('a rename changes the buffers, and the disk once they are saved', async () => {
  press(`:lua vim.lsp.buf.rename('Status.Ablaze')<CR>`);
  await shows('getline(2)', /🔥 \*\/ Add\(RequestGameplayTag\("Status.Ablaze"\)\);/);
  assert.doesNotMatch(project.read(MAIN), /Ablaze/);
  await shows(`execute('messages')`, /hud.py:1: left alone/);
  press(':wall<CR>');
  await eventually(() => project.read(MAIN), /OldTagName="Status.Burning",NewTagName="Status.Ablaze"\)\r\n/);
  await showsFindings(/^\[\]/);
});

test('a scenario shows a failed expect, and completes an effect', async () => {
  press(`<CR>:edit ${SCENARIO}<CR>`);
  await showsFindings(/orc Health is 40, expected 45/);
  press('Godispel St<C-x><C-o>');
  await shows('getline(6)', /^dispel Strike$/);
});
