"""A bidder's answers, kept on disk and shared by any number of processes."""

import sqlite3

BATCH = 2_000
PATIENCE = 120  # seconds to wait for another process's write


class Remembered:
    """Stands in for a bidder whose ``fingerprint`` changes whenever its calls might."""

    def __init__(self, bidder, path):
        self._bidder, self._unsaved, self.name = bidder, {}, bidder.name
        self._store = sqlite3.connect(path, timeout=PATIENCE)
        self._store.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS answers (question PRIMARY KEY, call, rule) WITHOUT ROWID"
        )

    def call(self, board, auction):
        hand, calls = board.deal[auction.turn], " ".join(map(str, auction.calls))
        question = (
            f"{self._bidder.fingerprint} {hand.bits:x} {board.dealer} {board.vulnerable} {calls}"
        )
        query = "SELECT call, rule FROM answers WHERE question = ?"
        answer = self._unsaved.get(question) or self._store.execute(query, [question]).fetchone()
        if answer is None:
            answer = self._unsaved[question] = self._bidder.call(board, auction)
            if len(self._unsaved) >= BATCH:
                self._save()
        return answer

    def close(self):
        self._save()
        self._store.close()

    def _save(self):
        rows = [(question, *answer) for question, answer in self._unsaved.items()]
        with self._store:
            self._store.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", rows)
        self._unsaved.clear()
