/** The sentences that describe a room. */

/** @import { Player, Race, Room } from "./state.js" */
import { counted, formatClock, listed, named, ordinal } from "../ui/words.js";
import { NOBODY, playerIn, racers, variantName } from "./state.js";

/** @type {Record<string, string>} */
const DEALS = { easy: "Easy deals", medium: "Medium deals", hard: "Hard deals", any: "Any deal" };
const OPEN_CARDS = "Anyone may watch, so this doesn't count for the leaderboard.";

/** Only what differs from the usual, so that a plain room has a plain line. @param {Room} room */
export function settingsLine({ settings }) {
  const { rounds, minutes, difficulty, last_call: lastCall } = settings;
  return [
    `${counted(rounds, "round")} of up to ${counted(minutes, "minute")}`,
    difficulty !== "easy" && DEALS[difficulty].toLowerCase(),
    lastCall === 0 && "everyone may finish",
    !settings.undo && "no undo",
    settings.open_boards && "anyone may watch",
    settings.locked && "locked",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Room} room */
export function roundLine({ race, series, settings }) {
  const game = variantName(race?.variant ?? settings.variant);
  return series.id && series.rounds > 1
    ? `Round ${series.round} of ${series.rounds} · ${game}`
    : game;
}

/**
 * What the host has just changed about the next race, if anything.
 * @param {Room} before
 * @param {Room} room
 * @param {number | null} myId
 */
export function changeLine(before, room, myId) {
  const [was, is] = [before, room].map(({ settings }) => [
    `The next game is ${variantName(settings.variant)}.`,
    `The host chose ${DEALS[settings.difficulty].toLowerCase()}.`,
    `The time limit is ${counted(settings.minutes, "minute")}.`,
    settings.last_call
      ? `Once someone has solved it, the rest get ${counted(settings.last_call, "more minute")}.`
      : "Everyone gets all the time there is.",
    `There will be ${counted(settings.rounds, "round")}.`,
    settings.undo ? "Undo is allowed." : "There is no undo.",
    settings.open_boards ? OPEN_CARDS : "Your cards are private.",
    settings.head_starts ? "Head starts are on." : "Head starts are off.",
  ]);
  const changes = is.filter((line) => !was.includes(line));
  if (changes.length && playerIn(before, myId)?.ready && !playerIn(room, myId)?.ready)
    changes.push("Press again when you are ready.");
  return changes.join(" ");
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
  const missed = wanted !== "any" && `No ${wanted} deal was ready, so it may be of any difficulty.`;
  return [
    "This deal can be solved.",
    difficulty ? `It is graded ${difficulty}.` : missed,
    !undo && "There is no undo.",
    open && OPEN_CARDS,
  ]
    .filter(Boolean)
    .join(" ");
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
  if (me?.removed) return "You are no longer in this club. Your result stands.";
  if (room.dealing) return "Finding a deal that can be solved…";
  if (room.settings.locked && myId !== NOBODY && !me?.seated && !timed)
    return "The room is locked, so you can only watch.";
  if (room.public) {
    if (room.auto_start_at === null) return "The timer starts when someone is ready.";
    return "Bots fill the empty seats.";
  }
  if (room.may_hold) {
    const away = namesOf(present.filter((player) => player.away));
    if (!timed && away.length) return `Waiting for ${listed(away)} to come back.`;
    const next = room.series.round + 1;
    return next === room.series.rounds ? "The last round is next." : `Round ${next} is next.`;
  }
  if (present.length < 2) {
    return room.host === myId ? "Invite a friend, or add a bot." : "A race needs two players.";
  }
  const awaited = present.filter((player) => !player.ready && !player.bot);
  const names = namesOf(awaited.filter((player) => player.id !== myId));
  if (names.length < awaited.length) names.unshift("you");
  return names.length ? `Waiting for ${listed(names)}.` : "Waiting for players.";
}

/** @param {Room} room @param {number} now */
export function timerLine({ auto_start_at: startsAt, dealing }, now) {
  const seconds = Math.ceil(((startsAt ?? 0) - now) / 1000);
  return seconds > 0 && !dealing ? `Starting in ${counted(seconds, "second")}.` : "";
}

/** Why the race may end early. It names nobody, as a television shows it. @param {Room} room */
export function endingLine(room) {
  switch (room.race?.ends_because) {
    case "idle":
      return "Unless someone moves, the race ends early.";
    case "gone":
      return "Unless a racer comes back, the race ends early.";
    default:
      return "";
  }
}

/**
 * Who won the round, or after the last one the series.
 * @param {Room} room
 * @param {number} myId
 */
export function verdictLine(room, myId) {
  const { champions, id, rounds, round } = room.series;
  const inSeries = id !== null && rounds > 1;
  const titled = inSeries && champions?.length;
  // The best place that still stands, since the operator may have voided the first.
  const placed = racers(room).filter((player) => player.place !== null);
  const winners = titled
    ? room.players.filter((player) => champions.includes(player.id))
    : placed.filter((player) => player.place === placed[0].place);
  if (winners.length === 0) return "Nobody won this one";
  const names = listed(namesOf(winners));
  if (winners.length > 1) return titled ? `${names} share the title` : `${names} tie`;
  const mine = winners[0].id === myId;
  if (titled) return mine ? "You are the champion!" : `${names} is the champion`;
  if (inSeries) return mine ? `You win round ${round}!` : `${names} wins round ${round}`;
  return mine ? "You win!" : `${names} wins`;
}

/** While others still race. @param {Player} me */
export function solvedLine({ time_ms: ms, place }) {
  return place ? `You solved it in ${formatClock(ms ?? 0)} and came ${ordinal(place)}.` : "";
}

/** @param {Player[]} players */
function namesOf(players) {
  return players.map((player) => named(player.label));
}
