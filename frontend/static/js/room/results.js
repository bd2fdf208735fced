/** What the lobby says after a race: who won, what it meant, each round's link and the podium. */

/** @import { Room, Visit } from "./state.js" */
import { byId, fill, reveal, slot, syncRows } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { fetchMeaning } from "../ui/meaning.js";
import { followReviews } from "../ui/review-box.js";
import { highlightLine } from "./highlights.js";
import { playerIn, unsolvedAttempt } from "./state.js";
import { nextRaceLine, roundLine, verdictLine, verdictOf } from "./wording.js";

const OUTAGE = gettext("The server was down when the time ran out, so this race is not rated.");

/** @param {Visit} visit */
export function mountResults({ myId }) {
  const lobby = byId("lobby");
  const showMeaning = fetchedOnce(byId("meaning"), fetchMeaning);
  const showPodium = mountPodium();
  const showReview = followReviews(byId("review"));

  /** @param {Room} room */
  return (room) => {
    const { race, series } = room;
    const me = playerIn(room, myId);
    showReview(room.phase === "results" ? unsolvedAttempt(me) : null);
    if (!race) return;
    const notice = race.ends_because === "outage" ? OUTAGE : (me?.unranked_because ?? "");
    const changes = nextRaceLine(room);
    fill(lobby, {
      eyebrow: roundLine(room),
      heading: verdictLine(room, myId),
      subheading: "",
      highlight: highlightLine(me?.highlight),
      "next-race": changes,
      unranked: notice,
    });
    const { winners } = verdictOf(room);
    reveal(lobby, {
      own: Boolean(me?.highlight),
      // Under "You win!" it is plain whose the line is.
      whose: winners.length !== 1 || winners[0].id !== myId,
      changed: Boolean(changes),
      unranked: Boolean(notice),
      leaderboard: room.public,
      "last-series": series.previous !== null,
    });
    // Translators: The heading of the points at the end of a series.
    const table = series.champions ? gettext("Final table") : gettext("Points so far");
    byId("players-heading").textContent =
      series.rounds > 1 && series.id ? table : gettext("Results");

    const deals = (series.id ? series.deals : [race.deal]).map((id, index) => ({ id, index }));
    syncRows(byId("rounds"), "round-link", deals, (link, { id, index }) => {
      link.setAttribute("href", `/deals/${id}`);
      const round = gettext("Round %(round)s", { round: index + 1 });
      fill(link, { name: deals.length > 1 ? round : gettext("Chart and replays") });
    });

    slot(lobby, "leaderboard").setAttribute("href", `/leaderboards/${race.variant}`);
    slot(lobby, "last-series").setAttribute("href", `/series/${series.previous}`);

    // Ratings and ranks are for those who race strangers.
    showMeaning(room.public ? (me?.attempt ?? null) : null, me?.unranked_because);
    showPodium(room);
  };
}

export function mountPodium() {
  const showPodium = fetchedOnce(byId("podium-place"), fetchPodium);
  /** @param {Room} room */
  return (room) => {
    const { series } = room;
    const scorers = room.players.filter((player) => player.points);
    showPodium(series.champions?.length && !room.public ? series.id : null, [
      Boolean(room.club),
      scorers.map(({ label, points }) => [label, points]),
    ]);
  };
}

/**
 * Fills an element from the server, and again only when its subject or the facts about it change.
 * It is an extra: after a failure the element stays empty until the room next changes.
 * @param {HTMLElement} element
 * @param {(id: number) => Promise<Node[]>} load
 */
function fetchedOnce(element, load) {
  let shown = "";
  /** @param {number | null} id @param {unknown} facts */
  return async (id, facts) => {
    const key = JSON.stringify([id, facts]);
    if (key === shown) return;
    shown = key;
    element.hidden = true;
    const nodes = id === null ? [] : await load(id).catch(() => null);
    if (key !== shown) return;
    if (!nodes) shown = "";
    element.replaceChildren(...(nodes ?? []));
    element.hidden = !nodes?.length;
  };
}

/** @param {number} series */
async function fetchPodium(series) {
  const response = await fetch(`/series/${series}/podium`);
  if (!response.ok) throw new Error(response.statusText);
  return [document.createRange().createContextualFragment(await response.text())];
}
