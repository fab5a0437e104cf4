import numpy as np
import pytest

from helpers import datasets


def test_a_split_keeps_each_classs_share_and_every_row():
    whole = datasets.iris(sepals=True)
    data = whole.split(0.3)
    assert np.unique(data.test[1], return_counts=True)[1].tolist() == [15, 15, 15]
    assert sorted(np.vstack([data.X, data.test[0]]).tolist()) == sorted(whole.X.tolist())
    assert whole.split(0).test is None
    with pytest.raises(ValueError, match="already split"):
        data.split(0.3)
