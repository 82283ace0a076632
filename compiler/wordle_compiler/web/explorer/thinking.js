// Asks a worker, and keeps its replies. A view asks again each time that it is drawn.

import { data } from "./data.js";
import { byId } from "./elements.js";
import { changed } from "./state/storage.js";

const NO_WORKER = { fault: "this browser or its host does not let the page think in the background" };
const replies = new Map();

export class Thinker {
  /** The reply to a job of thinker.js, or undefined while it is worked out. A reply may be a `fault`. */
  ask(job, conditions, ...given) {
    const key = JSON.stringify([job, conditions.id, given]);
    if (replies.has(key)) return replies.get(key);
    if (this.hasFailed) return NO_WORKER;
    // This replaces any question that was waiting, since the player has moved on from that.
    this.waiting = { key, question: { job, conditions, given } };
    this.goOn();
    return undefined;
  }

  goOn() {
    if (this.running || !this.waiting || replies.has(this.waiting.key)) return;
    this.running = this.waiting;
    this.start().postMessage(this.running.question);
  }

  start() {
    if (this.worker) return this.worker;
    this.worker = new Worker(URL.createObjectURL(new Blob([byId("thinker").textContent], { type: "text/javascript" })));
    this.worker.onmessage = ({ data: reply }) => {
      replies.set(this.running.key, reply);
      this.running = null;
      changed();
      this.goOn();
    };
    this.worker.onerror = () => {
      this.hasFailed = true;
      changed();
    };
    this.worker.postMessage({ packed: data.game });
    return this.worker;
  }
}
