// Short ways to reach the document. Text only ever goes in as text.

/** @import { XY } from "./geometry.js" */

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
 * Unchanged text is left alone, to spare a layout.
 * @param {string} selector
 * @param {string} text
 */
export function setText(selector, text) {
  const target = element(selector);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {HTMLElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas instanceof HTMLCanvasElement && canvas.getContext("2d", settings);
  if (!context) throw new Error("the browser gives no canvas");
  return context;
}

/**
 * Move a layer of the stage; and give a canvas a size, which clears it. Both are in device pixels.
 * @param {HTMLElement} layer
 * @param {XY} corner
 * @param {XY} [size]
 */
export function place(layer, corner, size) {
  const inCss = (/** @type {number} */ pixels) => `${pixels / devicePixelRatio}px`;
  layer.style.transform = `translate(${corner.map(inCss).join()})`;
  if (!size) return;
  Object.assign(layer, { width: size[0], height: size[1] });
  Object.assign(layer.style, { width: inCss(size[0]), height: inCss(size[1]) });
}

/**
 * A canvas that is not in the document, in device pixels.
 * @param {number} width
 * @param {number} height
 */
export function newPicture(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}
