"""Files as spreadsheets and people save them give the same play, or a message with the cause."""

import re
import zipfile

import pandas as pd
import pytest
from nashlab.analysis.reading import designs, read_study, sheets
from openpyxl import Workbook

from tests.analysis.reading.plays import (
    assert_same_play,
    bare,
    note,
    only_sample,
    refusal,
    saved,
    shuffled,
    simulated,
    table_1,
)

SAMPLES = {
    "paper": table_1(),
    "two games": simulated("minority_then_entry", treatments="information=own | payoff=linear"),
    "rps": simulated("rpsd_stable_low"),
    "dating": simulated("dating_two_sided"),
}


def csv(frame, **options):
    return frame.to_csv(index=False, **{"lineterminator": "\n", **options})


SAVINGS = {
    "shuffled": lambda frame: csv(shuffled(frame)),
    "columns reversed": lambda frame: csv(frame.iloc[:, ::-1]),
    "continental Excel": lambda frame: (
        "\ufeff" + csv(frame, sep=";", decimal=",", float_format="%.10g", lineterminator="\r\n")
    ),
    "quoted decimal commas": lambda frame: csv(frame, decimal=","),
    "tabs": lambda frame: csv(frame, sep="\t"),
    "old Mac": lambda frame: csv(frame, lineterminator="\r"),
    "capitals": lambda frame: csv(frame).upper(),
    "blank rows": lambda frame: csv(frame).replace("\n", "\n\n,,\n  \n"),
    "title": lambda frame: "Études, round by round\nsep=,\n\n" + csv(frame) + "Ends here\n",
    "header repeated": lambda frame: csv(frame[:4]) + csv(frame[4:]),
    "whole numbers with a point": lambda frame: csv(
        frame.astype(dict.fromkeys(frame.select_dtypes("integer"), float))
    ),
    "from R": lambda frame: frame.to_csv(na_rep="NA"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_csv_file_is_read_however_it_was_saved(sample, saving, tmp_path):
    path = tmp_path / "moves.csv"
    path.write_bytes(SAVINGS[saving](SAMPLES[sample]).encode())
    study = read_study(path)
    assert_same_play(study, read_study(SAMPLES[sample]), within=1e-7)
    assert study.notes == []


def test_a_workbooks_table_is_found_under_a_title_and_beside_other_sheets(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "moves.xlsx") as workbook:
        pd.DataFrame({"subject": [1], "profit": [2]}).to_excel(workbook, sheet_name="Pay")
        table_1().to_excel(workbook, sheet_name="Moves", startrow=3, startcol=1, index=False)
        workbook.sheets["Moves"]["A1"] = "Table 1"
    study = read_study(path)
    assert_same_play(study, read_study(table_1()))
    assert "sheet Pay" in note(study, "were not read")


def test_every_sheet_of_moves_is_read_even_if_it_has_fewer_columns(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "lab.xlsx") as workbook:
        bare("minority_lab", "payoff").to_excel(workbook, sheet_name="May")
        bare("minority_lab", seed=2).to_excel(workbook, sheet_name="June")
    sessions = [group.session for group in only_sample(path, "minority_lab").groups]
    assert sessions == ["lab June"] * 2 + ["lab May"] * 2


def bids(tmp_path, delimiter, *typed):
    rows = ["round|seat|bid", *(f'1|{seat}|"{bid}"' for seat, bid in enumerate(typed, 1))]
    (path := tmp_path / "bids.csv").write_text("\n".join(rows).replace("|", delimiter))
    return path, "groves_ledyard", {"resource": 5000}


@pytest.mark.parametrize(
    ("delimiter", "typed", "meant"),
    [
        (";", ["1,250", "7", "8"], [1.25, 7, 8]),
        (";", ["1.250", "7", "8"], [1.25, 7, 8]),
        (";", ["1.250", "7,5", "8"], [1250, 7.5, 8]),
        (",", ["1,250", "7,5", "8"], [1.25, 7.5, 8]),
    ],
)
def test_the_rest_of_a_file_says_what_a_mark_means(tmp_path, delimiter, typed, meant):
    assert only_sample(*bids(tmp_path, delimiter, *typed)).outcome["action"].tolist() == [meant]


@pytest.mark.parametrize(("delimiter", "other"), [(",", "7"), (";", "7.5")])
def test_a_mark_with_two_meanings_is_refused(tmp_path, delimiter, other):
    message = refusal(*bids(tmp_path, delimiter, "1,250", other, "8"))
    assert "row 2: action '1,250' can be read in two ways" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"round,seat,action\n", "no rows of moves"),
        ("round,seat,action,name\n1,1,A,Zoë\n".encode("cp1252"), "CSV UTF-8"),
        ("round,seat,action\n1,1,A\n".encode("utf-16"), "CSV UTF-8"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        (b"Title\nround,seat,action\n1,1,A\n1,2,B,5\n", "row 4 has 4 cells but the header has 3"),
        (b'round,seat,action\n1,1,"A\n1,2,B\n', "never closed"),
        (b"round,seat,action,Action\n1,1,A,B\n", "two columns called 'action'"),
        (b"x" * 2**21, "not a table"),
        (b"round,seat,action" + b"," * 2000, "more than 2,000 columns"),
        (b"round,seat,action" + b"," * 1000 + b"\n" * 250_000, "more than 250,000,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_names_the_cause(tmp_path, content, cause):
    (path := tmp_path / "moves.csv").write_bytes(content)
    assert cause in refusal(path, "minority_lab")


def test_a_path_that_is_no_file_names_the_cause(tmp_path):
    assert "No such file" in refusal(tmp_path / "moves.csv")
    assert "Cannot read" in refusal(tmp_path)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "moves.csv").open("wb") as file:
        file.truncate(sheets.MAX_FILE_BYTES + 1)
    assert "more than 2,000,000,000 bytes" in refusal(path)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(path := saved(table_1(), tmp_path / "moves.xlsx"), "a") as archive:
        archive.writestr("padding", "")
        archive.getinfo("padding").file_size = sheets.MAX_UNPACKED_BYTES
    assert "bytes when unpacked" in refusal(path)


def test_a_far_cell_cannot_blow_a_workbook_up(tmp_path):
    workbook = Workbook()
    workbook.active.append(["round", "seat", "action"])
    workbook.active["XFD5000"] = 1
    workbook.save(path := tmp_path / "moves.xlsx")
    assert "more than 10,000,000 cells" in refusal(path, "minority_lab")


def test_the_size_that_a_sheet_claims_is_ignored(tmp_path):
    with (
        zipfile.ZipFile(saved(table_1(), tmp_path / "true.xlsx")) as true,
        zipfile.ZipFile(path := tmp_path / "false.xlsx", "w") as false,
    ):
        for name in true.namelist():
            false.writestr(name, re.sub(rb'ref="A1:I10"', b'ref="A1:B2"', true.read(name)))
    assert_same_play(read_study(path), read_study(table_1()))


def test_too_many_conditions_are_refused():
    groups = range(designs.MAX_CONDITIONS + 1)
    moves = pd.DataFrame({"group": groups, "round": 1, "seat": 1, "config_seed": groups})
    assert "combinations of treatment" in refusal(moves, "minority_lab")
