// The Tags view, which shows the tag that is selected in the tree.
import { addressOf } from './address.js';
import { ask, oneAtATime } from './api.js';
import { drawTag, drawWelcome } from './details.js';
import { notice, refill } from './dom.js';

const LIST_LENGTH = 100;
const LIST_STEP = 500;

/**
 * @param {HTMLElement} section
 * @param {import('./main.js').App} app
 * @param {import('./tree.js').Tree} tree
 * @returns {import('./address.js').View}
 */
export function tagsView(section, app, tree) {
  let drawn = '';
  let most = LIST_LENGTH;
  const showMore = () => {
    most += LIST_STEP;
    refresh();
  };
  const refresh = oneAtATime(async (isStale) => {
    const tag = tree.selected;
    most = tag === drawn ? most : LIST_LENGTH;
    const answer = tag ? await ask('tag', { tag, most }).catch(notice) : undefined;
    const project = app.project();
    if (isStale() || !project || tag !== tree.selected) {
      return;
    }
    const isTag = answer !== undefined && !(answer instanceof HTMLElement);
    refill(section, isTag ? drawTag(answer, app, showMore) : [answer, ...drawWelcome(project, app)]);
    if (tag !== drawn) {
      section.scrollTop = 0;
    }
    drawn = tag;
    // It was renamed, or is spelt otherwise.
    if (isTag && answer.tag !== tag) {
      tree.reveal(answer.tag);
      app.moved('edit');
    }
  });
  return {
    refresh,
    address: () => addressOf([['tag', tree.current]]),
    open: (address) => tree.reveal(address.get('tag') ?? ''),
  };
}

/**
 * The tag itself if it still is one, or else its nearest ancestor that is.
 * @param {string} tag
 * @returns {Promise<string>}
 */
export async function nearestLeft(tag) {
  const exists =
    tag === '' ||
    (await ask('tag', { tag }).then(
      () => true,
      () => false,
    ));
  return exists ? tag : nearestLeft(tag.slice(0, Math.max(0, tag.lastIndexOf('.'))));
}
