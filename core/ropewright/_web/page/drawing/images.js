// The images that the page carries, by their place.

import { element } from "../dom.js";

const images = (element("#ropewright-images").textContent ?? "")
  .split("|")
  .filter(Boolean)
  .map((src) => Object.assign(new Image(), { src }));

/** Nothing may be drawn before this, or a cached picture would lack its images. */
export const IMAGES_LOADED = Promise.all(
  images.map(
    (image) =>
      new Promise((settle) => {
        image.onload = image.onerror = settle;
      }),
  ),
);

/** @type {(place?: number | null) => HTMLImageElement | null} Null too if the browser could not decode it. */
export const imageAt = (place) => (images[place ?? -1]?.naturalWidth ? images[place ?? -1] : null);
