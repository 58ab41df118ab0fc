// What the tests of both editors share: a small project in a temporary folder, and waiting.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const PATIENCE = 30000;
export const SOURCE = path.resolve(fileURLToPath(import.meta.url), '../../../..');
export const MAIN = 'Config/DefaultGameplayTags.ini';
export const HERO = 'Source/Hero.cpp';
export const RULES = 'Data/rules.json';
export const SCENARIO = 'Data/burn.sim';

const FILES = {
  [MAIN]: [
    '[/Script/GameplayTags.GameplayTagsSettings]',
    '+GameplayTagList=(Tag="Status.Burning",DevComment="Takes *fire* damage")',
    '+GameplayTagList=(Tag="Status.Stunned",DevComment="Cannot act")',
    '+GameplayTagList=(Tag="Status.Wet",DevComment="Puts fire out")',
    '',
  ].join('\r\n'),
  [HERO]: [
    'void AHero::BeginPlay() {',
    '    /* 🔥 */ Add(RequestGameplayTag("Status.Burning"));',
    '    /* 💫 */ Add(RequestGameplayTag("Status.Stuned"));',
    '',
    '}',
    '',
  ].join('\n'),
  'Script/hud.py': "show('Status.Burning')\n",
  [RULES]: [
    '{',
    '  "attributes": {"Health": {"base": 100}, "Power": {"base": 5}},',
    '  "effects": {',
    '    "Strike": {',
    '      "let": {"bonus": "has(target, Status.Stunned) ? 2 : 1"},',
    '      "modifiers": [{"attribute": "Health", "magnitude":',
    '        "-bonus * max(1, source.Power)"}]',
    '    }',
    '  }',
    '}',
    '',
  ].join('\n'),
  [SCENARIO]: [
    'effects rules.json',
    'spawn orc Health=50',
    'add orc Status.Stunned',
    'apply Strike to orc',
    'expect orc Health 45  # no bonus',
    '',
  ].join('\n'),
  'lag.sim': 'client alice owns orc ping 200ms\non alice activate orc Dash\n',
  'gametags.ini': '[project]\neffects = Data/*.json\n[tag Status]\nowner = Combat team\n',
};

/** The command is on PATH, as the manual has it. The editor keeps its own files in `home`. */
export function makeProject() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'gametags-editor-'));
  const folder = path.join(home, 'My Gäme');
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  };
  Object.entries(FILES).forEach(([file, text]) => write(file, text));
  const PATH = [path.dirname(process.env.GAMETAGS), process.env.PATH].join(path.delimiter);
  // VS Code takes PATH from a login shell.
  fs.writeFileSync(path.join(home, '.profile'), `export PATH='${PATH}'\n`);
  return {
    home,
    folder,
    write,
    env: { PATH, HOME: home, LANG: 'C.UTF-8' },
    read: (file) => fs.readFileSync(path.join(folder, file), 'utf8'),
    remove: () => fs.rmSync(home, { recursive: true, maxRetries: 10 }),
  };
}

/** Waits until what `look` gives matches. */
export async function eventually(look, pattern) {
  const deadline = Date.now() + PATIENCE;
  while (!pattern.test(await look()) && Date.now() < deadline) {
    await setTimeout(50);
  }
  assert.match(await look(), pattern);
}
