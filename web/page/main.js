// Ties the views together, and keeps them in step with the project.
import { ask, oneAtATime } from './api.js';
import { drawTag, drawWelcome } from './details.js';
import { byId, counted, messageOf, notice, refill } from './dom.js';
import { runEdit } from './edit.js';
import { findingsView } from './findings.js';
import { Playground } from './playground.js';
import { scenariosView } from './scenarios.js';
import { startTheme } from './theme.js';
import { Tree } from './tree.js';

/** @typedef {import('./edit.js').Action} Action */

const POLL_PAUSE = 700;
const STATUS_TIME = 6000;

/** @type {import('./api.js').Project | undefined} */
let project;
/** @type {import('./api.js').Tag | undefined} */
let selected;
let view = 'tags';
let isEditing = false;
let statusTimer = 0;

const tree = new Tree(
  () => view === 'tags' && showSelected(),
  (tag) => (view === 'query' ? playground.toggle(tag) : tree.focusRows()),
);
const playground = new Playground(byId('query'), () => tree.draw());

const showSelected = oneAtATime(async (isStale) => {
  const tag = tree.current;
  const answer = tag ? await ask('tag', { tag }).catch(notice) : undefined;
  if (isStale() || !project || tag !== tree.current) {
    return;
  }
  selected = answer instanceof HTMLElement ? undefined : answer;
  refill(
    byId('tags'),
    selected
      ? drawTag(selected, edit, showTag)
      : [answer instanceof HTMLElement && answer, ...drawWelcome(project)],
  );
  if (selected && selected.tag !== tree.current) {
    await tree.reveal(selected.tag); // it was renamed, or is spelt otherwise
  }
});

/** @type {Record<string, () => Promise<void>>} */
const views = {
  tags: showSelected,
  findings: findingsView(byId('findings'), showTag),
  query: playground.refresh,
  scenarios: scenariosView(byId('scenarios'), () => project?.scenarios ?? []),
};

/** @param {string} name */
function showView(name) {
  view = name;
  for (const button of document.querySelectorAll('nav button')) {
    const own = button.getAttribute('data-view') ?? '';
    button.ariaCurrent = String(own === name);
    byId(own).hidden = own !== name;
  }
  byId('sidebar').hidden = name !== 'tags' && name !== 'query';
  tree.isChecked = name === 'query' ? (tag) => playground.held.includes(tag) : undefined;
  tree.draw();
  return views[name]();
}

/** @param {string} tag */
async function showTag(tag) {
  tree.current = tag;
  await showView('tags');
  await tree.reveal(tree.current);
  tree.focusRows();
}

/** @param {string} text */
function showProblem(text) {
  byId('problem').textContent = text;
  byId('problem').hidden = !text;
}

const follow = oneAtATime(async () => {
  try {
    const answer = await ask('project', { known: project?.version });
    if (answer.version !== project?.version) {
      project = answer;
      document.title = `${project.name} · gametags`;
      Object.assign(byId('project-name'), { textContent: project.name, title: project.path });
      Object.assign(byId('finding-count'), {
        textContent: project.errors + project.warnings || '',
        className:
          project.errors + project.warnings > 0 ? `pill ${project.errors > 0 ? 'error' : 'warning'}` : '',
        title: `${counted(project.errors, 'error')}, ${counted(project.warnings, 'warning')}`,
      });
      await Promise.all([tree.refresh(), views[view]()]);
    }
    showProblem(
      project.problem && `The project cannot be loaded, so this is how it last was: ${project.problem}`,
    );
  } catch (error) {
    showProblem(messageOf(error));
  }
});

/** @param {Action} action */
async function edit(action) {
  if (isEditing) {
    return;
  }
  isEditing = true;
  await showSelected();
  const outcome =
    project && (selected || action === 'add') ? await runEdit(action, selected, project.files) : undefined;
  isEditing = false;
  if (outcome) {
    const isGone = action === 'remove';
    byId('status').textContent =
      `Changed ${outcome.files.length === 1 ? outcome.files[0] : counted(outcome.files.length, 'file')}`;
    clearTimeout(statusTimer);
    statusTimer = window.setTimeout(() => byId('status').replaceChildren(), STATUS_TIME);
    tree.current = isGone ? await nearestLeft(outcome.tag) : outcome.tag;
    await follow();
    await showTag(tree.current);
  }
}

/**
 * The tag itself if it still is one, or else its nearest ancestor that is.
 * @param {string} tag
 * @returns {Promise<string>}
 */
async function nearestLeft(tag) {
  const exists =
    tag === '' ||
    (await ask('tag', { tag }).then(
      () => true,
      () => false,
    ));
  return exists ? tag : nearestLeft(tag.slice(0, Math.max(0, tag.lastIndexOf('.'))));
}

/** @type {Record<string, () => unknown>} */
const keys = {
  '/': () => {
    if (byId('sidebar').hidden) {
      showView('tags');
    }
    tree.focusSearch();
  },
  a: () => edit('add'),
  c: () => view === 'tags' && edit('comment'),
  F2: () => view === 'tags' && edit('rename'),
  Delete: () => view === 'tags' && edit('remove'),
  ...Object.fromEntries(Object.keys(views).map((name, index) => [index + 1, () => showView(name)])),
};

addEventListener('keydown', (event) => {
  const isTyping =
    event.target instanceof Element &&
    event.target.matches('input:not([type=checkbox]), textarea, select') &&
    event.key !== 'F2';
  const act = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (
    act &&
    !isTyping &&
    !event.ctrlKey &&
    !event.metaKey &&
    !event.altKey &&
    !document.querySelector('dialog')
  ) {
    event.preventDefault();
    act();
  }
});

for (const button of document.querySelectorAll('nav button')) {
  button.addEventListener('click', () => showView(button.getAttribute('data-view') ?? ''));
}
byId('add').addEventListener('click', () => edit('add'));
byId('sidebar').append(tree.element);
startTheme(byId('theme'));
showView('tags');
tree.focusSearch();
for (;;) {
  await follow();
  await new Promise((resolve) => setTimeout(resolve, POLL_PAUSE));
}
