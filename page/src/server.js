// Requests to kibitz. A refusal is thrown with the server's own words.

/** @type {Promise<string | null>} From it follows the address of a server that is started again. */
const key = fetch("key").then(
  (response) => (response.ok ? response.json() : null),
  () => null,
);

/**
 * @param {string} path
 * @param {RequestInit} [request]
 */
const send = (path, request) =>
  fetch(path, request).catch(() => {
    throw new Unanswered("kibitz does not answer. Is `kibitz serve` still running?");
  });

/**
 * Moves to the address of the server that gave this refusal, if it has the page's key. Says whether it has.
 * @param {Response} refusal
 */
async function rejoin(refusal) {
  const [salt, own] = [refusal.headers.get("kibitz-salt"), await key];
  if (!salt || !own || !isSecureContext) return false;
  const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text);
  const method = { name: "HMAC", hash: "SHA-256" };
  const signer = await crypto.subtle.importKey("raw", bytes(own), method, false, ["sign"]);
  const code = await crypto.subtle.sign(method, signer, bytes(`${location.port || 80}:${salt}`));
  const digits = [...new Uint8Array(code, 0, 16)].map((byte) => byte.toString(16).padStart(2, "0"));
  const root = `/${digits.join("")}/`;
  if ((await (await send(`${root}key`)).text()) !== JSON.stringify(own)) return false;
  history.replaceState(history.state, "", root + location.hash);
  return true;
}

/**
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
export async function ask(path, request) {
  let response = await send(path, request);
  if (response.status === 403 && (await rejoin(response))) response = await send(path, request);
  if (response.status === 413) throw new Error("That is too large: the limit is 16 MiB.");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {string} path
 * @param {unknown} [value]
 */
export function post(path, value = null) {
  const headers = { "content-type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify(value) });
}

export class Unanswered extends Error {}
