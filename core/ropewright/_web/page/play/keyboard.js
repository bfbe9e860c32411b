// Steering keys go by their position, so that WASD is the same square on any layout. The others go by their letter.

import { KEY_WAYS } from "../../runtime/rules.js";

/** @import { Controls } from "../menus/controls.js" */

/** @type {Record<string, string | undefined>} */
const COMMANDS = {
  KeyZ: "rewind",
  Backspace: "rewind",
  KeyR: "retry",
  Escape: "back",
  KeyP: "pause",
  KeyM: "mute",
  KeyF: "fullScreen",
};

/**
 * A key whose letter means nothing here, as on a Cyrillic layout, goes by its position.
 * @param {KeyboardEvent} event
 */
const commandOf = ({ key, code }) => COMMANDS[`Key${key.toUpperCase()}`] ?? COMMANDS[code];

/** @param {Controls} controls */
export function listenToKeyboard({ keys, listener }) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { code, repeat } = event;
    const way = KEY_WAYS.get(code.replace(/^(Arrow|Key)/, ""));
    const command = way ? undefined : commandOf(event);
    // These would scroll a page that frames the game, and a held Enter would press through several menus.
    const isIdle = ["Space", "Enter"].includes(code) && (repeat || !(event.target instanceof HTMLButtonElement));
    if (way || command || isIdle) event.preventDefault();
    listener.used("keyboard");
    if (way) keys.press(code, way, repeat);
    if (repeat) return;
    if (command === "rewind") keys.rewinders.add(code);
    if (way) listener.navigate(way);
    else if (command) listener.command(command === "retry" && event.shiftKey ? "restart" : command);
    else if (isIdle) listener.command("confirm");
  });
  addEventListener("keyup", (event) => {
    // On a Mac, no key reports its release while Command is down.
    if (event.key === "Meta") keys.release_all();
    keys.release(event.code);
  });
  addEventListener("blur", () => keys.release_all());
}
