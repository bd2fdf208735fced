/** Types only. `python -m tests.support.frame_types` writes this from the server's. */

/**
 * @typedef {{type: "board", attempt: number, n: number, piles: Record<string, string[]>,
 *   variant: string, mode: "race" | "daily" | "challenge" | "solo" | "ghost" | "practice",
 *   state: "playing" | "cleared" | "resigned" | "timed_out" | "paused", banked: number,
 *   best: number, elapsed_ms: number, paused_ms: number, deadline_at: number, undo: boolean,
 *   assists: ("hint" | "rescue" | "pause")[], ranked: boolean, unranked_because: string | null,
 *   seed: string | null, proven: boolean, difficulty: string | null, moves: string[],
 *   lead_in: number, head_start: number | null, standing: [string, string, number, boolean,
 *   boolean][], epoch: number}} BoardFrame
 * @typedef {{type: "ack", n: number, piles: Record<string, string[]>}} AckFrame
 * @typedef {{type: "reject", n: number, code: string, reason: string}} RejectFrame
 * @typedef {{type: "ended", attempt: number, state: "cleared" | "resigned" | "timed_out",
 *   best: number, time_ms: number, ranked: boolean, unranked_because: string | null,
 *   deal: number}} EndedFrame
 * @typedef {{type: "storage", ok: boolean}} StorageFrame
 * @typedef {{id: number, name: string, bot: string | null, timeline: [number, number][],
 *   best: number, time_ms: number, paused: boolean, helped: boolean, head_start: number,
 *   own: boolean}} Ghost
 * @typedef {{type: "ghosts", ghosts: Ghost[]}} GhostsFrame
 * @typedef {{type: "error", code: string, reason: string}} ErrorFrame
 * @typedef {{type: "pong", now: number}} PongFrame
 * @typedef {{variant: string, difficulty: string, minutes: number, rounds: number,
 *   last_call: number, undo: boolean, open_boards: boolean, head_starts: boolean,
 *   locked: boolean}} RoomSettings
 * @typedef {{deal: number, number: number, variant: string, cards: number, difficulty: string |
 *   null, wanted_difficulty: string, minutes: number, last_call: number, fingerprint: string,
 *   starts_at: number, ends_at: number, ends_because: string, deadline_at: number,
 *   entry_until: number, waiting_since: number | null, undo: boolean, open_boards: boolean,
 *   seed: string | null}} RoomRace
 * @typedef {{id: number | null, round: number, rounds: number, deals: number[], champions: number[]
 *   | null, previous: number | null}} RoomSeries
 * @typedef {{requests: number}} RoomClub
 * @typedef {{code: "won_with_first_solve" | "rounds_won" | "best_time" | "first_unaided" |
 *   "close_finish" | "first_solve" | "solved" | "most_cards" | "nearly" | "improved" | "cards_home"
 *   | "cards_added" | "took_part", values: Record<string, number>}} Highlight
 * @typedef {{id: number, name: string, label: string, worded: boolean, emblem: number, bot: string
 *   | null, seated: boolean, removed: boolean, ready: boolean, practising: boolean,
 *   connected: boolean, away: boolean, wins: number, points: number, round_points: number | null,
 *   rank: number | null, rank_before: number | null, head_start: number, head_start_fixed: boolean,
 *   race_head_start: number, attempt: number | null, state: "playing" | "cleared" | "resigned" |
 *   "timed_out" | null, banked: number, best: number, time_ms: number | null, place: number | null,
 *   highlight: Highlight | null, caveats: string[], unranked_because: string | null}} RoomPlayer
 * @typedef {{id: number, label: string}} FormerPlayer
 * @typedef {{type: "room", code: string, now: number, phase: "lobby" | "countdown" | "racing" |
 *   "results", host: number | null, public: boolean, auto_start_at: number | null,
 *   may_hold: boolean, dealing: boolean, settings: RoomSettings, wide_gap: boolean, race: RoomRace
 *   | null, series: RoomSeries, club: RoomClub | null, players: RoomPlayer[],
 *   left: FormerPlayer[]}} RoomFrame
 * @typedef {{type: "progress", banked: Record<string, number>}} ProgressFrame
 * @typedef {{type: "reaction", player: number, emoji: string}} ReactionFrame
 * @typedef {{type: "watched", player: number, n: number,
 *   piles: Record<string, string[]>}} WatchedFrame
 * @typedef {BoardFrame | AckFrame | RejectFrame | EndedFrame | StorageFrame | GhostsFrame |
 *   ErrorFrame | PongFrame | RoomFrame | ProgressFrame | ReactionFrame | WatchedFrame} ServerFrame
 * @typedef {{type: "move", attempt: number, n: number, move: string, epoch?: number |
 *   null}} MoveFrame
 * @typedef {{type: "resign" | "pause" | "resume", attempt: number}} AttemptFrame
 * @typedef {{type: "ping" | "sync" | "start" | "leave" | "enter" | "still_playing"}} PlainFrame
 * @typedef {{type: "ready", ready?: boolean}} ReadyFrame
 * @typedef {{type: "practising", practising?: boolean}} PractisingFrame
 * @typedef {{type: "hold", hold?: boolean}} HoldFrame
 * @typedef {{variant?: string | null, difficulty?: "easy" | "medium" | "hard" | "any" | null,
 *   minutes?: number | null, rounds?: number | null, last_call?: number | null, undo?: boolean |
 *   null, open_boards?: boolean | null, head_starts?: boolean | null, locked?: boolean | null,
 *   type: "settings"}} SettingsFrame
 * @typedef {{type: "add_bot", strength: "novice" | "regular" | "expert"}} AddBotFrame
 * @typedef {{type: "remove", player: number}} RemoveFrame
 * @typedef {{type: "head_start", player: number, tenths: number | null}} HeadStartFrame
 * @typedef {{type: "react", emoji: "👏" | "😂" | "😮" | "😭" | "🔥" | "👋"}} ReactFrame
 * @typedef {{type: "watch", player: number | null}} WatchFrame
 * @typedef {MoveFrame | AttemptFrame | PlainFrame | ReadyFrame | PractisingFrame | HoldFrame |
 *   SettingsFrame | AddBotFrame | RemoveFrame | HeadStartFrame | ReactFrame |
 *   WatchFrame} ClientFrame
 */

export {};
