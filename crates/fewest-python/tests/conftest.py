from itertools import permutations

import pytest

import fewest


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FEWEST_CACHE_DIR", str(tmp_path / "cache" / "fewest"))


@pytest.fixture
def jugs():
    """The model of three jugs, and its variables."""
    model = fewest.Model("jugs")
    jugs = [model.int(0, size, name) for name, size in {"a": 8, "b": 5, "c": 3}.items()]
    for a, b in permutations(jugs, 2):
        poured = fewest.minimum(a, b.max - b)
        effects = [(a, a - poured), (b, b + poured)]
        model.move(f"{a}{b}", when=poured > 0, do=effects, cost=poured)
    return model, jugs


@pytest.fixture
def pancakes():
    """A function that gives the model of so many pancakes."""

    def model_of(count):
        model = fewest.Model()
        stack = model.array(count, 0, count - 1)
        for size in range(2, count + 1):
            model.move(size, do=[(stack[:size], stack[:size][::-1])])
        return model

    return model_of
