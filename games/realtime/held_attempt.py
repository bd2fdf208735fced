"""An attempt held in memory: its position, its log and its clock."""

from typing import cast

from games import clock
from games.attempts.access import find_attempt
from games.attempts.log import ENTRY_BYTES, entry_at, moves_in, pack_entry, replay
from games.attempts.models import Attempt, Mode, State, Unranked
from games.attempts.storage import Append, read_log
from games.engine.cards import FACE_DOWN
from games.engine.game import View
from games.engine.moves import IllegalMove, Move, format_move, parse_move, stopping_at
from games.engine.records import check_head_start_stays
from games.frames import BoardFrame, EndedFrame, Ending

MAX_MOVES = 10_000


class HeldAttempt:
    """Runs ahead of the database between `play` and the commit; if that fails, load it afresh."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.log = bytearray(log := read_log(attempt) if attempt.move_count else b"")
        self.n = len(log) // ENTRY_BYTES
        self.game = replay(attempt.deal, log)
        self._last_ms = entry_at(log, self.n - 1)[1] if log else 0
        self.starts_at = attempt.started_at.timestamp()
        self.deadline = attempt.deadline.timestamp()

    @classmethod
    def load(cls, attempt_id: int) -> "HeldAttempt":
        return cls(find_attempt(attempt_id))

    def play(self, n: int, written: str, arrived: float) -> View:
        """Make move `n`, or recognise it as made already. Returns the piles that it changed."""
        attempt, game = self.attempt, self.game
        move = stopping_at(attempt.head_start_moves, parse_move(game.variant, written))
        # In the countdown, the answer to a repeat would give away a head start's moves and cards.
        if 1 <= n <= self.n and not attempt.paused_at and arrived >= self.starts_at:
            return self._repeat(n, move)
        if objection := self._objection(n, move, arrived):
            raise objection
        check_head_start_stays(game, move, attempt.head_start_moves)
        changed = game.play(move)
        ms = self._last_ms = self._clock_at(arrived)
        self.log += pack_entry(move, ms)
        self.n += 1
        if game.banked > attempt.best:
            attempt.best, attempt.best_ms = game.banked, ms
        return game.view(changed)

    def moves_after(self, n: int) -> Append:
        attempt, entries = self.attempt, bytes(self.log[n * ENTRY_BYTES :])
        return Append(attempt.id, n, entries, self.game.banked, attempt.best, attempt.best_ms)

    def describe_board(self, epoch: int) -> BoardFrame:
        attempt, game, deal = self.attempt, self.game, self.attempt.deal
        paused = attempt.state == State.PLAYING and attempt.paused_at is not None
        piles, names = game.view(), [pile.name for pile in game.variant.piles]
        return {
            "type": "board",
            "attempt": attempt.pk,
            "n": self.n,
            "piles": {pile: [FACE_DOWN] * len(piles[pile]) for pile in piles} if paused else piles,
            "variant": attempt.slug,
            "mode": Mode(attempt.mode),
            "state": "paused" if paused else State(attempt.state),
            "banked": game.banked,
            "best": attempt.best,
            "elapsed_ms": self._elapsed_ms(),
            "paused_ms": attempt.paused_ms,
            "deadline_at": clock.epoch_ms(attempt.deadline),
            "undo": attempt.allows_undo,
            "assists": attempt.assists,
            "ranked": attempt.ranked,
            "unranked_because": attempt.unranked_because,
            "seed": None if deal.secret else deal.seed,
            "proven": deal.proven,
            "difficulty": deal.difficulty or None,
            "moves": [format_move(game.variant, move) for move in moves_in(bytes(self.log))],
            "lead_in": attempt.lead_in,
            "head_start": attempt.head_start if attempt.unranked == Unranked.HEAD_STARTS else None,
            "standing": [(names[step[0]], names[step[1]], *step[2:]) for step in game.undo_stack],
            "epoch": epoch,
        }

    def describe_end(self) -> EndedFrame:
        attempt = self.attempt
        return {
            "type": "ended",
            "attempt": attempt.pk,
            "state": cast(Ending, attempt.state),
            "best": attempt.best,
            "time_ms": attempt.best_ms,
            "ranked": attempt.ranked,
            "unranked_because": attempt.unranked_because,
            "deal": attempt.deal_id,
        }

    def _objection(self, n: int, move: Move, arrived: float) -> IllegalMove | None:
        if self.attempt.state != State.PLAYING:
            return IllegalMove("move_after_end")
        if self.attempt.paused_at:
            return IllegalMove("move_while_paused")
        if arrived < self.starts_at:
            return IllegalMove("race_not_started")
        if arrived > self.deadline:
            return IllegalMove("time_up")
        if n != self.n + 1:
            return IllegalMove("move_out_of_order", n=self.n + 1)
        if n > MAX_MOVES:
            return IllegalMove("move_limit", most=MAX_MOVES)
        if not self.attempt.allows_undo and move.takes_back:
            return IllegalMove("undo_not_allowed")
        return None

    def _repeat(self, n: int, move: Move) -> View:
        game = self.game
        if (stored := entry_at(self.log, n - 1)[0]) != move:
            raise IllegalMove("move_stale", n=n, move=format_move(game.variant, stored))
        if move.takes_back or game.variant.piles[move.source].refills:
            return game.view()
        return game.view((move.source, move.target))

    def _clock_at(self, moment: float) -> int:
        """Never earlier than the last move, even if the machine's clock is set back."""
        return max(round((moment - self.starts_at) * 1000) - self.attempt.paused_ms, self._last_ms)

    def _elapsed_ms(self) -> int:
        attempt = self.attempt
        if attempt.state == State.CLEARED:
            return attempt.best_ms
        if attempt.awaits_cards:  # It ended unseen.
            return 0
        paused_at = None if attempt.ranked else attempt.paused_at  # A ranked clock never stops.
        stopped = paused_at or attempt.scored_at or clock.now()
        return self._clock_at(min(stopped.timestamp(), self.deadline))
