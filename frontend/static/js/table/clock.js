/** The attempt's clock, which follows the server's and never goes back. */

export class Clock {
  #elapsed = 0;
  /** When `#elapsed` was true, or null while stopped. @type {number | null} */
  #since = null;

  get ms() {
    return this.#elapsed + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /** A frame that was slow on its way says less than the clock already shows. @param {number} elapsed @param {boolean} running */
  follow(elapsed, running) {
    this.#elapsed = Math.max(elapsed, this.ms);
    this.#since = running ? performance.now() : null;
  }

  /** The server's word on a finished game is final. @param {number} elapsed */
  stopAt(elapsed) {
    this.#elapsed = elapsed;
    this.#since = null;
  }
}
