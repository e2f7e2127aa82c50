"""The settings in docs/textbooks.md, against scikit-learn's Perceptron itself."""

import numpy as np
import pytest
from program import save, trace
from sklearn.linear_model import Perceptron


def table(seed, places):
    """Noisy classes, so that the weights are still moving in the last epoch."""
    random = np.random.RandomState(seed)
    x = random.uniform(-3, 3, (40, 3)).round(places)
    y = (x @ [1, -2, 0.5] + random.randn(40) * 2 > 0.5).astype(int)
    lines = [",".join(map(str, [*row, label])) for row, label in zip(x.tolist(), y.tolist())]
    return x, y, save("\n".join(["a,b,c,class", *lines]) + "\n", "data.csv")


def ours(file, *settings):
    common = ["at_zero=mistake", "early_stop=false", "epochs=20"]
    options = [word for setting in [*common, *settings] for word in ("--set", setting)]
    return [*map(float, trace(file, *options).line())]


def theirs(x, y, **options):
    fitted = Perceptron(shuffle=False, tol=None, max_iter=20, **options).fit(x, y)
    return [*fitted.coef_[0], *fitted.intercept_]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rate, places", [(1, 0), (1, 1), (0.1, 1), (0.3, 4)])
def test_doubles_give_scikit_learns_weights(seed, rate, places):
    x, y, file = table(seed, places)
    found = ours(file, f"rate={rate}", "arithmetic=double")
    assert found == pytest.approx(theirs(x, y, eta0=rate), abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_exact_arithmetic_gives_them_on_whole_numbers(seed):
    x, y, file = table(seed, 0)
    assert ours(file, "rate=1") == theirs(x, y)
    assert ours(file, "rate=1", "labels=-1,1", "update=target") == theirs(x, y)
    assert ours(file, "rate=1", "learn_bias=false") == theirs(x, y, fit_intercept=False)
