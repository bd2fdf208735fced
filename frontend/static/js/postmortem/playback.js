/** Steps through a record's moves at the pace at which they were made. */

/** A replay is for watching moves, so a long think is cut to this. */
const LONGEST_WAIT_MS = 3000;
/** The pace of a record that has no times. */
const STEADY_MS = 800;

export class Playback {
  n = 0;
  length = 0;
  speed = 1;
  playing = false;
  /** @type {number[] | undefined} */
  #times;
  #timer = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {number} length
   * @param {number[] | undefined} times
   */
  load(length, times) {
    this.length = length;
    this.#times = times;
  }

  /** The clock after this many moves, if the record has times. */
  timeAt(n = this.n) {
    return this.#times && (this.#times[n - 1] ?? 0);
  }

  /** @param {number} n */
  seek(n, playing = false) {
    clearTimeout(this.#timer);
    this.n = Math.max(0, Math.min(this.length, n));
    this.playing = playing && this.n < this.length;
    if (this.playing)
      this.#timer = window.setTimeout(() => this.seek(this.n + 1, true), this.#wait());
    this.#onChange();
  }

  toggle() {
    this.seek(this.n === this.length ? 0 : this.n, !this.playing);
  }

  #wait() {
    const [now, next] = [this.timeAt(), this.timeAt(this.n + 1)];
    const think = now === undefined || next === undefined ? STEADY_MS : next - now;
    return Math.min(think, LONGEST_WAIT_MS) / this.speed;
  }
}
