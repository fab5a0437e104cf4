"""The labs. Call one as the last line of a cell, as in `labs.logistic(alpha=2)`."""

from helpers.labs.backprop_steps_lab import BackpropSteps
from helpers.labs.contours_lab import Contours
from helpers.labs.curve_labs import Sigmoid, Slope
from helpers.labs.digits_lab import Digits
from helpers.labs.forward_labs import Flow, HiddenUnits
from helpers.labs.gate_labs import Gate, HiddenSpace
from helpers.labs.line_by_hand_lab import LineByHand
from helpers.labs.logistic_lab import Logistic
from helpers.labs.network_lab import Network
from helpers.labs.nudge_lab import Nudge
from helpers.labs.playground_lab import Playground
from helpers.labs.sweep_labs import LambdaSweep, Starts
from helpers.labs.vanishing_lab import Vanishing

slope = Slope
sigmoid = Sigmoid
line_by_hand = LineByHand
logistic = Logistic
contours = Contours
gate = Gate
hidden_space = HiddenSpace
flow = Flow
hidden_units = HiddenUnits
nudge = Nudge
backprop_steps = BackpropSteps
vanishing = Vanishing
network = Network
starts = Starts
lambda_sweep = LambdaSweep
playground = Playground
digits = Digits
