"""A Run in plain words.

The kind of verdict comes from the record: the costs so far, and the weights that they led to.
α and λ only choose the advice. docs/verdicts.md lists the evidence for each kind.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from helpers.network import Array
from helpers.numerals import percent
from helpers.training import passes
from helpers.training.descent import Descent
from helpers.training.pieces import ACTIVATIONS
from helpers.training.score import Score

FEWEST_EPOCHS = 8  # a shorter curve has no shape to read
ROUNDING = 1e-12  # a smaller change in the cost is noise
# A pace is the share of the cost that one epoch takes off.
SLOW_PACE, FLAT_PACE, SETTLED_PACE = 1e-4, 1e-6, 1e-8
CHECK_GRADIENT = "check your gradient function"
BREAK_SYMMETRY = "the hidden units are identical, so try a random start"


class Verdict(NamedTuple):
    kind: str
    text: str


@np.errstate(all="ignore")
def judge(
    descent: Descent, epochs: int, weights: Array, train: Score, test: Score | None
) -> Verdict:
    """The first verdict that the evidence supports, or else just what the cost did."""
    if epochs == 0:
        return say("untrained", "these are the starting weights", "add epochs to train them")
    record = Record(descent, epochs, weights, train, test)
    for rule in (diverged, oscillating, overfitting, levelled_off, falling):
        if verdict := rule(record):
            return verdict
    change = f"The cost has gone from {record.costs[0]:.3g} to {record.cost:.3g}"
    if record.long_enough and np.ptp(record.recent) < 0.01 * record.cost:
        change += f" and moved less than 1% in the last {record.span:,} epochs"
    rising = record.cost > 1.001 * record.recent.min() or record.cost > record.costs[0]
    advice = record.calm_down() if rising else "more epochs may show where it is heading"
    return Verdict("unclear", f"{change}; {advice}.")


def say(kind: str, evidence: str, advice: str) -> Verdict:
    return Verdict(kind, f"{kind.capitalize()}: {evidence}; {advice}.")


class Record:
    """The measurements that the rules share."""

    def __init__(
        self, descent: Descent, epochs: int, weights: Array, train: Score, test: Score | None
    ) -> None:
        self.descent, self.settings, self.epochs = descent, descent.settings, epochs
        self.weights, self.train, self.test = weights, train, test
        self.thetas = passes.unflatten(weights, descent.cost.sizes)
        self.costs, self.losses = descent.history.costs(epochs), descent.history.losses(epochs)
        self.cost, self.loss = self.costs[-1], self.losses[-1]
        self.learners_gradient = descent.own_gradient is not None
        self.long_enough = epochs >= FEWEST_EPOCHS
        self.span = min(epochs, max(FEWEST_EPOCHS, epochs // 10))
        self.recent = self.costs[-self.span - 1 :]
        self.falls = -np.diff(self.recent)
        self.pace = np.abs(self.falls[-2:]).max() / self.cost
        self.has_risen = (self.costs[1:] > 1.001 * self.costs[:-1]).any()
        # What a network scores when it ignores the features and gives each class its share.
        shares = descent.train.targets.mean(axis=1)
        self.guess = -np.sum(shares * np.log(shares) + (1 - shares) * np.log(1 - shares))
        self.fits_poorly = self.loss > 0.6 * self.guess

    @cached_property
    def forward(self) -> passes.Forward:
        descent = self.descent
        forward = passes.Forward(self.thetas, descent.train.columns, descent.cost.activation)
        forward.run()
        return forward

    def true_gradient(self) -> Array:
        """It is zero at the bottom whatever α is, and whoever's function took the steps."""
        return passes.Passes(self.weights, self.descent.train, self.descent.cost).backprop()

    def identical_units(self) -> bool:
        """Whether a hidden layer's units started as copies of each other, and still are."""
        return any(
            len(start) > 1 and (start == start[0]).all() and np.abs(now - now[0]).max() < 1e-9
            for start, now in zip(
                passes.unflatten(self.descent.start.weights, self.descent.cost.sizes)[:-1],
                self.thetas,
            )
        )

    def calm_down(self) -> str:
        if self.learners_gradient:
            return f"{CHECK_GRADIENT}, then lower α"
        if self.settings.alpha * self.settings.lam > len(self.descent.train):
            return "lower α or λ"  # the penalty's own step carries each weight past zero
        return "lower α" if self.settings.alpha > 0.01 else "lower α or standardize the features"

    def speed_up(self) -> str:
        """Advise a larger α only where twice the step looks safe."""
        m = len(self.descent.train)
        # A unit's loss curves by at most a quarter of its inputs' squared length.
        curvature = (max(np.vdot(a, a) for a in self.forward.a) / 4 + self.settings.lam) / m
        safe = self.settings.alpha * curvature < 0.8 and not self.has_risen
        return "raise α or train longer" if safe else "train longer"


