// Shows the part of the page that the address names.

import { attempt } from "./dom.js";
import * as play from "./play.js";
import * as record from "./record.js";
import * as teach from "./teach.js";
import * as watch from "./watch.js";

/** @type {Record<string, { open: () => unknown }>} */
const PARTS = { teach, play, watch, record };

function navigate() {
  const name =
    Object.keys(PARTS).find((name) => location.hash.split("/")[0] === `#${name}`) ?? "teach";
  for (const section of document.querySelectorAll("section")) {
    section.hidden = section.dataset.part !== name;
  }
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  attempt(PARTS[name].open);
}

addEventListener("hashchange", navigate);
navigate();
