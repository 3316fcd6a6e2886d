// A page's way to Python. Nothing is loaded until the first call.

/**
 * @typedef {{loaded: number, total: number}} Progress in bytes; with all loaded, Python is starting
 * @typedef {{progress?: Progress, result?: unknown, error?: string, broken?: boolean}} Reply
 */

export const SERVE_THE_SITE =
  "Python cannot start in a page that was opened from a folder. In the site's folder, run " +
  "“python -m http.server”, and then open http://localhost:8000 in your browser.";
const NOT_LOADED = "Python could not be loaded. Check your connection, and try again.";

/** Python could not start. The message is for the reader. */
export class NoPython extends Error {}

/** A call took longer than it was allowed, and was stopped. */
export class TooSlow extends Error {}

export class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();

  /** @param {(progress: Progress) => void} onProgress */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  /**
   * Call a function by its full name. Its arguments and result are whatever JSON can hold. Calls
   * run one at a time, in order. After one has been stopped, the next starts Python anew.
   * @param {string} name
   * @param {unknown[]} values
   * @param {number} seconds its limit, if any; starting Python does not count
   * @returns {Promise<any>}
   */
  call(name, values = [], seconds = Infinity) {
    const result = this.#lastCall.then(async () => {
      const worker = this.#worker ?? (await this.#start());
      worker.postMessage({ name, values });
      return this.#reply(worker, seconds);
    });
    this.#lastCall = result.catch(() => {});
    return result;
  }

  async #start() {
    if (location.protocol === "file:") throw new NoPython(SERVE_THE_SITE);
    const worker = new Worker("python/worker.js", { type: "module" });
    try {
      await this.#reply(worker, Infinity);
    } catch (cause) {
      throw new NoPython(`${NOT_LOADED} (${cause instanceof Error ? cause.message : cause})`);
    }
    this.#worker = worker;
    return worker;
  }

  /**
   * @param {Worker} worker
   * @param {number} seconds
   */
  #reply(worker, seconds) {
    let timer = 0;
    const reply = new Promise((resolve, reject) => {
      const stop = (/** @type {Error} */ error) => {
        worker.terminate();
        this.#worker = null;
        reject(error);
      };
      if (Number.isFinite(seconds)) timer = setTimeout(() => stop(new TooSlow()), 1000 * seconds);
      worker.onerror = (event) => {
        event.preventDefault();
        stop(new Error(event.message ?? "python/worker.js did not load"));
      };
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
        if (data.progress) this.onProgress(data.progress);
        else if (data.broken) stop(new Error(data.error));
        else if (data.error) reject(new Error(data.error));
        else resolve(data.result);
      };
    });
    return reply.finally(() => clearTimeout(timer));
  }
}

/**
 * In words, for the reader.
 * @param {Progress} progress
 */
export function describeProgress({ loaded, total }) {
  if (loaded >= total) return "Starting Python…";
  return `Loading Python: ${Math.floor(loaded / 1e6)} of ${Math.ceil(total / 1e6)} MB…`;
}
