// Dropped files and folders, on their way to the server.

import { ask, post } from "./server.js";

/**
 * The files that have been dropped, with those in any folder. It must be called while the event lasts.
 * @param {DataTransfer | null} dropped
 * @returns {Promise<File[]>}
 */
export async function droppedFiles(dropped) {
  const files = [...(dropped?.files ?? [])];
  const entries = [...(dropped?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return files;
  const found = (await Promise.all(entries.map(filesIn))).flat();
  if (found.length === 0) throw new Error("That folder has no files");
  // Two folders may each have an IMG_1.jpg.
  const clash = new Set(found.map(({ file }) => file.name)).size < found.length;
  const renamed = (/** @type {File} */ file, /** @type {string} */ path) =>
    new File([file], path.slice(1).replaceAll("/", " "));
  return found.map(({ file, path }) => (clash ? renamed(file, path) : file));
}

/**
 * Hidden ones are left out.
 * @param {FileSystemEntry} entry
 * @returns {Promise<{ file: File, path: string }[]>}
 */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    return [{ file: await new Promise(leaf.file.bind(leaf)), path: entry.fullPath }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A browser gives a folder's entries a hundred at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise(reader.readEntries.bind(reader));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

/**
 * Sends the files as a new recording, and gives its id.
 * @param {File[]} files
 * @param {(share: number) => void} onProgress
 * @returns {Promise<string>}
 */
export async function upload(files, onProgress) {
  const { limit } = await ask("record/list");
  if (files.reduce((sum, file) => sum + file.size, 0) > limit) {
    throw new Error(
      `That is over ${limit / 2 ** 30} GiB. Start \`kibitz serve\` with the files' names instead`,
    );
  }
  const id = await post("record/begin");
  for (const [index, body] of files.entries()) {
    onProgress(index / files.length);
    await ask(`record/${id}/files/${encodeURIComponent(body.name)}`, { method: "PUT", body });
  }
  await post(`record/${id}/read`);
  return id;
}
