// Requests to kibitz. A refusal is thrown with the server's own words.

/**
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
export async function ask(path, request) {
  const response = await fetch(path, request).catch(() => {
    throw new Unanswered("kibitz does not answer. Is `kibitz serve` still running?");
  });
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
