"""Plays whole games with one engine process, through the calls that lichess-bot makes.

Usage: bot.py ENGINE [ARGUMENT...]. It prints a line of JSON for each game. python-chess raises
an error on an option that is not declared, a value out of range or an illegal move.
"""

import json
import logging
import random
import sys
import time

import chess
import chess.engine
import chess.variant

OPTIONS = {"Move Overhead": 10, "Threads": 2, "Hash": 48, "SyzygyPath": "", "UCI_ShowWDL": True}
GAMES = [
    ("chess", chess.Board(), {"UCI_LimitStrength": True, "UCI_Elo": 2000}),
    ("crazyhouse", chess.variant.CrazyhouseBoard(), {"UCI_LimitStrength": False, "Skill Level": 10}),
    ("chess960", chess.Board.from_chess960_pos(0), {"Skill Level": 20}),
]
CLOCK, INCREMENT = 1.0, 0.02  # seconds


class Transcript(logging.Handler):
    """Keeps the lines that python-chess logs: all that passes either way, and its complaints."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.complaints: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        kept = self.complaints if record.levelno >= logging.WARNING else self.lines
        kept.append(record.getMessage())


def play(engine: chess.engine.SimpleEngine, name: str, board: chess.Board) -> int:
    """Plays White against an opponent that makes the expected reply one time in three.

    It returns the number of moves that came with a score, by which a bot resigns or offers a draw.
    """
    opponent, clock, scored = random.Random(name), CLOCK, 0
    while not board.is_game_over():
        if not board.move_stack:  # The clocks have not started, and the bot does not ponder.
            limit = chess.engine.Limit(time=0.05)
        else:
            limit = chess.engine.Limit(white_clock=clock, black_clock=CLOCK, white_inc=INCREMENT, black_inc=INCREMENT)
        started = time.monotonic()
        result = engine.play(board, limit, game=name, info=chess.engine.INFO_ALL, ponder=bool(board.move_stack))
        clock = max(clock - (time.monotonic() - started), 0) + INCREMENT  # A busy machine loses no game.
        if result.move is None:
            sys.exit(f"{name}: no move in {board.fen()}: {result}")
        scored += "score" in result.info
        board.push(result.move)
        if not board.is_game_over():
            expected = result.ponder if board.fullmove_number % 3 == 2 else None
            board.push(expected or opponent.choice(list(board.legal_moves)))
    return scored


def start() -> chess.engine.SimpleEngine:
    """Starts the engine, again if a busy machine kept its members from declaring their variants in time."""
    for _ in range(5):
        engine = chess.engine.SimpleEngine.popen_uci(sys.argv[1:], timeout=120)
        if "UCI_Variant" in engine.options:
            return engine
        engine.quit()
    sys.exit("the engine does not declare UCI_Variant")


def main() -> None:
    transcript = Transcript()
    chess.engine.LOGGER.addHandler(transcript)
    chess.engine.LOGGER.setLevel(logging.DEBUG)
    with start() as engine:
        engine.configure(OPTIONS)
        for name, board, strength in GAMES:
            engine.configure(strength)
            scored = play(engine, name, board)
            engine.ping()  # ends any pondering
            lines, transcript.lines = transcript.lines, []
            complaints, transcript.complaints = transcript.complaints, []
            game = {"name": name, "result": board.result(), "scored": scored, "lines": lines, "complaints": complaints}
            print(json.dumps(game))
        engine.quit()


if __name__ == "__main__":
    main()
