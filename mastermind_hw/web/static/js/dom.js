// Builds elements. Text only ever goes in as text, so a player's name can never become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {string | number | boolean | null | undefined} AttributeValue */
/** @typedef {Record<string, AttributeValue | ((event: MouseEvent) => unknown)>} Attributes */

// For a value that can be missing only through a bug.
/** @type {<T>(value: T | null | undefined) => T} */
export function must(value) {
  if (value === null || value === undefined) throw new Error("A value that the page relies on is missing.");
  return value;
}

/** @type {<T>(value: unknown, type: new () => T) => T} */
export function checked(value, type) {
  if (!(value instanceof type)) throw new Error(`Expected ${type.name}, and found ${value}.`);
  return value;
}

/** @param {string} id */
export const byId = (id) => must(document.getElementById(id));

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
export const allIn = (parent, selector) =>
  [...parent.querySelectorAll(selector)].map((each) => checked(each, HTMLElement));

// An icon is no HTML element, so an event on one counts for the element around it.
/** @param {Event} event */
export const targetOf = (event) => event.composedPath().find((each) => each instanceof HTMLElement) ?? document.body;

export function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @type {<E extends Element>(element: E, attributes: Attributes, children: (Child | Child[])[]) => E} */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else mark(element, name, value === true ? "" : value);
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * @type {<Tag extends keyof HTMLElementTagNameMap>(
 *   tag: Tag, attributes?: Attributes, ...children: (Child | Child[])[]
 * ) => HTMLElementTagNameMap[Tag]}
 */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Child | Child[])[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Unchanged text is left alone, because a screen reader would speak it again.
/** @type {(element: Element, text: string) => void} */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Sets an attribute, or removes it for false, null or undefined.
/** @type {(element: Element, name: string, value: AttributeValue) => void} */
export function mark(element, name, value) {
  if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

// Gives each button, by its id, something to do.
/** @param {Record<string, () => unknown>} actions */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", (event) => {
      if (event.detail) byId(id).blur(); // after a mouse click, Enter must still mean ok
      action();
    });
  }
}

// Wraps a function so that it runs only when its arguments have changed.
/** @type {<Given extends unknown[]>(paint: (...given: Given) => unknown) => (...given: Given) => void} */
export function onChange(paint) {
  let last = "";
  return (...given) => {
    const now = JSON.stringify(given);
    if (now === last) return;
    last = now;
    paint(...given);
  };
}
