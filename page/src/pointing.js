// Where no board has been found, a person drags four corners onto it.

import { STEPS } from "./board.js";
import { byId, make, onPress, say, sentence } from "./dom.js";
import { post } from "./server.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const FIRST = [
  [0.25, 0.25],
  [0.75, 0.25],
  [0.75, 0.75],
  [0.25, 0.75],
];
/** An arrow key moves a corner by this share of the picture. */
const NUDGE = 0.005;

const picture = byId("unread", HTMLImageElement);
/** As shares of the picture's width and height. */
let corners = FIRST;
let id = "";
/** @type {() => unknown} */
let onRead = () => null;

/** @type {HTMLButtonElement[]} */
const handles = NAMES.map((name, index) =>
  make("button", {
    className: "corner",
    ariaLabel: `${name} corner`,
    onpointerdown: (event) => handles[index].setPointerCapture(event.pointerId),
    onpointermove(event) {
      if (!handles[index].hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = picture.getBoundingClientRect();
      place(index, [(event.clientX - left) / width, (event.clientY - top) / height]);
    },
    onkeydown(event) {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      place(
        index,
        corners[index].map((share, axis) => share + NUDGE * step[1 - axis]),
      );
    },
  }),
);
picture.after(...handles);

/**
 * @param {number} index
 * @param {number[]} shares
 */
function place(index, shares) {
  const [left, top] = shares.map((share) => Math.min(Math.max(share, 0), 1));
  corners = corners.with(index, [left, top]);
  Object.assign(handles[index].style, { left: `${100 * left}%`, top: `${100 * top}%` });
  document.getElementById("outline")?.setAttribute("points", corners.join(" "));
}

/**
 * @param {string} its The recording's id.
 * @param {string} failure
 * @param {() => unknown} then What to do when it is being read again.
 */
export function askForCorners(its, failure, then) {
  if (its !== id) corners = FIRST;
  [id, onRead] = [its, then];
  corners.forEach((shares, index) => place(index, shares));
  picture.src = `record/${id}/unread`;
  // What follows the semicolon is advice for the command line.
  say("unread-cause", sentence(failure.split(";")[0]));
  byId("pointing").hidden = false;
}

export function hideCorners() {
  byId("pointing").hidden = true;
}

onPress("read-again", async () => {
  await post(`record/${id}/corners`, {
    corners,
    size: byId("pointed-size", HTMLInputElement).value,
    has_cells: byId("pointed-kind", HTMLSelectElement).selectedIndex === 0,
  });
  hideCorners();
  await onRead();
});
