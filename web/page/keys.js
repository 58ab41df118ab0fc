// The keys that work all over the page.

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLElement}
 */
export function isTextBox(target) {
  return target instanceof HTMLElement && target.matches('input:not([type=checkbox]), textarea');
}

/**
 * @param {Record<string, () => unknown>} keys Letters are in lower case.
 * @param {(box: HTMLElement) => void} leave Escape was pressed in a text box, which takes all keys but F2.
 */
export function listenForKeys(keys, leave) {
  addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.isComposing ||
      document.querySelector('dialog[open]')
    ) {
      return;
    }
    const act =
      isTextBox(target) && key !== 'F2'
        ? key === 'Escape' && (() => leave(target))
        : keys[key.length === 1 ? key.toLowerCase() : key];
    if (act) {
      event.preventDefault();
      act();
    }
  });
}
