// Short ways to reach the document. Text only ever goes in as text.

/** @import { XY } from "./geometry.js" */

/** @type {Map<HTMLElement, string>} */
const transforms = new Map();

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
export function element(selector, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
export function buttons(selector, parent = document) {
  return [...parent.querySelectorAll("button")].filter((button) => button.matches(selector));
}

/**
 * Set an element's text. Unchanged text is left alone, to spare a layout.
 * @param {string} selector
 * @param {string} text
 */
export function setText(selector, text) {
  const target = element(selector);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {HTMLElement} canvas */
export function contextOf(canvas) {
  const context = canvas instanceof HTMLCanvasElement && canvas.getContext("2d");
  if (!context) throw new Error("the browser gives no canvas");
  return context;
}

/**
 * Move a layer of the stage, and perhaps give it a size. Both are in device pixels.
 * @param {HTMLElement} layer
 * @param {XY} corner
 * @param {XY} [size]
 * @param {number} [sharpness] The pixels of the canvas in one device pixel.
 */
export function place(layer, corner, size, sharpness = 1) {
  const inCss = (/** @type {number} */ pixels) => `${pixels / devicePixelRatio}px`;
  const transform = `translate(${corner.map(inCss).join()})`;
  // Setting even the same value would make the browser work out the styles again.
  if (transforms.get(layer) !== transform) layer.style.transform = transform;
  transforms.set(layer, transform);
  if (!size) return;
  const [width, height] = size.map((pixels) => Math.round(pixels * sharpness));
  // Setting even the same size would take new memory.
  if (layer instanceof HTMLCanvasElement && (layer.width !== width || layer.height !== height)) {
    Object.assign(layer, { width, height });
  }
  Object.assign(layer.style, { width: inCss(width / sharpness), height: inCss(height / sharpness) });
}

/**
 * Return the context of a new canvas that is not in the document. Its size is in device pixels.
 * @param {number} width
 * @param {number} height
 */
export function newPicture(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}
