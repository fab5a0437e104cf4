"""What to say about each mistake that can occur in more than one exercise.

A message says what the result matches and why that is wrong. It leaves the line to the learner.
"""

from helpers.exercises.formulas import ROUNDED_E

CHANGED_ARGUMENT = (
    "Your function changes the `{name}` that it was given, so the caller's own numbers change "
    "too. `temp = {name}` makes a second name for the same array, and a slice shares its "
    "numbers; `temp[0] = 0` and `-=` then write into the original. Build a new array, or "
    "`.copy()` each array before you change it. Copying a list doesn't copy the arrays in it."
)

# Mistakes that show as an error, or in a shape

MATH_ON_ARRAY = {
    "math on an array": "A whole array reached a function that takes one number at a time, such "
    "as `math.exp`, `math.log` or `float`. NumPy's own functions work on every entry at once."
}
IF_ON_ARRAY = {
    "if on an array": "An `if`, `max` or `min` was asked about a whole array, and it can decide "
    "about one number only. Use arithmetic or a NumPy function that treats each entry by itself."
}
CARET = {"^ for **": "In Python, `^` is not a power. A power is written `**`."}
UNEVEN_JOIN = {
    "uneven join": "A flat array is joined to a table. If you are adding ones, they must be a "
    "column, (m, 1). If both parts should be flat, one was never summed, as with `*` for `@`."
}
ERROR_PHRASES = {
    "object is not callable": {
        "no * between factors": "A number or an array is followed by a bracket, which Python "
        "reads as a call. Two factors need a `*` between them, as in `a * (1 - a)`."
    },
    "name 'e' is not defined": {"no e": "Python has no `e`. e to the power t is `np.exp(t)`."},
    **dict.fromkeys(
        ["can't multiply sequence", "'list' and 'list'", "pow(): 'list'", "'list' object has no"],
        {
            "list for array": "A Python list is used as if it were an array. `thetas`, the "
            "gradients and the activations are lists with one array a layer: loop over them, or "
            "pick a layer, and do the arithmetic on the arrays."
        },
    ),
    "converted to Python scalars": MATH_ON_ARRAY,
    "truth value of an array": IF_ON_ARRAY,
    "bitwise_xor": CARET,
    "operand type(s) for ^": CARET,
    "must have same number of dimensions": UNEVEN_JOIN,
}
NO_ONES = {
    "no column of ones": "The weights and the inputs don't line up, by one. The inputs come "
    "without a column of ones, while the weights start with the bias. Either put the ones in "
    "front yourself, or split the bias off and add it separately, but not both."
}
STAR_FOR_AT = {
    "* for @": "Two arrays are combined entry by entry where a matrix product is needed. "
    "`*` only multiplies; `@` multiplies and adds up along the size that the two arrays share."
}
PRODUCT_ORDER = {
    "product order": "Two arrays meet the wrong way round. In `P @ Q`, the columns of P must "
    "match the rows of Q. Write both shapes down, with the shape you want: a transpose is "
    "missing or extra, the order is swapped, or one of them belongs to another layer."
}
COLUMN_AGAINST_ROW = {
    "m × m": "An array of shape (m,) meets one of shape (m, 1). NumPy broadcasts the two into an "
    "m × m table, which pairs every prediction with every example's label. Keep both flat."
}
COLUMN_AGAINST_THETA = {
    "column against theta": "A column of shape (n + 1, 1) meets a flat array of shape (n + 1,), "
    "and NumPy broadcasts the two into a square table. Keep everything flat, like `theta`."
}
BIAS_NOT_DROPPED = {
    "bias column not dropped": "The hidden δ has one entry too many: the bias column was not "
    "dropped on the way back. That column multiplies the constant 1, and no unit stands behind it."
}
ROW_DROPPED = {
    "row dropped": "A row was dropped from a weight matrix. Each row is a whole unit; "
    "the biases are the first column."
}
BIAS_ENTRY_MISSING = {
    "bias entry missing": "The gradient, or the penalty that is added to it, has no place for "
    "the bias. The bias has a slope too (its input is always 1), and its share of the penalty is 0."
}
LAYERS_MIXED = {
    "layers mixed": "Arrays from two different layers are combined entry by entry. Either an "
    "`@` product lacks its brackets (`*` and `@` run from left to right), or `*` stands where `@` "
    "belongs, or the slope a(1 − a) is taken from a different layer than the δ it multiplies."
}
MATRICES_MIXED = {
    "matrices mixed": "Matrices from two different layers are combined entry by entry, and their "
    "shapes differ. Deal with each layer by itself: a gradient goes with its own layer's Θ, and "
    "a cost's penalty adds up each Θ's squares to one number first."
}
PAST_THE_EXAMPLES = {
    "past the examples": "A loop runs past the last example. Rows count from 0 to m − 1, and m "
    "must come from the arguments, not from a notebook variable or a fixed number."
}
TRANSPOSED = {
    "transposed": "The gradients are transposed. Each must be shaped like its Θ: "
    "a row for each unit, and a column for the bias and for each input."
}
REVERSED = {
    "reverse order": "The gradients are in reverse order. Backprop finds the output layer's "
    "first, but the list must line up with `thetas`."
}
NO_SUM = {
    "no sum": "The losses are not all added up, so the result is an array. The cost is one number."
}
PENALTY_NOT_SUMMED = {
    "penalty not summed": "The squared weights in the penalty are not added up, so the cost "
    "comes out as an array with an entry for each weight. The cost is one number."
}

