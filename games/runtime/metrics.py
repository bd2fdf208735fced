"""What a process counts as it works. solitaire_site/monitoring.py adds the rest and serves it."""

from prometheus_client import Counter, Histogram

QUICK_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

COMMIT_SECONDS = Histogram(
    "solitaire_commit_seconds", "Time to commit one batch of moves", buckets=QUICK_SECONDS
)
FAILED_COMMITS = Counter("solitaire_failed_commits", "Batches of moves that were not stored")
WORKER_RESTARTS = Counter("solitaire_worker_restarts", "Times that the deal worker was restarted")
