// Small helps with the document. Text only ever enters it as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Changes a text only if it is new, so that a screen reader says it once.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Does what a person has asked for, and tells them if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  say("trouble", "");
  try {
    await work();
  } catch (error) {
    say("trouble", sentence(words(error)));
  }
}

/** @param {unknown} error */
export const words = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
export const sentence = (text) => text.replace(/[^.?]$/, "$&.");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} id
 * @param {() => unknown} work
 */
export function onPress(id, work) {
  byId(id).onclick = () => byId(id).ariaDisabled !== "true" && attempt(work);
}

/**
 * For a button that is about another thing once it has been pressed. A double click counts once.
 * @param {string} id
 * @param {() => unknown} work
 */
export function onPressOnce(id, work) {
  byId(id).onclick = once(work);
}

/**
 * @param {() => unknown} work
 * @returns {(event: MouseEvent) => void}
 */
const once = (work) => (event) => {
  const isOff = event.target instanceof Element && event.target.closest("[aria-disabled=true]");
  if (event.detail < 2 && !isOff) attempt(work);
};

/**
 * Ctrl-Z presses the button too, while it is in sight.
 * @param {string} id
 * @param {() => unknown} work
 */
export function onUndo(id, work) {
  onPress(id, work);
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (!isUndo || event.shiftKey || !byId(id).checkVisibility() || isTyping) return;
    event.preventDefault();
    attempt(work);
  });
}

/**
 * A button that is off keeps the keyboard's focus.
 * @param {string} id
 * @param {boolean} isOn
 */
export function enable(id, isOn) {
  byId(id).ariaDisabled = String(!isOn);
}

/**
 * @param {string} text
 * @param {() => unknown} work
 */
export const button = (text, work) => make("button", { onclick: once(work) }, text);

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  make("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
