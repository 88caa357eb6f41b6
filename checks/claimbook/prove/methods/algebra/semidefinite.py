"""A small interior-point solver for semidefinite feasibility, in floating point."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from claimbook.budget import Budget, charge
from claimbook.numeric.arrays import Array

MAX_STEPS = 45
_STEP_COST, _ENTRY_COST = 2e-4, 2e-10
_RANK_TOLERANCE = 1e-11
_INCONSISTENT = 1e-7  # what a dependent constraint may miss its target by
_START = 10  # the first iterate, as a multiple of the identity
_CONVERGED = 1e-13
_SMALL_GAP = 1e-4  # from here on, stop once the margin is clearly not 0
_CLEAR_FACTOR = 100
_CLEAR_MARGIN = 1e-6
_TO_BOUNDARY = 0.95  # how much of the way to the cone's boundary a step goes
_LEAST_CENTRING = 0.05


def most_interior(blocks: Sequence[Array], target: Array, budget: Budget) -> tuple[float, list[Array]] | None:
    """The greatest least eigenvalue, up to 1, of matrices X with `sum(<blocks[k][i], X[k]>) = target[i]`, and those X.

    At a margin of 0, the matrices have the greatest rank of any solution.
    """
    flat = np.hstack([block.reshape(len(target), -1) for block in blocks])
    sizes, directions = np.linalg.eigh(flat @ flat.T)
    independent = sizes > _RANK_TOLERANCE * sizes[-1]
    if not independent.any() or abs(directions[:, ~independent].T @ target).max(initial=0) > _INCONSISTENT:
        return None
    change = (directions[:, independent] / np.sqrt(sizes[independent])).T
    by_size = defaultdict(list)
    for k, block in enumerate(blocks):
        by_size[block.shape[1]].append(k)
    stacks = [np.tensordot(change, np.stack([blocks[k] for k in group], axis=1), 1) for group in by_size.values()]
    # X = Y + (1 - s) I, with Y and s semidefinite and s as small as possible.
    trace = sum(np.einsum("ikjj->i", stack) for stack in stacks)
    *solution, s = _minimise_last([*stacks, -np.reshape(trace, (-1, 1, 1, 1))], change @ target - trace, budget)
    margin = 1 - float(s.sum())
    found = {
        k: y for group, stack in zip(by_size.values(), solution, strict=True) for k, y in zip(group, stack, strict=True)
    }
    return margin, [found[k] + margin * np.eye(len(found[k])) for k in range(len(blocks))]


def _minimise_last(stacks: list[Array], target: Array, budget: Budget) -> list[Array]:
    """Mehrotra's predictor and corrector. A stack is indexed by constraint, block, row and column."""
    primal = [_START * np.broadcast_to(np.eye(stack.shape[2]), stack.shape[1:]) for stack in stacks]
    slack, dual = [x / _START for x in primal], np.zeros(len(target))
    for _ in range(MAX_STEPS):
        charge(_STEP_COST * len(stacks) + _ENTRY_COST * len(target) * sum(stack.size for stack in stacks))
        try:
            gap = sum((x * z).sum() for x, z in zip(primal, slack, strict=True))
            if (
                gap < _CONVERGED
                or budget.spent
                or (gap < _SMALL_GAP and abs(1 - primal[-1].sum()) > _CLEAR_FACTOR * gap + _CLEAR_MARGIN)
            ):
                break
            primal, slack, dual = _Step(stacks, target, primal, slack, dual).taken(gap)
        except np.linalg.LinAlgError:
            break
    return primal


class _Step:
    def __init__(
        self, stacks: list[Array], target: Array, primal: list[Array], slack: list[Array], dual: Array
    ) -> None:
        self.stacks, self.target, self.primal, self.slack, self.dual = stacks, target, primal, slack, dual
        lower = [np.linalg.cholesky(x) for x in primal]
        self.scalings = [np.linalg.inv(x) for x in lower], [np.linalg.inv(np.linalg.cholesky(z)) for z in slack]
        self.inverse = [w.mT @ w for w in self.scalings[1]]
        self.residual = [
            (stack is stacks[-1]) - z - np.tensordot(dual, stack, 1) for stack, z in zip(stacks, slack, strict=True)
        ]
        halves = [(w @ a @ x).reshape(len(target), -1) for w, a, x in zip(self.scalings[1], stacks, lower, strict=True)]
        self.schur = sum(half @ half.T for half in halves)

    def _direction(self, aims: list[Array]) -> tuple[list[Array], list[Array], Array]:
        """The Newton step that takes each product XZ to its aim."""
        parts = list(zip(self.stacks, self.primal, self.inverse, self.residual, aims, strict=True))
        reached = sum(np.tensordot(a, (aim - x @ r) @ inverse, 3) for a, x, inverse, r, aim in parts)
        dual = np.linalg.solve(self.schur, self.target - reached)
        slack = [r - np.tensordot(dual, a, 1) for a, _, _, r, _ in parts]
        primal = [(aim - x @ dz) @ inverse - x for (_, x, inverse, _, aim), dz in zip(parts, slack, strict=True)]
        return [(dx + dx.mT) / 2 for dx in primal], slack, dual

    def _moved(self, side: int, steps: list[Array]) -> tuple[float, list[Array]]:
        least = min(np.linalg.eigvalsh(w @ d @ w.mT).min() for w, d in zip(self.scalings[side], steps, strict=True))
        length = _TO_BOUNDARY / max(_TO_BOUNDARY, -least)
        return length, [x + length * d for x, d in zip((self.primal, self.slack)[side], steps, strict=True)]

    def taken(self, gap: float) -> tuple[list[Array], list[Array], Array]:
        primal, slack, _ = self._direction([0 * x for x in self.primal])
        ahead = sum((x * z).sum() for x, z in zip(self._moved(0, primal)[1], self._moved(1, slack)[1], strict=True))
        centre = max(_LEAST_CENTRING, (ahead / gap) ** 2) * gap / sum(x.shape[0] * x.shape[1] for x in primal)
        aims = [centre * np.eye(dx.shape[1]) - dx @ dz for dx, dz in zip(primal, slack, strict=True)]
        primal, slack, dual = self._direction(aims)
        length, moved = self._moved(1, slack)
        return self._moved(0, primal)[1], moved, self.dual + length * dual
