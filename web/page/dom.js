// Building the page. Text only ever becomes text nodes, so nothing from a project can be markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {Child[]} children
 * @returns {T}
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  fill(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) {
    if (child) {
      fragment.append(child);
    }
  }
  element.replaceChildren(fragment);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(name, attributes = {}, ...children) {
  return dress(document.createElement(name), attributes, children.flat());
}

/**
 * @param {string} name
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {SVGElement}
 */
export function svg(name, attributes = {}, ...children) {
  return dress(document.createElementNS('http://www.w3.org/2000/svg', name), attributes, children.flat());
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Fills an element anew, and gives the focus back to the control with the same `data-key`.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  const key = focused instanceof HTMLElement ? focused.dataset.key : undefined;
  fill(element, children);
  if (key !== undefined) {
    const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll('[data-key]')]);
    (controls.find((control) => control.dataset.key === key) ?? controls[0])?.focus();
  }
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {unknown} error
 * @returns {HTMLElement}
 */
export function notice(error) {
  return html('p', { class: 'notice error', role: 'alert' }, messageOf(error));
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
