// The page's address, such as `#tags?tag=Status.Wet`. It holds the view in sight. What the others
// showed is kept for as long as the browser's tab, so that a reload loses none of it.

/**
 * One of the page's views.
 * @typedef {object} View
 * @property {() => Promise<void>} refresh Brings it up to date with the project.
 * @property {() => URLSearchParams} address What it shows.
 * @property {(address: URLSearchParams) => void} open Makes it show that, from its next refresh.
 */

/**
 * What Back makes of a change. It undoes a `step`, and a run of `browse` changes as one, but no `edit`.
 * @typedef {'step' | 'browse' | 'edit'} Change
 */

const RETRY_PAUSE = 2000;

let isBrowsing = false;
let retryTimer = 0;

/** @returns {{view: string, address: URLSearchParams}} */
export function readAddress() {
  const [view, ...rest] = location.hash.slice(1).split('?');
  isBrowsing = false;
  clearTimeout(retryTimer);
  return { view, address: new URLSearchParams(rest.join('?')) };
}

/**
 * @param {string} view
 * @param {URLSearchParams} address
 * @param {Change} change
 */
export function writeAddress(view, address, change) {
  const fields = String(address);
  const hash = `#${view}${fields && '?'}${fields}`;
  const isNewEntry = change === 'step' || (change === 'browse' && !isBrowsing);
  clearTimeout(retryTimer);
  isBrowsing = change === 'edit' ? isBrowsing : change === 'browse' && (isBrowsing || hash !== location.hash);
  try {
    if (hash !== location.hash) {
      history[isNewEntry ? 'pushState' : 'replaceState'](null, '', hash);
    }
    sessionStorage.setItem(view, fields);
  } catch {
    // A browser may have no storage, and refuses addresses that come too fast, as from a held key.
  }
  if (hash !== location.hash) {
    retryTimer = window.setTimeout(() => writeAddress(view, address, 'edit'), RETRY_PAUSE);
  }
}

/**
 * @param {string} view
 * @returns {URLSearchParams} Its address when it was last in sight.
 */
export function lastAddressOf(view) {
  try {
    return new URLSearchParams(sessionStorage.getItem(view) ?? '');
  } catch {
    return new URLSearchParams();
  }
}

/**
 * @param {[string, string][]} fields Those that are empty are left out.
 * @returns {URLSearchParams}
 */
export function addressOf(fields) {
  return new URLSearchParams(fields.filter(([, value]) => value !== ''));
}
