// Record: from photos or a video to a recording, which is kept. `sheet.js` shows its games.

import { attempt, byId, counted, make, onPress, pause, say } from "./dom.js";
import { askForCorners, hideCorners } from "./pointing.js";
import { ask, post } from "./server.js";
import { busily, isBusy, shownId, summarise, take } from "./sheet.js";
import { droppedFiles, upload } from "./uploading.js";

const POLL = 300;

const [chooser, progress] = [
  byId("recording", HTMLInputElement),
  byId("progress", HTMLProgressElement),
];
const recordings = byId("recordings", HTMLSelectElement);

/** The recording that is waited for, and one that waits for its corners. */
let [awaited, unread] = ["", ""];

/** Shows the recording that the address names; or else this tab's last, or the newest. */
export async function open() {
  const ids = await list();
  const usual = [shownId(), ids[0]].find((one) => ids.includes(one));
  for (const wanted of [location.hash.split("/")[1], usual]) {
    if (wanted && (wanted === awaited || isBusy() || (await follow(wanted)))) return;
  }
}

/** @returns {Promise<string[]>} Their ids, the newest first. */
async function list() {
  /** @type {{ id: string, name: string }[]} */
  const all = (await ask("record/list")).recordings;
  recordings.replaceChildren(...all.map((one) => make("option", { value: one.id }, one.name)));
  recordings.value = unread || shownId();
  byId("kept").hidden = all.length === 0;
  return all.map((one) => one.id);
}

/** @param {string} shown The recording that a reload is to open. */
function putInAddress(shown) {
  if (!location.hash.startsWith("#record")) return;
  history.replaceState(null, "", shown ? `#record/${shown}` : "#record");
}

/** @param {File[]} files */
async function send(files) {
  if (files.length === 0) return;
  if (isBusy()) throw new Error("Drop them again when this is done");
  const sending = () => upload(files, (share) => (progress.value = share));
  await follow(await busily(`Sending ${counted(files.length, "file")}.`, sending));
}

/**
 * Shows a recording when it has been read. Until then the one before stays, and can be corrected.
 * @param {string} wanted
 * @returns {Promise<boolean>} False if there is no such recording.
 */
async function follow(wanted) {
  putInAddress((awaited = wanted));
  unread = "";
  hideCorners();
  try {
    while (awaited === wanted) {
      /** @type {import("./sheet.js").State} */
      const state = await ask(`record/${wanted}/state`);
      if (awaited !== wanted) break;
      if (state.is_gone) return false;
      if (state.failure && !state.has_picture) throw new Error(state.failure);
      if (state.failure) {
        take("", {});
        askForCorners((unread = wanted), state.failure, () => follow(wanted));
        break;
      }
      if (state.sheet && !isBusy()) {
        take(wanted, state);
        break;
      }
      say("record-status", "Reading the pictures.");
      [progress.hidden, progress.value] = [false, state.progress ?? 1];
      await pause(POLL);
    }
    return true;
  } finally {
    if (awaited === wanted) {
      [awaited, progress.hidden] = ["", true];
      putInAddress(unread || shownId());
      summarise();
      await list();
    }
  }
}

chooser.onchange = () => {
  const files = [...(chooser.files ?? [])];
  chooser.value = "";
  attempt(() => send(files));
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (byId("drop").checkVisibility()) attempt(() => droppedFiles(event.dataTransfer).then(send));
});

recordings.onchange = () => attempt(() => follow(recordings.value));
onPress("forget", async () => {
  const [chosen] = recordings.selectedOptions;
  if (!chosen || !confirm(`Remove ${chosen.text}, with its corrections?`)) return;
  await post(`record/${chosen.value}/remove`);
  unread = "";
  hideCorners();
  take("", {});
  putInAddress("");
  await open();
});
