import numpy as np
import pytest

from helpers import labs
from helpers.lessons import menus
from helpers.plots import cost
from helpers.plots.boundary import Plane

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("data", ["classic iris", "three irises", "XOR corners"])
def test_the_drawn_boundary_lies_where_predict_changes(data):
    run = labs.network(data=data, alpha=0.5, init_scale=1).run
    plane = Plane(menus.ready_data(data))
    line = plane.boundary(run.layers(plane.grid)[-1]).T
    line = line[~np.isnan(line[:, 0])]
    steps = 0.004 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) * np.ptp(plane.grid, axis=0)
    around = np.array([run.predict(line + step) for step in steps])
    assert len(line) > 50 and (around != around[0]).any(axis=0).all()


def test_the_cost_curve_hides_no_spike():
    costs = np.ones(10_001)
    costs[[7777, 7778]] = 5, 0
    epochs, heights = cost._outline(costs)
    assert (heights.max(), heights.min(), epochs[0], epochs[-1]) == (5, 0, 0, 10_000)
