// The images that the page carries. A primitive names one by its place among them.

import { element } from "../dom.js";

const images = (element("#ropewright-images").textContent ?? "")
  .split("|")
  .filter(Boolean)
  .map((src) => Object.assign(new Image(), { src }));

/** Nothing may be drawn before this promise settles, or a cached picture would lack its images. */
export const IMAGES_LOADED = Promise.all(
  images.map(
    (image) =>
      new Promise((settle) => {
        image.onload = image.onerror = settle;
      }),
  ),
);

/** @type {(name: string) => HTMLImageElement | null} Return null for no name, or if the browser could not decode it. */
export const imageAt = (name) => (name && images[Number(name)].naturalWidth ? images[Number(name)] : null);
