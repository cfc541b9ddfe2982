import numpy as np
import pytest

from games.chance import BLOCK_DRAWS, Chance, GroupKey

GROUPS = [GroupKey(session, group) for session in (1, 2, 3) for group in (1, 2)]


@pytest.mark.parametrize("kind", ["uniform", "coins", "normal", "permutation"])
def test_a_draw_depends_on_neither_batch_nor_order_nor_length_of_game(kind):
    rounds, width = 9 * BLOCK_DRAWS // 1000, 1000
    batch = getattr(Chance(7, GROUPS, "game", rounds), kind)
    in_order = [batch("play", index, width)[4].copy() for index in range(rounds)]
    for index in (rounds - 1, 0, 17):
        alone = getattr(Chance(7, GROUPS[4:5], "game", index + 1), kind)
        assert np.array_equal(alone("play", index, width)[0], in_order[index])


def test_every_part_of_the_key_gives_another_stream():
    draws = [
        Chance(seed, [GroupKey(session, group)], game, 2).uniform(purpose, index, 4).tobytes()
        for seed in (1, 11)
        for session in (1, 11)
        for group in (1, 11)
        for game in ("one", "other")
        for purpose in ("play", "matching")
        for index in (0, 1)
    ]
    assert len(set(draws)) == 64


def test_neighbouring_groups_are_uniform_and_uncorrelated():
    first = Chance(1, [GroupKey(s, 1) for s in range(20_000)]).uniform("play", 0, 1)[:, 0]
    assert first.mean() == pytest.approx(0.5, abs=4 / (12 * 20_000) ** 0.5)
    assert abs(np.corrcoef(first[1:], first[:-1])[0, 1]) < 4 / 20_000**0.5


def test_released_seeds_keep_their_draws():
    assert Chance(1, [GroupKey(1, 1)]).permutation("matching", 0, 8).tolist() == [
        [3, 2, 7, 4, 1, 0, 5, 6]
    ]
