// A small game for the tests of scenarios.
import { HEADER, MAIN, tagLine } from './manager.js';

export const TAGS = ['Status', 'Status.Wet', 'Status.Wet.Deep', 'Status.Burning'];
const harms = (magnitude) => [{ attribute: 'Health', op: 'add', magnitude }];

/** The text of `fx.json`. */
export function rules({ hit = -0.5, burn = '3s' } = {}) {
  return JSON.stringify({
    attributes: { Health: { base: 100, min: 0 }, Mana: { base: 30, max: 50 }, Armor: {} },
    effects: {
      Burn: {
        duration: burn,
        period: '1s',
        modifiers: harms(-2),
        components: { target_tags: ['Status.Burning'], cues: ['Cue.Fire'] },
      },
      Bleed: {
        duration: '2s',
        stacking: { limit: 3 },
        modifiers: harms(-1),
        components: { target_tags: ['Status', 'Status.Wet'] },
      },
      Aura: {
        duration: 'infinite',
        modifiers: harms(10),
        components: { target_tag_requirements: { ongoing: '!Status.Wet' } },
      },
      Ward: { duration: '2s', modifiers: [{ attribute: 'Armor', magnitude: 'source.Mana / 2' }] },
      Hit: { modifiers: harms(hit) },
      Swing: { modifiers: harms(`(random() < 0.5 ? 40 : 20) * ${hit} * 100 / (100 + target.Armor)`) },
      Ask: { modifiers: harms({ set_by_caller: 'Status' }) },
    },
    abilities: {
      Cast: {
        cost: { Mana: 10 },
        cooldown: '2s',
        steps: [{ wait: '1s' }, { apply: 'Burn', to: 'source' }, { cue: 'Cue.Boom', to: 'source' }],
      },
    },
  });
}

export const FILES = {
  [MAIN]: HEADER + [...TAGS, 'Cue.Fire', 'Cue.Boom'].map((tag) => tagLine(tag)).join(''),
  'fx.json': rules(),
};

export const script = (...lines) => ['effects fx.json', ...lines, ''].join('\n');
