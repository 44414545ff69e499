// Builds elements. Strings only ever become text nodes, so no name or chat line can be markup.

/** @typedef {Node | string | number | false | null | undefined | unknown[]} Child */

/**
 * @param {Element} element
 * @param {Record<string, any>} attributes `onclick` and the like listen; false and null are left out
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
}

/** @param {unknown[]} children */
function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  build(element, attributes, children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  build(element, attributes, children);
  return element;
}

/**
 * Replaces what an element holds. Focus stays with the control that has the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  if (key) focusOn(key, parent);
}

/**
 * @param {string} key a control's `data-key`
 * @param {ParentNode} within
 */
export function focusOn(key, within = document) {
  const control = within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control instanceof HTMLElement) control.focus();
}

/** @param {string} id of an element that the page always has */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
