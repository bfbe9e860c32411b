// Unpacks the style, the data and the script of an exported page, and runs the script.

import { unpackBzip2 } from "./bzip2.js";

/** @param {string} text Ascii85, with "~" for "<". Five characters stand for four bytes, where base64 has three. */
function bytesOf(text) {
  const words = new DataView(new ArrayBuffer(Math.ceil(text.length / 5) * 4));
  const padded = `${text.replaceAll("~", "<")}uuuu`;
  for (let word = 0; 5 * word < text.length; word++) {
    let value = 0;
    for (let place = 5 * word; place < 5 * word + 5; place++) value = value * 85 + padded.charCodeAt(place) - 33;
    words.setUint32(4 * word, value);
  }
  return new Uint8Array(words.buffer, 0, Math.floor((text.length * 4) / 5));
}

/** @param {string} name The element of that name holds the packed text, and then the unpacked. */
async function unpack(name) {
  const source = /** @type {HTMLElement} */ (document.getElementById(`ropewright-${name}`));
  const bytes = bytesOf(source.textContent ?? "");
  const unpacked =
    name === "script"
      ? new Blob(unpackBzip2(bytes))
      : new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  source.textContent = await new Response(unpacked).text();
  return source.textContent;
}

/** @type {(tag: string, text: string) => HTMLElement} */
const made = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

async function run() {
  const [style, script] = await Promise.all(["style", "script", "data"].map(unpack));
  document.head.append(made("style", style), made("script", script));
}

/** @param {string} message */
function giveUp(message) {
  document.body.replaceChildren(Object.assign(made("p", message), { role: "alert" }));
}

let isStarting = true;

/** Keep an image loading until the game has started, so that `window.ropewright` exists by the `load` event. */
function holdLoadEvent(count = 0) {
  const image = new Image();
  image.onerror = () => isStarting && holdLoadEvent(count + 1);
  image.src = `data:,${count}`;
}

if ("DecompressionStream" in window) {
  holdLoadEvent();
  run()
    .catch(() => giveUp("This game's file is damaged. Download it again."))
    .finally(() => {
      isStarting = false;
    });
} else {
  giveUp("This game needs a newer browser: Chrome 80, Firefox 113, Safari 16.4 or later.");
}
