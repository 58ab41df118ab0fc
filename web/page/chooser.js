// The dialog that picks a tag.
import { html, showDialog } from './dom.js';
import { Tree } from './tree.js';

/** @returns {Promise<string>} Empty text if the user cancelled. */
export async function chooseTag() {
  const tree = new Tree({ chose: (tag) => dialog.close(tag) });
  const cancel = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
  };
  /** @type {HTMLDialogElement} */
  const dialog = html(
    'dialog',
    {
      class: 'chooser',
      'aria-label': 'Choose a tag',
      // The search box would take Escape for itself.
      keydown: (event) => event.key === 'Escape' && !event.isComposing && cancel(event),
      // The second press of a double click on the button that opened it lands outside.
      mousedown: (event) => event.target === dialog && event.detail < 2 && cancel(event),
    },
    tree.element,
    html(
      'div',
      { class: 'bar' },
      html('span', { class: 'grow' }),
      html('button', { click: cancel }, 'Cancel'),
    ),
  );
  const closed = showDialog(dialog);
  tree.refresh();
  await closed;
  return dialog.returnValue;
}
