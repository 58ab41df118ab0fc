// A query as groups of tags, which is how the playground edits it.

/** @typedef {import('./api.js').Step} Step */
/** @typedef {{logic: string, exact: boolean, items: (string | Group)[]}} Group */
/** @typedef {{step: Step, items: Node[]}} Node */
/** @typedef {number[]} Path An item's position in each group, from the root down. */

/**
 * @param {Step[]} steps At least one, each before those inside it.
 * @returns {Node}
 */
export function nodeOf(steps) {
  /** @type {Node[]} */
  const open = [];
  for (const step of steps) {
    open[step.depth] = { step, items: [] };
    open[step.depth - 1]?.items.push(open[step.depth]);
  }
  return open[0];
}

/**
 * @param {Node} node
 * @returns {Group}
 */
export function groupOf({ step, items }) {
  return {
    logic: step.type.startsWith('no') ? 'none' : step.type.slice(0, 3),
    exact: step.type.endsWith('exact'),
    items: items.map((item) => (item.step.type === 'tag' ? (item.step.tag ?? '') : groupOf(item))),
  };
}

/**
 * @param {Group} root
 * @param {Path} path Of a group.
 * @returns {Group}
 */
export function groupAt(root, path) {
  return path.reduce((group, position) => /** @type {Group} */ (group.items[position]), root);
}

/**
 * A group goes with its last item. Left empty it would always be true or always false, and so might
 * the whole query.
 * @param {Group} root
 * @param {Path} path
 */
export function takeOut(root, path) {
  const above = path.slice(0, -1);
  const { items } = groupAt(root, above);
  items.splice(path[above.length], 1);
  if (items.length === 0 && above.length > 0) {
    takeOut(root, above);
  }
}
