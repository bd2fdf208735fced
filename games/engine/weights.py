"""What a variant tells the solver about its positions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    pass
