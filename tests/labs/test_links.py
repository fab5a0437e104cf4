import ipywidgets as widgets
import pytest

from helpers import catalogue, datasets, labs
from helpers.labs.projector import Projector
from tests.widgets import find, picture, words

LABS = catalogue.labs()


def opened(link):
    view = Projector(link)
    return view.labs[view.menu.value], words(view.notice)


@pytest.mark.slow
@pytest.mark.parametrize("make", LABS.values(), ids=LABS)
def test_a_labs_link_opens_the_same_picture(make):
    lab = make(**{"epochs": 7} if "epochs" in make.subject.controls else {})
    for name, widget in lab.page.controls.items():
        if isinstance(widget, widgets.Checkbox):
            widget.value = not widget.value
        elif name not in ("epochs", "x_axis", "y_axis") and not widget.disabled:
            widget.index = (widget.index + 1) % len(widget.options)
    again, notice = opened(lab.link)
    assert (again.settings, picture(again), notice) == (lab.settings, picture(lab), "")


# Links that people have stored must go on opening these settings.
@pytest.mark.parametrize(
    ("link", "settings"),
    [
        ("lab=network&alpha=0.123&epochs=9&init_scale=0.05", {"alpha": 0.123, "init_scale": 0.05}),
        ("?lab=logistic&preset=%CE%BB+too+large&epochs=1&standardize=true", {"lam": 30}),
        ("https://example.org/lab.html?lab=gate&goal=XOR&utm_source=mail#top", {"goal": "XOR"}),
        ("token=abc&lab=playground&hidden=3,2&data=iris,+two+species&epochs=1", {"hidden2": 2}),
        ("lab=playground&challenge=bend&degree=2&epochs=1", {"data": "circles", "degree": 2}),
        ("lab=sigmoid&show=x&b=-0.5", {"b": -0.5}),
    ],
)
def test_a_link_of_the_first_format_opens(link, settings):
    lab, notice = opened(link)
    assert settings.items() <= lab.settings.items() and not notice
    assert opened(lab.link)[0].settings == lab.settings


@pytest.mark.parametrize(
    ("link", "lab", "why"),
    [
        ("lab=<b>nope", "logistic", "no lab '<b>nope'"),
        ("lab=gate&theta0=1&theta1=999", "gate", "theta1 must be a number from -40 to 40"),
        ("lab=gate&theta0=print(1)", "gate", "theta0 must be"),
        ("lab=gate&show=nope", "gate", "no 'nope'"),
        ("lab=slope&w=nan", "slope", "w must be"),
        ("lab=logistic&gradient=print", "logistic", "no setting 'gradient'"),
        ("lab=logistic&data=../data/iris.csv", "logistic", "data must be one of"),
        ("lab=slope&w=" + "1" * 5000, "logistic", "2,000 letters"),
    ],
    ids=lambda part: part[:30],
)
def test_a_bad_link_opens_the_default_and_says_why(link, lab, why):
    view = Projector(link)
    assert view.menu.value == lab and why in words(view.notice) and "<b>" not in view.notice.value
    assert view.labs[lab].settings == {n: c.value for n, c in LABS[lab].subject.controls.items()}
    assert view.notice in view.children


def test_the_drawer_offers_the_link_of_the_moment_or_says_why_not(monkeypatch):
    monkeypatch.setenv("BACKPROP_COURSE_LAB_PAGE", "https://example.org/a/lab.html")
    lab = labs.network(epochs=1)
    (drawer,) = (b for b in find(lab.widget, widgets.ToggleButton) if "Link" in b.description)
    drawer.value = True
    lab.set(alpha=3)
    assert "https://example.org/a/lab.html?lab=network&alpha=3&" in words(lab.link_drawer.words)
    lab.set(data=datasets.corners())
    assert "can't carry your own data" in words(lab.link_drawer.words)
