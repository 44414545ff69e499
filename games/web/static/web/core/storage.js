// What this browser remembers. Where storage is refused, it lasts as long as the page.

const fallback = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return fallback.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 */
export function remember(key, value) {
  fallback.delete(key);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}

/**
 * Calls back when another tab changes a key.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onChangeElsewhere(key, listener, signal) {
  addEventListener("storage", (event) => event.key === key && listener(), { signal });
}
