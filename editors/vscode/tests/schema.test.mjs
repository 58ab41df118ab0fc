// The printed schema, in a validator that is not ours.
import Ajv from 'ajv';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { SOURCE } from './project.mjs';

const schema = JSON.parse(execFileSync(process.env.GAMETAGS, ['schema'], { encoding: 'utf8' }));
const validate = new Ajv({ keywords: ['allowComments'] }).compile(schema);

test('the effect files of the manual are valid', () => {
  const docs = path.join(SOURCE, 'docs');
  const files = fs
    .readdirSync(docs)
    .filter((name) => name.endsWith('.md'))
    .flatMap((name) => [...fs.readFileSync(path.join(docs, name), 'utf8').matchAll(/```json\n(.*?)```/gs)])
    .map((block) => block[1].replace(/\s\/\/.*/g, ''))
    .filter((text) => /^\{\s*"(\$schema|attributes|effects|abilities)"/.test(text));
  assert.ok(files.length >= 10);
  for (const text of files) {
    assert.ok(validate(JSON.parse(text)), `${text}${JSON.stringify(validate.errors)}`);
  }
});

test("the game's own components and steps are valid", () => {
  assert.ok(validate({ effects: { E: { components: { charges: 3 } } } }));
  assert.ok(validate({ abilities: { A: { steps: [{ dash: { metres: 3 }, when: 'level > 1' }] } } }));
});

test('a wrong key, choice or type is not', () => {
  const wrong = [
    { efects: {} },
    { attributes: { Health: { replicate: 'me' } } },
    { effects: { E: { duration: 3 } } },
    { effects: { E: { modifiers: [{ attribute: 'Health' }] } } },
    { abilities: { A: { net: 'client' } } },
    { abilities: { A: { steps: [{ repeat: 2, steps: [{ wait: '1s', untl: 'release' }] }] } } },
  ];
  wrong.forEach((file) => assert.ok(!validate(file), JSON.stringify(file)));
});
