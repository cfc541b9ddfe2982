import contextlib
import io
import re

import numpy as np
import pandas as pd
import pytest

from analysis.reproduce import reproduce
from analysis.reproduce.claims import Estimate, Verdict, bounded, exact, same, share, simulated
from analysis.reproduce.report import PAPERS
from analysis.reproduce.runs import Run, play_all
from games.errors import UserError

OPTIMISM = "Optimism multiplies the loser's dates by ten"


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    folder, printed, progress = tmp_path_factory.mktemp("papers"), io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(progress):
        reproduce(folder, quick=True)
    return folder, printed.getvalue(), progress.getvalue()


def test_only_the_optimism_claim_fails(quick):
    claims = pd.read_csv(quick[0] / "claims.csv").set_index("claim")
    assert claims.index.is_unique
    assert claims["game"].nunique() == 5
    assert list(claims.index[claims["verdict"] == "does not reproduce"]) == [OPTIMISM]
    assert claims.loc[OPTIMISM, "value"] == pytest.approx(1, abs=0.1)
    assert (claims["verdict"] == "reproduces").mean() > 0.9


def test_every_figure_is_on_the_offline_page_and_saved_as_png_and_pdf(quick):
    folder = quick[0]
    page = (folder / "index.html").read_text(encoding="utf-8")
    linked = re.findall(r'href="(figures/[^"]+\.pdf)"', page)
    assert len(linked) == page.count('<img src="data:') == 14
    for name in linked:
        assert (folder / name).read_bytes().startswith(b"%PDF")
        assert (folder / name).with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    assert "://" not in page
    assert "Does not reproduce: “Optimism" in page
    assert "This is a quick run" in page


def test_the_table_is_printed_and_progress_goes_to_standard_error(quick):
    _, printed, progress = quick
    assert re.search(rf"{OPTIMISM} +10 +[\d.]+ ± [\d.]+ +does not reproduce", printed)
    assert "100%" in progress
    assert "Simulating" not in printed


def test_a_file_in_place_of_the_folder_is_refused_before_any_simulation(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(UserError, match="choose another folder"):
        reproduce(tmp_path / "taken")


@pytest.mark.parametrize("is_quick", [True, False])
def test_no_two_runs_share_a_key(is_quick):
    keys = [key for paper in PAPERS for key in paper.runs(is_quick)]
    assert len(keys) == len(set(keys))


def test_neither_jobs_nor_batches_change_a_result():
    run = Run("market_entry_limited", 1100, {"rounds": 5})
    together = run.play(range(1100))["entrants"]
    assert np.array_equal(play_all({"run": run}, jobs=2)["run"]["entrants"], together)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (exact("", "0.22", 0.2249), Verdict.REPRODUCES),
        (exact("", "0.220", 0.2206), Verdict.FAILS),
        (exact("", "213", 213.01), Verdict.FAILS),
        (exact("", "3/4", 0.75), Verdict.REPRODUCES),
        (exact("", "0.22", np.nan), Verdict.FAILS),
        # Errors of 0.03 and 0.04 combine to 0.05, and rounding adds 0.005.
        (simulated("", "1.00(3)", Estimate(1.204, 0.04)), Verdict.REPRODUCES),
        (simulated("", "1.00(3)", Estimate(0.794, 0.04)), Verdict.FAILS),
        (simulated("", "1249(2)", Estimate(1256)), Verdict.REPRODUCES),
        (share("", "0.006", np.zeros(100)), Verdict.REPRODUCES),
        (share("", "0.006", np.zeros(10_000)), Verdict.FAILS),
        (bounded("", Estimate(5, 1), low=0), Verdict.REPRODUCES),
        (bounded("", Estimate(3, 1), low=0), Verdict.INCONCLUSIVE),
        (bounded("", Estimate(5, 1), high=0), Verdict.FAILS),
        (bounded("", Estimate(0.6), 0.34, 0.5), Verdict.FAILS),
        (same("", "none", "1:1:1"), Verdict.FAILS),
    ],
)
def test_verdicts_follow_from_the_numbers(claim, verdict):
    assert claim.verdict is verdict


def test_errors_carry_through_means_differences_and_ratios():
    assert Estimate.of([1, 3]) == pytest.approx((2, 1))
    assert Estimate(5, 3).minus(Estimate(1, 4)) == pytest.approx((4, 5))
    assert Estimate(200, 6).over(Estimate(100, 4)) == pytest.approx((2, 0.1))
