// Words an id from the console's catalogue, which the server has written into the page.

import { byId, must } from "./dom.js";

/** @type {{ entries: Record<string, string[]>, plurals: number[] }} */
const { entries, plurals } = JSON.parse(must(byId("catalogue").textContent));
export const language = document.documentElement.lang;

// `count` chooses the plural. Values go in as text, and are not looked at again.
/** @type {(id: string, values?: Record<string, string | number | null | undefined>) => string} */
export function say(id, values = {}) {
  const forms = must(entries[id]);
  const count = Math.abs(Math.trunc(Number(values.count ?? 1)));
  const form = forms[plurals[count < 100 ? count : 100 + (count % 100)]] ?? forms[0];
  return form.replace(/\{(\w+)(:,)?\}/g, (_, name, grouped) =>
    grouped ? Number(values[name]).toLocaleString(language) : String(values[name]),
  );
}

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language).format(items);