# The weighted sum and the sigmoid

BIAS = {
    "bias left out": "The bias is left out of the weighted sum z.",
    "bias last": "The last weight is used as the bias. In this course the bias comes first, "
    "at index 0, so a 1 goes in front of the inputs.",
    "bias times an input": "The bias is multiplied by the first input, and every weight is one "
    "place out. The bias is at index 0 and stands alone; the first input's weight is at index 1.",
    "bias for every input": "The bias is added once for every input. It belongs in z just once.",
}
E_ROUNDED = {
    name: f"Your values are slightly off: they match {name}. That is only a rounding of "
    "e = 2.718281828…, and NumPy has the exponential function built in."
    for name in ROUNDED_E
}
ROUGH_E = {"2.71 for e": E_ROUNDED["2.71 for e"]}
SIGMOID = ROUGH_E | {
    "sign of z": "The sigmoid is mirrored: it falls as z rises, so it gives 1 − σ(z). "
    "Look at the sign of z in the exponent.",
    "no brackets": "The sigmoid gives 2 at z = 0, where it should give 0.5. Python divides "
    "before it adds, so the whole denominator needs brackets round it.",
}
NO_SIGMOID = {
    "no sigmoid": "The weighted sum z is used as it is. It has to go through the sigmoid first."
}
UNIT = BIAS | NO_SIGMOID | SIGMOID
BETWEEN_LAYERS = {
    "no sigmoid at the output": "The output layer has no sigmoid. Here every layer has one.",
    "z passed on": "A layer is fed the z of the layer before. It should get that layer's "
    "activations, which have been through the sigmoid.",
}
SLOPE = {
    "σ′ of a": "Your result matches what you get if σ′ is applied to a, which has already been "
    "through the sigmoid. The sigmoid is then applied twice: σ′ takes z.",
    "z(1 − z)": "The slope is computed as z(1 − z). That pattern needs the sigmoid's output, "
    "a = σ(z), in place of its input z.",
    "σ for σ′": "The sigmoid's value stands where its slope σ′ belongs. The slope has a second "
    "factor, which makes it small when the unit is near 1.",
    "1 − σ for σ′": "The slope σ′ is only 1 − σ. It has a second factor, which makes it small "
    "when the unit is near 0.",
    "plus in σ′": "The slope σ′ has a plus where it needs a minus: it must vanish as σ nears 1.",
}

# Averages and the penalty, in the cost and in the gradient

