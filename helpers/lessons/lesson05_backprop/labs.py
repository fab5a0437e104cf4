"""Lesson 5's labs."""

from helpers.labs.opening import Opener
from helpers.lessons.lesson05_backprop.backprop_steps_lab import BackpropSteps
from helpers.lessons.lesson05_backprop.nudge_lab import Nudge
from helpers.lessons.lesson05_backprop.vanishing_lab import Vanishing

LABS = {
    "nudge": Opener(Nudge),
    "backprop_steps": Opener(BackpropSteps),
    "vanishing": Opener(Vanishing),
}
