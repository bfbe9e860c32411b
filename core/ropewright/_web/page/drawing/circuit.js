// A level's signals: how each looks, who sends and hears it, and which are on.

import { colourOf } from "../pack.js";

/** @import { Badge, Level, Term, Thing } from "../pack.js" */

export class Circuit {
  /** @type {Map<string, Badge & {senders: Thing[], receivers: Thing[]}>} */
  signals;
  /** The ids of the senders that are on. It is replaced, and never changed. @type {Set<string>} */
  sending = new Set();
  /** The ids of the doors that are gone. Likewise. @type {Set<string>} */
  open = new Set();
  /** How many senders of each signal are on. @type {Map<string, number>} */
  #counts = new Map();

  /** @param {Level} level */
  constructor({ badges, objects }) {
    this.signals = new Map(badges.map(([name, badge]) => [name, { ...badge, senders: [], receivers: [] }]));
    this.things = objects.filter((thing) => thing.signal || thing.terms);
    for (const thing of this.things) {
      if (thing.signal) this.signals.get(thing.signal)?.senders.push(thing);
      for (const name of new Set(thing.terms?.map((term) => term[1]))) this.signals.get(name)?.receivers.push(thing);
    }
  }

  /**
   * @param {string[]} sending
   * @param {string[]} open
   */
  read(sending, open) {
    this.sending = new Set(sending);
    this.open = new Set(open);
    for (const [name, { senders }] of this.signals) {
      this.#counts.set(name, senders.filter(({ id }) => this.sending.has(id)).length);
    }
  }

  /** @type {(signal: string) => number} The share of its senders that are on. */
  shareOn(signal) {
    return (this.#counts.get(signal) ?? 0) / (this.signals.get(signal)?.senders.length || 1);
  }

  /** @param {Term} term */
  holds([need, signal]) {
    const share = this.shareOn(signal);
    return share ? need === "some" || (need === "all" && share === 1) : need === "not";
  }

  /**
   * That of the signal which opens it, which it sends or which moves a solid, or else a marker's own.
   * @param {Thing} thing
   */
  colourOf(thing) {
    const signal = thing.door ?? thing.signal ?? (thing.type ? "" : thing.terms?.[0][1]);
    return this.signals.get(signal ?? "")?.colour ?? (thing.type ? colourOf(thing) : "");
  }
}