AVERAGE = {
    "sum for mean": "You take the sum over the examples where the mean is needed. The 1/m is "
    "missing, so that part is m times too large.",
    "average divided by m": "The 1/m is applied twice, so the average over the examples is m "
    "times too small. A mean has already divided by m.",
    "average halved": "The average over the examples is half what it should be. It takes 1/m; "
    "only the cost's penalty has 2m.",
    "1/2*m in the average": "The sum over the examples is multiplied by m/2, which is how Python "
    "reads `1/2*m`. A denominator needs brackets, and an average divides by m alone.",
    "m counts features": "You divide by the number of features. m is the number of examples: "
    "the rows of `X`, not its columns.",
    "m counts weights": "You divide by n + 1, the number of weights that a unit has. m is the "
    "number of examples: the rows of `X`.",
    "times m": "You multiply by m where you should divide by it.",
    "first example only": "Only the first example counts. Is `return` inside the loop?",
    "last example only": "Only the last example counts. The loop overwrites its total where it "
    "should add to it, or the adding happens after the loop.",
    "first example skipped": "The first example is skipped. Python counts rows from 0.",
}
AVERAGE_OF_OUTPUTS = {
    "mean over outputs": "You average over the outputs as well as the examples, which is K times "
    "too small. The loss is summed over the K outputs, and averaged over the m examples only.",
    "m counts every target": "You divide by m × K, the number of entries in `Y`. "
    "m is the number of examples: the rows alone.",
    "m counts outputs": "You divide by K, the number of outputs. m is the number of examples: "
    "the rows of `Y`, not its columns.",
}
BROADCAST = dict.fromkeys(["m × m, summed", "m × m, averaged"], COLUMN_AGAINST_ROW["m × m"])

_WRONG_ENTRY = "The wrong entry is spared from the penalty: {}. Only the bias, at index 0, is free."
PENALTY = {
    "no 1/m at all": "The 1/m is missing, from both the sum over the examples and the penalty, "
    "so the result is m times too large.",
    "1/m twice": "The 1/m is applied twice, so the whole result is m times too small.",
    "penalty left out": "The penalty is left out, so the result is right only at λ = 0.",
    "penalty subtracted": "The penalty is subtracted. It should be added, so that large weights "
    "cost more. A minus sign in front of a bracket reaches everything inside.",
    "penalty without 1/m": "The penalty is m times too large: its 1/m is missing, or it is added "
    "once for every example.",
    "penalty divided twice": "The penalty is m times too small: its 1/m is applied twice.",
    "penalty doubled": "The penalty is twice what it should be. It has λ/(2m) in the cost, and "
    "λ/m in the gradient, where the 2 from the square cancels the half.",
    "penalty halved": "The penalty is half what it should be. It has λ/(2m) in the cost, and "
    "λ/m in the gradient, where the 2 from the square cancels the half.",
    "1/2*m in the penalty": "The penalty is multiplied by m where it should be divided. Python "
    "reads `lam/2*m` from left to right, as (λ/2) × m. A denominator needs brackets round it.",
    "penalty times m": "The penalty is multiplied by λ × m. It should be divided by m.",
    "bias penalized": "The bias is penalized along with the weights. The penalty spares it: "
    "a bias only shifts the boundary, and doesn't make it steeper.",
    "last weight spared": _WRONG_ENTRY.format("the last weight is free, and the bias is penalized"),
    "first weight spared": _WRONG_ENTRY.format("index 1 is free, and the bias is penalized"),
    "first weight spared too": _WRONG_ENTRY.format("the weight at index 1 is left out as well"),
    "last weight spared too": _WRONG_ENTRY.format("the last weight is left out as well"),
    "only the bias penalized": _WRONG_ENTRY.format("the weights are free, and the bias is not"),
}
PENALTY_OF_LAYERS = {
    "first row spared": "The penalty spares the first row of each Θ, which is a whole unit, and "
    "penalizes the other units' biases. The biases are the first column.",
    "first entry spared": "The penalty spares only the first unit's bias. Every unit has one: "
    "the biases are the whole first column.",
    "only last layer penalized": "The penalty covers the last layer only. It needs them all.",
    "only first layer penalized": "The penalty covers the first layer only. It needs them all.",
}

# The cost

