/** The HTTP API. */

import { gettext } from "../ui/language.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached.
   * @param {string} detail Only to be shown: its words may change.
   * @param {string} [code] The server's name for the refusal.
   */
  constructor(status, detail, code) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** Signing in changes the token, so it is read for each request. */
export const csrfToken = () => /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";

/**
 * @param {string} method @param {string} path Under /api/v1. @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>} The answer's JSON, or null if it has none.
 */
export async function api(method, path, body, headers) {
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), ...headers },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, gettext("The server cannot be reached. Check your connection."));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  // The server's own advice is for programs.
  if (response.status === 401)
    throw new ApiError(401, gettext("You are signed out. Reload the page."));
  const detail =
    answer?.detail ??
    gettext("The server had a problem (%(status)s). Try again.", { status: response.status });
  throw new ApiError(response.status, detail, answer?.code);
}

/**
 * The signed-in player, who is a new guest with a generated name if there was none.
 * @returns {Promise<{id: number, name: string}>}
 */
async function ensurePlayer() {
  const { player } = await api("GET", "/me");
  return player ?? api("POST", "/guests", {});
}

/**
 * For a page that was written for nobody: signs in a new guest and posts, in one request.
 * @param {string} path @param {object} body
 * @param {string} [name] A blank one is made up.
 * @param {() => Promise<unknown>} [signIn] After a failure, finds out who is here by now.
 */
export async function postAsNewGuest(path, body, name = "", signIn = ensurePlayer) {
  try {
    return await api("POST", path, body, { "X-New-Guest": `${new URLSearchParams({ name })}` });
  } catch (error) {
    await signIn();
    // Another tab may have signed in, or the cookies may have been cleared.
    const code = error instanceof ApiError && error.code;
    if (code !== "already_signed_in" && code !== "csrf_failed") throw error;
    return api("POST", path, body);
  }
}
