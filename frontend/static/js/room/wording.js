/** The sentences that describe a room. */

import { sentences } from "../ui/joining.js";
import { gettext, ngettext } from "../ui/language.js";
/** @import { Player, Race, Room } from "./state.js" */
import { formatClock, listed, named, ordinal } from "../ui/words.js";
import { NOBODY, playerIn, racers, variantName } from "./state.js";

/** @type {Record<string, string>} */
const DEALS = {
  easy: gettext("Easy deals"),
  medium: gettext("Medium deals"),
  hard: gettext("Hard deals"),
  any: gettext("Any deal"),
};
const NO_UNDO = gettext("There is no undo.");
const OPEN_CARDS = gettext("Anyone may see the cards, so races do not count for the leaderboard.");

/** Only what differs from the usual, so that a plain room has a plain line. @param {Room} room */
export function settingsLine({ settings, public: isPublic }) {
  const { rounds, minutes, difficulty, last_call: lastCall } = settings;
  return [
    ngettext("%(count)s round", "%(count)s rounds", rounds),
    // A public race's limit is set when it starts, by who is in it.
    !isPublic &&
      ngettext("Up to %(count)s minute a round", "Up to %(count)s minutes a round", minutes),
    difficulty !== "easy" && DEALS[difficulty],
    lastCall === 0 && gettext("Everyone may finish"),
    !settings.undo && gettext("No undo"),
    settings.open_boards && gettext("Anyone may watch"),
    settings.locked && gettext("Locked room"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Room} room */
export function roundLine({ race, series: { id, round, rounds }, settings }) {
  const game = variantName(race?.variant ?? settings.variant);
  if (!id || rounds === 1) return game;
  return `${gettext("Round %(round)s of %(rounds)s", { round, rounds })} · ${game}`;
}

/**
 * What the host has just changed about the next race, if anything.
 * @param {Room} before
 * @param {Room} room
 * @param {number | null} myId
 */
export function changeLine(before, room, myId) {
  const [was, is] = [before, room].map(({ settings }) => [
    gettext("The next game is %(game)s.", { game: variantName(settings.variant) }),
    // Translators: The choice is such as "Hard deals".
    gettext("The host chose: %(choice)s.", { choice: DEALS[settings.difficulty] }),
    ngettext(
      "The time limit is %(count)s minute.",
      "The time limit is %(count)s minutes.",
      settings.minutes,
    ),
    settings.last_call
      ? ngettext(
          "Once someone has solved it, the rest get %(count)s more minute.",
          "Once someone has solved it, the rest get %(count)s more minutes.",
          settings.last_call,
        )
      : gettext("Everyone may play until the time limit."),
    ngettext("There will be %(count)s round.", "There will be %(count)s rounds.", settings.rounds),
    settings.undo ? gettext("Undo is allowed.") : NO_UNDO,
    settings.open_boards ? OPEN_CARDS : gettext("Your cards are private."),
    settings.head_starts ? gettext("Head starts are on.") : gettext("Head starts are off."),
  ]);
  const changes = is.filter((line) => !was.includes(line));
  if (changes.length && playerIn(before, myId)?.ready && !playerIn(room, myId)?.ready)
    changes.push(gettext("Press again when you are ready."));
  return sentences(changes);
}

/** How the next race will differ from the last. @param {Room} room */
export function nextRaceLine(room) {
  if (!room.race) return "";
  const {
    variant,
    wanted_difficulty: difficulty,
    minutes,
    last_call,
    undo,
    open_boards,
  } = room.race;
  const last = { ...room.settings, variant, difficulty, minutes, last_call, undo, open_boards };
  return changeLine({ ...room, settings: last }, room, null);
}

/** @param {Race} race @param {boolean} open Whether anyone may watch. */
export function dealLine({ difficulty, wanted_difficulty: wanted, undo }, open) {
  const missed = wanted !== "any" && difficulty !== wanted;
  return sentences([
    gettext("This deal can be solved."),
    missed && gettext("It may be easier or harder than the host chose."),
    !undo && NO_UNDO,
    open && OPEN_CARDS,
  ]);
}

/**
 * What stands between the room and its next race.
 * @param {Room} room
 * @param {number} myId
 * @param {boolean} timed Whether a timer is counting down.
 */
export function waitingLine(room, myId, timed) {
  const me = playerIn(room, myId);
  const present = room.players.filter((player) => player.seated && player.connected);
  if (me?.removed) return gettext("You are no longer in this club. Your result still counts.");
  if (room.dealing) return gettext("Finding a deal that can be solved…");
  if (room.settings.locked && myId !== NOBODY && !me?.seated && !timed)
    return gettext("The room is locked, so you can only watch.");
  if (room.public) {
    if (room.auto_start_at === null) return gettext("The timer starts when someone is ready.");
    return gettext("Bots fill the empty seats.");
  }
  if (room.may_hold) {
    const away = present.filter((player) => player.away);
    if (!timed && away.length)
      return gettext("Waiting for %(names)s to come back.", { names: namesOf(away) });
    const round = room.series.round + 1;
    if (round === room.series.rounds) return gettext("The last round is next.");
    return gettext("Round %(round)s is next.", { round });
  }
  if (present.length < 2) {
    return room.host === myId
      ? gettext("Invite a friend, or add a bot.")
      : gettext("A race needs two players.");
  }
  const awaited = present.filter((player) => !player.ready && !player.bot);
  const others = awaited.filter((player) => player.id !== myId && !player.practising);
  if (others.length) return gettext("Waiting for %(names)s.", { names: namesOf(others) });
  const learners = present.filter((player) => player.id !== myId && player.practising);
  if (learners.length) {
    // Translators: One player or several, who are learning the game in the guided practice.
    const line = gettext("Still practising: %(names)s.", { names: namesOf(learners) });
    const needsBot = room.host === myId && me?.seated && present.length - learners.length < 2;
    return sentences([line, needsBot && gettext("To start without waiting, add a bot.")]);
  }
  return awaited.length ? gettext("Waiting for you.") : gettext("Waiting for players.");
}

/** @param {Room} room @param {number} now */
export function timerLine({ auto_start_at: startsAt, dealing }, now) {
  const seconds = Math.ceil(((startsAt ?? 0) - now) / 1000);
  if (seconds <= 0 || dealing) return "";
  return ngettext("Starting in %(count)s second.", "Starting in %(count)s seconds.", seconds);
}

/** Why the race may end early. It names nobody, as a television shows it. @param {Room} room */
export function endingLine(room) {
  switch (room.race?.ends_because) {
    case "idle":
      return gettext("Unless someone moves, the race ends early.");
    case "gone":
      return gettext("Unless a racer comes back, the race ends early.");
    default:
      return "";
  }
}

/** Who won the round, or after the last one the series. @param {Room} room */
export function verdictOf(room) {
  const { champions, id, rounds } = room.series;
  const inSeries = id !== null && rounds > 1;
  const titled = inSeries && champions?.length;
  // The best place that still stands, since the operator may have voided the first.
  const placed = racers(room).filter((player) => player.place !== null);
  const winners = titled
    ? room.players.filter((player) => champions.includes(player.id))
    : placed.filter((player) => player.place === placed[0].place);
  return { winners, inSeries, titled };
}

/** @param {Room} room @param {number} myId */
export function verdictLine(room, myId) {
  const { winners, inSeries, titled } = verdictOf(room);
  const { round } = room.series;
  if (winners.length === 0) return gettext("Nobody won");
  const names = namesOf(winners);
  if (winners.length > 1)
    return titled
      ? gettext("%(names)s share the title", { names })
      : gettext("%(names)s share first place", { names });
  if (winners[0].id === myId) {
    // Translators: The reader may be of any gender, so "You win the title!" will do.
    if (titled) return gettext("You are the champion!");
    return inSeries ? gettext("You win round %(round)s!", { round }) : gettext("You win!");
  }
  if (titled) return gettext("%(name)s is the champion", { name: names });
  if (inSeries) return gettext("%(name)s wins round %(round)s", { name: names, round });
  return gettext("%(name)s wins", { name: names });
}

/** While others still race. @param {Player} me */
export function solvedLine({ time_ms: ms, place }) {
  if (!place) return "";
  const values = { time: formatClock(ms ?? 0), place: ordinal(place) };
  return gettext("You are in %(place)s place, with a time of %(time)s.", values);
}

/** @param {Player[]} players */
function namesOf(players) {
  return listed(players.map((player) => named(player.label)));
}
