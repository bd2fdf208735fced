/** The sentences that describe a room. */

/** @import { Player, Race, Room } from "./state.js" */
import { counted, formatClock, listed, named, ordinal } from "../ui/words.js";
import { betweenRounds, playerIn, racers, variantName } from "./state.js";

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
 * @param {number} myId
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
  ]);
  const changes = is.filter((line) => !was.includes(line));
  if (changes.length && playerIn(before, myId)?.ready && !playerIn(room, myId)?.ready)
    changes.push("Press again when you are ready.");
  return changes.join(" ");
}

/** @param {Race} race */
export function dealLine({ difficulty, wanted_difficulty: wanted, undo, open_boards: open }) {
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
 */
export function waitingLine(room, myId) {
  const present = room.players.filter((player) => player.seated && player.connected);
  if (playerIn(room, myId)?.removed) return "You are no longer in this club. Your result stands.";
  if (room.dealing) return "Finding a deal that can be solved…";
  if (room.settings.locked && !playerIn(room, myId)?.seated) {
    if (room.auto_start_at === null) return "The room is locked, so you can only watch.";
  }
  if (room.auto_start_at !== null) {
    if (room.public) return "Bots fill the empty seats.";
    const next = room.series.round + 1;
    return next === room.series.rounds ? "The last round is next." : `Round ${next} is next.`;
  }
  if (room.public) return "The timer starts when someone is ready.";
  if (present.length < 2) {
    return room.host === myId ? "Invite a friend, or add a bot." : "A race needs two players.";
  }
  const awaited = present.filter((player) => !player.ready && !player.bot);
  const names = namesOf(awaited.filter((player) => player.id !== myId));
  if (names.length < awaited.length) names.unshift("you");
  const waiting = names.length ? `Waiting for ${listed(names)}.` : "Waiting for players.";
  return betweenRounds(room) ? `The timer is on hold. ${waiting}` : waiting;
}

/** Why the race may end before its time limit. @param {Room} room */
export function endingLine(room) {
  const playing = racers(room).filter((player) => player.state === "playing" && !player.bot);
  const names = listed(namesOf(playing));
  switch (room.race?.ends_because) {
    case "idle":
      return `Waiting for ${names}. Unless they move, the race ends early.`;
    case "gone":
      return `Waiting for ${names}. Unless they come back, the race ends early.`;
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

/**
 * @param {Room} room
 * @param {number} myId
 */
export function ownResultLine(room, myId) {
  const me = playerIn(room, myId);
  const { champions, rounds } = room.series;
  if (champions && rounds > 1 && me?.points && me.rank) {
    return `You finished ${ordinal(me.rank)} with ${counted(me.points, "point")}.`;
  }
  if (!me?.state || me.place === null) return "";
  return me.state === "cleared"
    ? `You solved it in ${formatClock(me.time_ms ?? 0)} and came ${ordinal(me.place)}.`
    : `You got ${counted(me.best, "card")} home and came ${ordinal(me.place)}.`;
}

/** @param {Player[]} players */
function namesOf(players) {
  return players.map((player) => named(player.label));
}