def diverged(record: Record) -> Verdict | None:
    epochs, overflow = record.epochs, record.descent.history.overflow_epoch
    if overflow is not None and overflow <= epochs:
        return say("diverged", f"the cost overflowed at epoch {overflow:,}", record.calm_down())
    ordinary = max(record.costs[0], record.guess)
    if epochs < 24 or record.cost < 10 * ordinary:  # a wild start can still come back
        return None

    def keeps_growing(sizes: Array) -> bool:
        """A swing that is going to level off gains less each time."""
        late = sizes[epochs // 2 :]
        gains = np.diff(sizes[:: -2 * (epochs // 8)][3::-1])  # even strides ignore a zigzag
        return bool((late[2:] > late[:-2]).all() and (gains[1:] > 0.9999 * gains[:-1]).all())

    if (
        keeps_growing(np.sqrt(record.costs))  # the root, because the penalty squares the weights
        or (record.learners_gradient and keeps_growing(record.losses))
        or record.losses[-record.span :].min() > 1e6 * ordinary
    ):
        evidence = f"the cost has blown up from {record.costs[0]:.3g} to {record.cost:.3g}"
        return say("diverged", evidence, record.calm_down())
    return None


def oscillating(record: Record) -> Verdict | None:
    visible = 0.001 * record.cost + 1e-6
    rises, drops = np.sum(record.falls < -visible), np.sum(record.falls > visible)
    if min(rises, drops) < 2 or not (np.array_split(record.falls, 2)[1] < -visible).any():
        return None
    evidence = (
        f"the cost rose in {rises:,} of the last {record.span:,} epochs, "
        f"by up to {-record.falls.min():.2g} in one step"
    )
    return say("oscillating", evidence, record.calm_down())


def overfitting(record: Record) -> Verdict | None:
    if not record.test or not record.long_enough:
        return None
    tests = record.descent.history.test_losses(record.epochs)
    best = tests.argmin()
    worse = tests[-record.span :].min() > max(1.25 * tests[best] + 0.05, 2 * record.loss)
    if not worse or record.fits_poorly or record.loss > 0.9 * record.losses[best]:
        return None
    evidence = (
        f"the test loss has risen from {tests[best]:.2g} at epoch {best:,} to {tests[-1]:.3g} "
        f"while the training loss fell to {record.loss:.2g}"
    )
    return say("overfitting", evidence, "raise λ or stop earlier")


def levelled_off(record: Record) -> Verdict | None:
    """A flat curve may be the bottom, a plateau, or just very small steps."""
    if not record.long_enough:
        return None
    if record.recent.max() < 1e-6:
        return converged(record)
    if record.pace > FLAT_PACE or np.ptp(record.recent) > 0.02 * record.cost:
        return None
    gradient = record.true_gradient()
    steepness = gradient @ gradient / record.cost
    if steepness > 1e-4:
        return flat_on_a_slope(record, gradient)
    if len(record.descent.cost.sizes) == 2:  # one bowl: it has no plateau, and the pace only drops
        settled = record.pace < 10 * SETTLED_PACE and steepness < 1e-6
    else:
        speeding_up = record.falls[-1] > record.falls[0] + ROUNDING
        settled = record.pace < SETTLED_PACE and steepness < 1e-7 and not speeding_up
    if record.fits_poorly:
        return poor_fit(record, settled)
    return converged(record) if settled else None


def converged(record: Record) -> Verdict:
    right = percent(record.train.accuracy)
    evidence = f"the cost has settled at {record.cost:.3g} with {right} of training rows right"
    advice = BREAK_SYMMETRY if record.identical_units() else "more epochs will change little"
    return say("converged", evidence, advice)


def flat_on_a_slope(record: Record, gradient: Array) -> Verdict | None:
    flat = f"the cost is flat at {record.cost:.3g}"
    if record.learners_gradient:
        return say("stuck", f"{flat} though its gradient is not zero", f"{CHECK_GRADIENT}, then α")
    if record.pace > SETTLED_PACE:
        return None
    step = record.weights - record.descent.weights_at(record.epochs - 1)
    if not step.any():
        return say("stuck", f"{flat} because the weights are not moving", "raise α")
    if step @ gradient > 0.001 * record.cost:  # the step ended well up the far side
        return say("oscillating", f"{flat}, but the weights hop across a valley", "lower α")
    return None


def poor_fit(record: Record, settled: bool) -> Verdict | None:
    """Why a flat cost is not much better than a guess."""
    loss, guess, activation = record.loss, record.guess, record.settings.activation
    hidden = [a[1:] for a in record.forward.a[1:]]
    first_penalty, penalty = (record.costs - record.losses)[[0, -1]]

    def stuck(reason: str, advice: str) -> Verdict:
        advice += f", and {CHECK_GRADIENT}" * record.learners_gradient
        return say("stuck", f"the cost is flat at {record.cost:.3g}, {reason}", advice)

    def underfitting(advice: str) -> Verdict:
        evidence = f"the loss has levelled off at {loss:.3g}, where guessing scores {guess:.3g}"
        return say("underfitting", evidence, advice)

    if record.identical_units():
        return stuck("and identical hidden units get identical updates", "use a random start")
    if hidden and settled and first_penalty > ROUNDING and penalty < 0.01 * first_penalty:
        return underfitting("the penalty has shrunk the weights, so lower λ")
    for a in hidden:
        ACTIVATIONS[activation].slope(a, slopes := np.empty_like(a))
        if slopes.mean() < 0.01:
            state = "switched off" if activation == "relu" else "saturated"
            advice = "lower α" if record.has_risen else "try another start"
            return stuck(f"and a layer's units are {state}, so they barely learn", advice)
    alike = any(a.std(axis=1).max() < 0.05 for a in hidden)
    if hidden and loss > 0.95 * guess and (alike or not settled):
        advice = "lower λ" if penalty < first_penalty / 2 else "train longer"
        reason = "on a plateau" + " where the hidden units are nearly alike" * alike
        return stuck(reason, f"start from larger weights or {advice}" if alike else advice)
    if not settled:
        return None
    bend = "add hidden units" if hidden else "bend the boundary with hidden units or more features"
    bend = "turn the activations on" if hidden and activation == "none" else bend
    held_back = penalty > 0.1 * abs(guess - loss) + 1e-6
    return underfitting("the penalty holds the weights back, so lower λ" if held_back else bend)


def falling(record: Record) -> Verdict | None:
    falls, drop = record.falls, record.recent[0] - record.cost
    steady = falls.min() > 0 or (drop > 0.005 * record.cost and drop > -10 * falls.min())
    if not record.long_enough or not steady:
        return None
    share = np.format_float_positional(
        100 * drop / record.recent[0], precision=2, fractional=False, trim="-"
    )
    fall = f"{share}% in the last {record.span:,} epochs"
    advice = BREAK_SYMMETRY if record.identical_units() else record.speed_up()
    if record.pace < SLOW_PACE and record.fits_poorly:
        advice += f", and {CHECK_GRADIENT}" * record.learners_gradient
        return say("crawling", f"the cost fell only {fall}, to {record.cost:.3g}", advice)
    # Falls that shrink by a fixed ratio add up to a geometric series.
    ratio = np.sqrt(falls[-1] / falls[-3])
    nearly_done = ratio < 1 and falls[-1] * ratio / (1 - ratio) < 0.001 * record.cost
    if record.pace < FLAT_PACE or (nearly_done and falls.min() > 0):
        return None
    if (
        len(record.descent.cost.sizes) > 2
        and record.pace < 3 * FLAT_PACE
        and record.loss > 0.4 * record.guess
    ):
        advice = "it is close to a standstill, so try another start"
    return say("still falling", f"the cost dropped {fall}, to {record.cost:.3g}", advice)