_NEGATIVE = (
    "The sign is flipped, so the loss comes out negative. The logarithm of a probability is "
    "below zero, and the minus sign in front is what makes the loss positive."
)
_ONE_SIGN = "The term for y = {} has the wrong sign. The minus in front must reach both terms."
_MISSING_TERM = "The term for y = {0} is missing, so a target of {0} costs nothing, however wrong."
_BASE = "You use the logarithm to base {}. The loss takes the natural logarithm, to base e."
LOSS = {
    "loss negated": _NEGATIVE,
    "cost negated": _NEGATIVE,
    "sign of the y = 1 term": _ONE_SIGN.format(1),
    "sign of the y = 0 term": _ONE_SIGN.format(0),
    "no y = 1 term": _MISSING_TERM.format(1),
    "no y = 0 term": _MISSING_TERM.format(0),
    "terms swapped": "Right predictions are charged as if they were wrong. Either the terms for "
    "y = 1 and y = 0 are swapped, or the sign of z is flipped in the sigmoid.",
    "1 − log": "The term for y = 0 takes 1 minus the logarithm. It needs the logarithm of the "
    "whole difference, 1 minus the prediction.",
    "no logarithm": "The logarithms are missing: the loss uses the probabilities themselves.",
    "log10": _BASE.format(10),
    "log2": _BASE.format(2),
    "squared error": "This is the squared error. The cost here is the log loss.",
}
SQUARES = {
    "weights not squared": "The penalty adds up the weights without squaring them.",
    "sum squared": "The penalty squares the sum of the weights. Square each one first, then add.",
    "absolute weights": "The penalty adds up absolute values. This one adds up squares.",
    "mean of the squares": "The penalty takes the mean of the squared weights. It needs their sum.",
    "root of the squares": "The penalty takes the length of the weights, which is the square root "
    "of what it needs: the sum of their squares.",
}
COST = LOSS | BIAS | NO_SIGMOID | ROUGH_E | AVERAGE | PENALTY | SQUARES

# The gradient

OUTPUT_DELTA = {
    "y − a": "The sign is flipped: you take the target minus the prediction (y − h, or Y − A). "
    "With that sign, descent would climb the cost.",
    "extra σ′ at the output": "The output's δ has an extra factor σ′, which then reaches every "
    "gradient. With the log loss, that factor cancels against the loss's own slope.",
    "extra σ′ of a at the output": "The output's δ has an extra factor σ′, applied to a. It needs "
    "no σ′ at all: with the log loss, that factor cancels against the loss's own slope.",
    "∂loss/∂a": "The output's δ is the loss's slope with respect to a. δ is the slope with "
    "respect to z, one step of the chain rule further back.",
    "rounded output": "The prediction is rounded to 0 or 1 before it is compared with the target. "
    "The gradient needs the probability itself.",
}
HIDDEN_DELTA = SLOPE | {
    "σ′ left out": "The hidden δ lacks the factor σ′. On its way back, δ passes through the "
    "hidden unit's sigmoid, so it is scaled by that sigmoid's slope.",
    "σ′ without brackets": "The hidden δ is zero everywhere. Does σ′ come out as a × 1 − a?",
    "last column dropped": "On the way back, the wrong column of Θ is dropped: the bias column "
    "is kept, and the last is lost. The biases are column 0.",
    "last δ dropped": "On the way back, the wrong column of δ is dropped: the one for the bias "
    "is kept, and the last unit's is lost. The bias is column 0.",
}
_SUMMED = (
    "The penalty is summed over the weights, as it is in the cost. In the gradient, each weight "
    "is pulled by its own value alone."
)
PULL = {
    "gradient negated": "The sign of the whole gradient is flipped. The gradient points uphill; "
    "the minus sign belongs to the descent step.",
    "penalty summed": _SUMMED,
    "penalty summed, bias spared": _SUMMED,
    "squares in the gradient": "The gradient's penalty uses the squared weights, as the cost "
    "does. It needs the slope of that square.",
}
BIAS_GRADIENT = {
    "bias gradient zero": "The bias's gradient is zero, so the bias would never learn. It is "
    "spared from the penalty only, and still has its share of the loss's slope.",
    "bias not averaged": "The bias's gradient is m times too large: it lacks the 1/m.",
    "weights not averaged": "The bias's gradient is averaged, but the weights' lack the 1/m.",
    "ones last": "The bias's gradient comes last, and the others are one place early. "
    "The column of ones goes in front, to match the bias at index 0.",
}
GRADIENT = OUTPUT_DELTA | UNIT | AVERAGE | PENALTY | PULL | BIAS_GRADIENT
BACKWARD = HIDDEN_DELTA | {
    "z as input": "A gradient multiplies δ by the z of the layer before. What a weight really "
    "multiplies is that layer's activation.",
    "1/m at every layer": "The 1/m is applied again at each layer on the way back, so the hidden "
    "layer's gradient is m times too small. Apply it once to each gradient.",
}
STEP = {
    "gradient added": "The step goes uphill, so the cost would rise. The gradient points "
    "towards higher cost, and you add it where it should be subtracted."
}
