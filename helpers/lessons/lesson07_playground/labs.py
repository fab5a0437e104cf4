"""Lesson 7's labs."""

from helpers.labs.opening import Opener
from helpers.lessons.lesson07_playground.digits_lab import Digits
from helpers.lessons.lesson07_playground.playground_lab import Playground

LABS = {"playground": Opener(Playground), "digits": Opener(Digits)}
