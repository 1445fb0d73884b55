// The WebSocket to the console. It reconnects by itself, and the console then sends everything again.

import { say } from "./catalogue.js";
import { byId, must } from "./dom.js";
import { pageKey } from "./memory.js";

const TOO_MANY_PAGES = 1013;
const LOST = say("page.link.lost");
const KEY = pageKey();
/** @type {{ [Type in keyof Messages]: ((message: Messages[Type]) => unknown)[] }} */
const listeners = { hello: [], state: [], readings: [], preferences: [], fault: [] };
/** @type {Map<number, (answer: Answer) => void>} */
const awaited = new Map();
/** @type {WebSocket} */
let socket;
let lastId = 0;
let greeting = ""; // the first `hello`, as text
let toastTimer = 0;
/** @type {StateMessage | undefined} */
let latest;

// The newest state. Call it only once `hasState` is true, as it is in any listener to the state.
export const state = () => must(latest);
export const hasState = () => latest !== undefined;

/** @type {<Type extends keyof Messages>(type: Type, listener: (message: Messages[Type]) => unknown) => unknown} */
export const on = (type, listener) => listeners[type].push(listener);

/** @type {<Type extends keyof Messages>(type: Type, message: Messages[Type]) => void} */
function hear(type, message) {
  for (const listener of listeners[type] ?? []) listener(message);
}

export function connect(delay = 250) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?page=${KEY}`);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "hello") {
      delay = 250;
      // The page is built for one configuration; a console that comes back with another needs a new one.
      if (greeting) return greeting === data || location.reload();
      greeting = data;
    }
    if (message.type === "state") latest = message;
    if (message.type !== "answer") return hear(message.type, message);
    awaited.get(message.id)?.(message);
    awaited.delete(message.id);
  };
  socket.onclose = async ({ code }) => {
    for (const settle of awaited.values()) settle({ error: LOST });
    awaited.clear();
    const crowded = say("page.link.crowded");
    hear("fault", { sentence: code === TOO_MANY_PAGES ? crowded : LOST });
    // With a new token, the server's own refusal says how to get in again.
    if ((await fetch("/api/state").catch(() => null))?.status === 401) location.reload();
    setTimeout(() => connect(Math.min(2 * delay, 3000)), delay);
  };
}

// Resolves to the console's answer: its `error`, and perhaps the `field` of the form that is at fault.
/** @type {(request: ConsoleRequest) => Promise<Answer>} */
export function answerTo(request) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve({ error: LOST });
  socket.send(JSON.stringify({ ...request, id: ++lastId }));
  return new Promise((settle) => awaited.set(lastId, settle));
}

// Resolves to why the request was refused, or to null.
/** @param {ConsoleRequest} request */
export const ask = async (request) => (await answerTo(request)).error;

// Like `ask`, and shows the refusal.
/** @param {ConsoleRequest} request */
export async function tell(request) {
  const refusal = await ask(request);
  if (refusal) toast(refusal);
  return refusal;
}

/** @param {string} sentence */
export function toast(sentence) {
  byId("toast").textContent = sentence;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 5000);
}

/** @type {<Data>(path: string) => Promise<Data>} */
export async function read(path) {
  const response = await fetch(path).catch(() => null);
  const data = await response?.json().catch(() => null);
  if (!response?.ok) throw new Error(data?.error ?? say("page.link.no-answer"));
  return data;
}
