// Calls the public API. A request that is safe to repeat is retried until it gets an answer.

import { backOff, heardFromServer, showOffline } from "./connection.js";
import { knows, t } from "./i18n.js";
import { randomText } from "./random.js";
import { setSession, token } from "./session.js";

const PATIENCE_MS = 15_000;
const FILE_PATIENCE_MS = 120_000;
const MOST_FAULTS = 3;
// These routes answer with a Blob. A player's name may end so too.
const FILE_PATH = /\/tournaments\/.*\.(csv|xlsx)$/;

/** Its message is a plain sentence in the player's language. */
export class Refusal extends Error {
  /** @param {{code: string, detail?: string, errors?: Record<string, any[]>}} problem */
  constructor(problem) {
    const key = `refusal.${problem.code}`;
    super(knows(key) ? t(key) : (problem.detail ?? t("refusal.server_error")));
    this.code = problem.code;
    this.detail = problem.detail;
    this.errors = problem.errors ?? {};
  }
}

/**
 * @param {string} method
 * @param {string} path under /api/v1, or a list's `next`
 * @param {object} [body] sent as JSON, unless it is a Blob
 * @returns {Promise<any>}
 */
async function call(method, path, body) {
  const sentToken = token();
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const headers = new Headers(body instanceof Blob ? {} : { "Content-Type": "application/json" });
  if (sentToken) headers.set("Authorization", `Bearer ${sentToken}`);
  if (sentToken && method === "POST") headers.set("Idempotency-Key", randomText());
  const mayRepeat = method === "GET" || headers.has("Idempotency-Key");

  for (let failures = 0, faults = 0; ; failures++) {
    const { status, answer } = await send(path, { method, headers, body: content });
    if (status < 400) return answer;
    if (answer.code === "unauthenticated" && sentToken === token()) setSession(null);
    if (status === 500) faults++;
    if (status < 500 || !mayRepeat || faults === MOST_FAULTS) throw new Refusal(answer);
    await backOff(failures);
  }
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  // `next` names the host as the server saw it, which a proxy may have changed.
  const { pathname, search } = new URL(path, `${location.origin}/api/v1/`);
  try {
    const movesFile = request.body instanceof Blob || FILE_PATH.test(pathname);
    const signal = AbortSignal.timeout(movesFile ? FILE_PATIENCE_MS : PATIENCE_MS);
    const response = await fetch(pathname + search, { ...request, signal });
    heardFromServer(response);
    if (response.ok && FILE_PATH.test(pathname))
      return { status: 200, answer: await response.blob() };
    const text = await response.text();
    // A proxy's refusal, in HTML or empty, is no JSON and so counts as no answer.
    return { status: response.status, answer: text || !response.ok ? JSON.parse(text) : null };
  } catch {
    showOffline(true);
    return { status: 503, answer: { code: "unavailable" } };
  }
}

/**
 * @param {string} method
 * @returns {(path: string, body?: object) => Promise<any>}
 */
const verb = (method) => (path, body) => call(method, path, body);

export const api = {
  get: verb("GET"),
  post: verb("POST"),
  put: verb("PUT"),
  patch: verb("PATCH"),
  delete: verb("DELETE"),

  /** @param {string} path of a list, every page of which is fetched */
  async all(path) {
    const results = [];
    for (let next = path; next;) {
      const page = await call("GET", next);
      results.push(...page.results);
      next = page.next;
    }
    return results;
  },
};

/** Signs in as a new guest, unless someone is signed in. */
export async function ensureSignedIn() {
  if (!token()) setSession(await api.post("accounts/guest"));
}
