/**
 * Milliseconds as a stopwatch shows them: 4:07.
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const lead = hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${lead}:${String(seconds % 60).padStart(2, "0")}`;
}
