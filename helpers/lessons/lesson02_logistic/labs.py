"""Lesson 2's labs."""

from helpers.labs.opening import Opener
from helpers.lessons.lesson02_logistic.contours_lab import Contours
from helpers.lessons.lesson02_logistic.line_by_hand_lab import LineByHand
from helpers.lessons.lesson02_logistic.logistic_lab import Logistic

LABS = {
    "line_by_hand": Opener(LineByHand),
    "logistic": Opener(Logistic),
    "contours": Opener(Contours),
}
