"""Fits `expert`'s networks to simulated rounds, and writes games/bots/weights.json.

A round's score is mostly luck, and a network fitted straight to it learns the luck. So the targets
replace the other seats' going out, and what they owe, by the fitted chance and mean of each, and
subtract what the luck of the seat's own draw explains.
"""

import json
import warnings
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, Self

import numpy as np
from rich.progress import track
from sklearn.neural_network import MLPRegressor

from benchmarks.self_play import Turn, play
from games.bots.network import WEIGHTS

ROUNDS = 10_000
RATES = (1e-2, 3e-3, 1e-3, 2e-4)
#: For each pass over `later`: how much of a target comes from the turns that really followed,
#: against the current estimate (the λ of temporal-difference learning), and the learning rate.
PASSES = [(1, 1e-2), (0.7, 5e-3), (0.7, 5e-3), (0.7, 3e-3)]
PASSES += [(0.3, rate) for rate in (3e-3, 2e-3, 1e-3, 1e-3, 3e-4, 1e-4)]
POINTS, DISTANCE = 0, 1  # places among a hand's features


class Fit:
    def __init__(self, inputs: Any, *, units: int, scale: float) -> None:
        """`scale` is the targets' usual size."""
        self.inputs, self.scale = np.array(inputs, dtype=float), scale
        self.mean, self.spread = self.inputs.mean(0), self.inputs.std(0) + 1e-9
        self.model = MLPRegressor(
            hidden_layer_sizes=(units,),
            alpha=0.07,
            batch_size=256,
            max_iter=8,
            n_iter_no_change=1000,
            warm_start=True,
            random_state=0,
        )

    def learn(self, targets: Any, rates: Sequence[float] = RATES) -> Self:
        for rate in rates:
            self.model.set_params(learning_rate_init=rate)
            self.model.fit((self.inputs - self.mean) / self.spread, np.array(targets) / self.scale)
        return self

    def __call__(self, inputs: Any) -> np.ndarray:
        return self.model.predict((np.array(inputs) - self.mean) / self.spread) * self.scale

    def layers(self) -> dict[str, list[list[float]]]:
        """With the scaling of inputs and outputs folded into the weights."""
        (first, last), (first_bias, last_bias) = self.model.coefs_, self.model.intercepts_
        first = first / self.spread[:, None]
        hidden = np.column_stack([first_bias - self.mean @ first, first.T])
        outputs = np.column_stack([last_bias, last.T]) * self.scale
        return {"hidden": hidden.round(5).tolist(), "outputs": outputs.round(5).tolist()}


def fit_later(turns: list[Turn], ends: Fit, collects: Fit) -> dict[str, Fit]:
    """From the turns after which the seat had another, in the order played."""
    later = Fit([turn.kept for turn in turns], units=32, scale=20)
    nexts = [turn.next for turn in turns]
    rows = {id(turn): row for row, turn in enumerate(turns)}
    tables = [turn.table for turn in nexts]
    ending, collected = ends(tables).clip(0, 1), collects(tables)
    kept_next = np.array([turn.next.kept or turn.kept for turn in turns], dtype=float)
    away = later.inputs[:, DISTANCE].clip(1, 4)
    luck = np.array([turn.luck for turn in nexts])
    luck = np.column_stack([luck * (away == each)[:, None] for each in (1, 2, 3, 4)])

    def targets(real: float, estimates: np.ndarray) -> np.ndarray:
        found = np.zeros((len(turns), 2))
        for row, turn in reversed(list(enumerate(nexts))):
            if turn.kept is None:
                found[row] = collected[row], 0
                continue
            after = estimates[row]
            if id(turn) in rows:
                after = real * found[rows[id(turn)]] + (1 - real) * after
            found[row] = (1 - ending[row]) * after + (0, ending[row] * turn.kept[POINTS])
        return found - luck @ np.linalg.lstsq(luck, found)[0]

    estimates = np.zeros((len(turns), 2))
    for real, rate in PASSES:
        estimates = later.learn(targets(real, estimates), [rate])(kept_next)
    surprise = targets(0, estimates) - later(later.inputs)
    from_stock = np.array([turn.is_from_stock for turn in nexts])
    stock = Fit(later.inputs[from_stock], units=8, scale=10).learn(surprise[from_stock])
    return {"later": later, "stock": stock}


def fit(turns: list[Turn]) -> dict[str, Fit]:
    discards = [turn for turn in turns if turn.kept]
    wins = [turn for turn in turns if turn.collected is not None]
    ends = Fit([turn.table for turn in discards], units=8, scale=0.3)
    ends.learn([turn.next is None for turn in discards])
    collects = Fit([turn.table for turn in wins], units=6, scale=30)
    collects.learn([turn.collected for turn in wins])
    taken = Fit([turn.discard for turn in discards], units=16, scale=0.5)
    taken.learn([turn.was_taken for turn in discards])
    lived = [turn for turn in discards if turn.next]
    return {"ends": ends, "collects": collects, "taken": taken, **fit_later(lived, ends, collects)}


def main() -> None:
    warnings.filterwarnings("ignore", "Stochastic Optimizer")  # The passes are counted out.
    with ProcessPoolExecutor() as pool:
        rounds = track(pool.map(play, range(ROUNDS), chunksize=16), "Playing", total=ROUNDS)
        turns = [turn for round in rounds for turn in round]
    layers = {name: fitted.layers() for name, fitted in fit(turns).items()}
    WEIGHTS.write_text(json.dumps(layers) + "\n")


if __name__ == "__main__":
    main()
