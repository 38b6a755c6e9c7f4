// Asks the engine, which runs in a worker so that no setting can freeze the page.

/** A new job waits this long for the last one's answer, since a new worker starts slowly. */
const GRACE_MS = 120;
const LONGEST_ANSWER_MS = 15_000;
/** Of a slice of games. The first is shorter, so that numbers come at once. */
const SLICE_MS = 80;
const FIRST_SLICE = 32;
const FASTEST_GROWTH = 8;

/** Another job has taken this one's place. */
export class Superseded extends Error {}
/** It took too long or too much memory, or needs what a browser lacks. */
export class TooDear extends Error {}
/** The engine does not take a value. */
export class Refused extends Error {}

/** @typedef {(request: unknown) => Promise<any>} Ask */
/** @typedef {[number, number | null, number | null]} Estimate A value and the ends of its interval, which may be open. */
/** @typedef {{games: number, is_done: boolean, mean: Estimate, unfinished: number, wrong: Estimate | null, counts: [number, number][], digest: string}} Summary */

/** The page's policy may forbid it, and an old browser lacks the parts. */
export function canRunTheEngine() {
  // The smallest module with a vector instruction.
  const withVectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  try {
    new WebAssembly.Module(Uint8Array.from(withVectors));
    return "DecompressionStream" in window;
  } catch {
    return false;
  }
}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{answer: Promise<any>, fail: (reason: Error) => void} | undefined} */
  #pending;
  #job = 0;

  started() {
    if (!this.#worker) {
      const [script, build] = ["live-worker", "live-engine"].map((id) => document.getElementById(id)?.textContent ?? "");
      this.#worker = new Worker(URL.createObjectURL(new Blob([script ?? ""], { type: "text/javascript" })));
      this.#worker.postMessage(build);
    }
    return this.#worker;
  }

  /**
   * Ends the job that is running, and gives the way for a new one to ask.
   * @returns {Promise<Ask>}
   */
  async newJob() {
    const job = ++this.#job;
    if (this.#pending) await Promise.race([this.#pending.answer.catch(() => {}), new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
    if (job === this.#job) this.#pending?.fail(new Superseded());
    return async (request) => {
      if (job !== this.#job) throw new Superseded();
      const [outcome] = await Promise.allSettled([this.#answer(request)]);
      if (job !== this.#job) throw new Superseded();
      if (outcome.status === "rejected") throw outcome.reason;
      if (outcome.value?.problem) throw new Refused([outcome.value.problem, outcome.value.help].filter(Boolean).join("; "));
      return outcome.value;
    };
  }

  /** @param {unknown} request */
  #answer(request) {
    const worker = this.started();
    /** @type {(reason: Error) => void} */
    let fail = () => {};
    const answer = new Promise((resolve, reject) => {
      const timer = setTimeout(() => fail(new TooDear()), LONGEST_ANSWER_MS);
      const settle = () => {
        clearTimeout(timer);
        this.#pending = undefined;
      };
      fail = (reason) => {
        settle();
        worker.terminate();
        this.#worker = undefined;
        reject(reason);
      };
      worker.onerror = () => fail(new TooDear());
      worker.onmessage = ({ data }) => {
        if (data.hasCrashed) return fail(new TooDear());
        settle();
        resolve(data.answer);
      };
    });
    this.#pending = { answer, fail };
    worker.postMessage(request);
    return answer;
  }
}

/**
 * Plays what has been started to its end, and shows each slice.
 * @param {Ask} ask
 * @param {(summary: Summary) => void} show
 * @param {number} [mostMs] It stops early after so long.
 * @returns {Promise<Summary>}
 */
export async function playedOut(ask, show, mostMs = Infinity) {
  const deadline = performance.now() + mostMs;
  for (let games = FIRST_SLICE; ; ) {
    const start = performance.now();
    const summary = await ask({ play: games });
    const took = performance.now() - start;
    show(summary);
    if (summary.is_done || performance.now() > deadline) return summary;
    games = Math.min(Math.ceil(games * Math.min(FASTEST_GROWTH, SLICE_MS / took)), 2 ** 30);
  }
}
