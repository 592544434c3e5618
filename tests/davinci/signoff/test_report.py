"""The PAR sheet, as a page and as a workbook."""

import datetime
import hashlib
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import comb
from pathlib import Path
from statistics import NormalDist

import openpyxl
import pytest
from click.testing import CliRunner
from scipy.stats import binom

import davinci_math as dv
from davinci_math.cli import main
from davinci_math.validation.report import report_file
from tests.davinci.signoff.samples import VIDEOPOKER
from tests.davinci.signoff.sheets import Page, beside, cells, libreoffice
from tests.support import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:Ranges of the RTP")

VENDOR = ROOT / "examples" / "vendor.xlsx"
SPOT = dv.SpotKeno()
ONE = dv.PayTable(1, [3], game="spot", claimed_return="75%")
NAMES = [
    "<script>alert(1)</script>",
    "=1+1",
    '"><img src=x>',
    "{{ 7*7 }}",
    "a\x1b[31m\x00\uffff\ud800",
    "_x0041_",
    "$\\x$",
]


@dataclass(frozen=True, kw_only=True)
class ThreeStars(dv.KenoGame):
    """The win is multiplied by 2, 3 or 5 for one, two or three stars."""

    marked_groups = (3,)

    def judge(self, draw):
        return (1, 2, 3, 5)[draw.marked[0]], 0


@pytest.fixture
def page_of(tmp_path):
    def page_of(validation, **options):
        validation.write_report(tmp_path / "par.html", overwrite=True, **options)
        return Page(tmp_path / "par.html")

    return page_of


@pytest.fixture
def book_of(tmp_path):
    def book_of(validation, **options):
        validation.write_report(tmp_path / "par.xlsx", overwrite=True, **options)
        return openpyxl.load_workbook(tmp_path / "par.xlsx")

    return book_of


@pytest.fixture(scope="module")
def vendor():
    return dv.validate(dv.read_pay_tables(VENDOR)[-1], against=VIDEOPOKER[10])


def test_the_page_runs_from_the_title_block_to_the_signature(vendor, page_of):
    page = page_of(vendor, manufacturer="Acme", pay_table_id="K-9", pay_table_version=2, date=datetime.date(2026, 3, 1))
    in_order = [
        "PAR sheet Game Da Vinci Diamonds Keno Manufacturer Acme Pay-table ID K-9 Version 2 Date 2026-03-01 Failed",
        vendor.findings[0].message,
        "Pick 10 Catch 4 1 Catch 5 3",
        "Top award odds, 1 in 8,911,711",
        "pay for 9 catches from 700 to 900 +1.4189 points",
        vendor.game.rules,
        hashlib.sha256(VENDOR.read_bytes()).hexdigest(),
        f"exact-odds {dv.__version__}",
        str(vendor.tables[0].source.layout),
        "10 184,756 1.122e-07 8,911,711 2,500",
        "Largest win of a paid spin 15,000",
        f"Total {comb(80, 20):,} 1.00000000",
        "Lit tiles on each plate",
    ]
    places = [page.text.index(text) for text in in_order]
    assert (places[0], places) == (0, sorted(places))
    assert page.text.endswith(f"Sign-off Verdict {vendor.verdict} Name Organisation Date Signature")
    ids = {f"#{attributes['id']}" for _, attributes in page.tags if "id" in attributes}
    assert {attributes["href"] for _, attributes in page.tags if "href" in attributes} <= ids


def test_the_workbook_holds_numbers_that_add_up(vendor, book_of):
    book = book_of(vendor)
    assert book.sheetnames == ["Verdict", "Basis", "1 Pick 10", "1 Audit", "Sign-off"]
    assert all("Da Vinci Diamonds Keno · Failed" in sheet.oddFooter.left.text for sheet in book)
    rows = list(book["1 Pick 10"].values)
    first = next(place for place, row in enumerate(rows) if row[0] == "Catches") + 1
    by_catches = [dict(zip(rows[first - 1], row, strict=True)) for row in rows[first : first + 11]]
    assert [row["Combinations"] for row in by_catches] == [comb(20, n) * comb(60, 10 - n) for n in range(11)]
    assert all(row["Probability"] * row["Mean win"] == pytest.approx(row["RTP, paid spins"]) for row in by_catches)
    rtp = sum(row["RTP, paid spins"] + row["RTP, free spins"] for row in by_catches)
    assert [beside(book[name], "RTP").value for name in ("Verdict", "1 Pick 10")] == pytest.approx([rtp] * 2, rel=1e-12)


def test_the_grid_has_catches_by_picks_and_the_figures_under_them(page_of):
    page = page_of(dv.validate([dv.PayTable(2, [1, 9]), dv.PayTable(1, [3])], game=SPOT))
    assert page.after("")[0] == ["Pick 1", "Pick 2"]
    assert page.after("Catch 1") + page.after("Catch 2") == [["3", "1"], ["", "9"]]
    assert page.after("RTP")[0] == ["75.0000%", f"{(1200 + 9 * 190) / 3160:.4%}"]
    assert page.after("Hit frequency")[0] == ["25.00%", f"{1390 / 3160:.2%}"]
    assert page.after("Standard deviation")[0][0] == f"{3 * (3 / 16) ** 0.5:.4f}"
    assert page.after("Top award odds, 1 in") == [["4.00", f"{3160 / 190:.2f}"]]


def test_each_game_has_its_grid_and_each_table_names_its_game(page_of):
    tables = [ONE, dv.PayTable(1, [1], game="power"), ONE.replace(bet=2, pays=[6])]
    page = page_of(dv.validate(tables))
    assert page.after("Game")[0] == ["Spot Keno; Power Keno"]
    assert page.after("Detail") == [["Table 1", "Table 3"], ["Table 2"]]
    games = [page.texts[place + 2] for place, text in enumerate(page.texts) if re.match(r"Table \d\.", text)]
    assert [game.partition(" (")[0] for game in games] == ["Spot Keno", "Power Keno", "Spot Keno"]


def test_the_largest_win_includes_the_multiplier(page_of):
    """The Virginia Lottery prints 1 in 4,065,225,582 for all ten picks with all three stars."""
    page = page_of(dv.validate(dv.PayTable(10, {10: 1000}), game=ThreeStars()), detail=0)
    assert "Top award odds 1 in 8,911,711 Largest win of a paid spin 5,000" in page.text
    assert page.after("Largest win odds") == [["1 in 4,065,225,582"]]


@pytest.mark.parametrize(("options", "level"), [({}, 90), ({"confidence": 0.99}, 99)])
def test_one_confidence_serves_the_whole_report(options, level, page_of):
    page, tail = page_of(dv.validate(ONE), **options), (1 - level / 100) / 2
    assert set(re.findall(r"(?<![\d.])9\d%", page.text)) == {f"{level}%"}
    index = NormalDist().inv_cdf(1 - tail) * 3 * (3 / 16) ** 0.5
    assert page.after(f"Volatility index ({level}%)") == [[f"{index:.4f}"]]
    assert page.after("1,000")[0][:2] == [f"{3 * binom.ppf(q, 1000, 0.25) / 1000:.2%}" for q in (tail, 1 - tail)]


def test_a_warning_needs_review_until_it_is_accepted_and_both_are_recorded(page_of, book_of):
    table = dv.PayTable(3, {2: 4, 3: 3}, game="spot")
    (code,) = {finding.code for finding in dv.validate(table).findings if finding.level == "warning"}
    for accept, outcome, status in [([], "Needs review", "warning"), ([code], "Passed", "accepted")]:
        validation = dv.validate(table, accept=accept)
        page, book = page_of(validation), book_of(validation)
        assert f"Date {outcome} {validation.summary} {status} {code}" in page.text
        assert page.after("Status") == [[status]]
        assert page.after("Accepted warnings") == [accept] * len(accept)
        assert (beside(book["Verdict"], "Status").value, book["Sign-off"]["B2"].value) == (status, validation.verdict)


def test_findings_that_would_crowd_page_one_follow_the_grid(page_of, book_of):
    validation = dv.validate([ONE.replace(name=f"T{number}", claimed_return="80%") for number in range(20)])
    page = page_of(validation, detail=0)
    first, rest = page.text[: page.text.index("Basis")].split("Pays and return to player")
    assert 0 < first.count("claim-wrong") < 13
    assert first.count("claim-wrong") + rest.count("claim-wrong") == 20
    assert sum("claim-wrong" in str(row[0]) for row in book_of(validation, detail=0)["Verdict"].values) == 20


def test_a_jackpot_and_a_prize_are_shown(page_of):
    jackpot = dv.Jackpot(catches=[2], meter=10, seed=5, contribution="0.01")
    page = page_of(dv.validate(dv.PayTable(2, {1: 1}, jackpot=jackpot, game="spot")))
    assert page.after("Catch 2") == [["Jackpot"]]
    assert page.after("RTP without the jackpot")[0] == [f"{1200 / 3160:.6%}"]
    assert page.after("Long-run RTP") == [[f"{(1200 + 5 * 190) / 3160 + 0.01:.{places}%}"] for places in (4, 6, 6)]
    assert page.after("Break-even meter")[0] == [f"{1960 / 190:.2f}"]
    page = page_of(dv.validate(dv.PayTable(1, [3], game="triple-diamond")), detail=0)
    assert page.after("Prizes and jackpot, of the RTP") == [["7.080000%"]]
    assert page.after("0")[0] == ["60", "0.75000000", "1.33", "0", "0.0600", "4.5000%", "0.8100%"]


def test_an_approximate_range_says_so_in_the_report_and_nowhere_else(page_of):
    page = page_of(dv.validate(dv.PayTable(8, {5: 15, 6: 175, 7: 1480, 8: 500_001}, bet=4, game="spot")))
    assert "10,000,000 rounds: each end may be off by up to" in page.text


def test_users_text_stays_text(tmp_path, page_of):
    source = dv.Source(file="<b>.csv", sheet="=A1", assumptions=("<i>", "<r>&</r>", "=2+2"))
    result = dv.validate([dv.PayTable(2, [15], name=name, source=source) for name in NAMES], game=SPOT)
    entries = {"title": "<i>", "manufacturer": "=3+3", "pay_table_id": '"}</style>R&G\\', "date": "@A1"}
    page = page_of(result, detail=1, **entries)
    assert not {tag for tag, _ in page.tags} & {"script", "i", "img"}
    assert page.head.count("</style>") == 1
    assert all(f"{name}, pick 2" in page.text for name in NAMES if name.isprintable())
    assert set(entries.values()) <= set(page.texts)
    assert "\x1b" not in page.text
    result.write_report(tmp_path / "par.xlsx", detail=1, **entries)
    written = cells(tmp_path / "par.xlsx")
    assert {cell.data_type for cell in written if not cell.parent.title.endswith("Audit")} == {"s", "n"}
    formulas = "".join(cell.value for cell in written if cell.data_type == "f")
    assert re.fullmatch(r"[A-Z0-9(),:=*/+<>-]+", formulas)
    assert "=1+1" not in formulas
    assert {"=1+1", "Table 2. =1+1, pick 2", "=2+2", "<r>&</r> ", *entries.values()} <= {cell.value for cell in written}
    assert "R+G" in written[0].parent.oddFooter.left.text


def test_odd_tables_are_reported_too(page_of, book_of):
    tables = [dv.PayTable(11, [1]), dv.PayTable(2, {}), dv.PayTable(3, ["1/3", "1", "9"], max_win=5)]
    validation = dv.validate(tables, game=dv.SpotKeno(pool=10, drawn=2))
    page, book = page_of(validation), book_of(validation)
    assert page.after("RTP")[0] == ["0.0000%", f"{(21 / 3 + 3) / 45:.4%}", ""]
    assert page.after("Top award odds, 1 in") == [["never", "never", ""]]
    assert ("Status", *["error"] * 3) in [row[:4] for row in book["Verdict"].values]


def test_a_users_game_is_named_truly_whatever_its_fields_are_called(page_of):
    @dataclass(frozen=True, kw_only=True)
    class Local(dv.SpotKeno):
        """As played here."""

        origin: str = "Ohio"
        rules: int = 2
        settings: str = "high"

    text = page_of(dv.validate(dv.PayTable(1, [3]), game=Local())).text
    assert "origin Ohio, rules 2, settings high) Rules As played here." in text
    assert f"SHA-256 {hashlib.sha256(Path(__file__).read_bytes()).hexdigest()}" in text


def test_a_long_report_gives_detail_to_the_gravest(page_of):
    tables = [dv.PayTable(2, [20 if number == 17 else 15], name=f"T{number}") for number in range(1, 26)]
    with pytest.warns(dv.OddsWarning, match="1 of the 25 tables"):
        page = page_of(dv.validate(tables, game=SPOT), detail=1)
    assert ["Range of the RTP (90%)" in part for part in re.split(r"Table \d+\. ", page.text)].index(True) == 17
    assert (page.texts.count("Range of the RTP (90%)"), page.texts.count("RTP by catches")) == (1, 25)
    assert list(map(len, page.after("Name")[:3])) == [10, 10, 5]


def test_no_file_is_replaced_unasked_and_the_path_is_checked_before_the_work(tmp_path, monkeypatch):
    path, validation = tmp_path / "par.html", dv.validate(ONE)
    path.write_text("old")
    with monkeypatch.context() as patch:
        patch.delattr(report_file, "content_of")
        with pytest.raises(dv.InputError, match="overwrite=True"):
            validation.write_report(path)
        path.chmod(0o444)
        with pytest.raises(dv.InputError, match="write-protected"):
            validation.write_report(path, overwrite=True)
    assert path.read_text() == "old"


def test_a_failed_write_leaves_the_old_report(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "par.xlsx").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(dv.InputError, match="no space"):
        dv.validate(ONE).write_report(tmp_path / "par.xlsx", overwrite=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("par.pdf", {}),
        ("missing/par.html", {}),
        (None, {}),
        ("par.html", {"confidence": 90}),
        ("par.html", {"detail": -1}),
        ("par.html", {"pay_table_version": 1.10}),
    ],
)
def test_bad_options(name, options, tmp_path):
    with pytest.raises(dv.InputError):
        dv.validate(ONE).write_report(name and tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_flags_fill_the_title_block_and_keep_an_old_report(tmp_path):
    def status(*flags):
        return CliRunner().invoke(main, ["validate", "--picks=1", "--pays=3", "--game=spot", *flags]).exit_code

    path = tmp_path / "par.html"
    flags = ["--title=Hot Spot", "--manufacturer=Acme", "--pay-table-id=K1", "--pay-table-version=1.10", "--date=May"]
    assert status(*flags) == 2
    assert [status(f"--report={path}"), status(f"--report={path}", *flags)] == [0, 2]
    assert "Acme" not in Page(path).text
    assert status(f"--report={path}", "--overwrite", "--confidence=0.95", *flags) == 0
    assert "Title Hot Spot Manufacturer Acme Pay-table ID K1 Version 1.10 Date May" in Page(path).text
    assert "Volatility index (95%)" in Page(path).texts


def test_threads_write_the_same_page(tmp_path):
    paths = [tmp_path / f"{number}.html" for number in range(3)]
    with ThreadPoolExecutor(len(paths)) as pool:
        list(pool.map(dv.validate(ONE).write_report, paths))
    assert len({path.read_bytes() for path in paths}) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "most_pages"), [("html", 12), ("xlsx", 21)])
def test_on_paper_page_one_has_the_verdict_and_the_grid_and_the_last_the_signature(ending, most_pages, tmp_path):
    if missing := [tool for tool in ["pdftotext", *["chromium"] * (ending == "html")] if not shutil.which(tool)]:
        pytest.skip(f"needs {missing[0]}")
    dv.validate(dv.read_pay_tables(VENDOR)).write_report(tmp_path / f"par.{ending}")
    if ending == "html":
        flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={tmp_path / 'profile'}"]
        command = ["chromium", *flags, "--print-to-pdf=par.pdf", "par.html"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=240)
    folder = tmp_path if ending == "html" else libreoffice(tmp_path, "pdf", ["par.xlsx"])
    text = subprocess.run(["pdftotext", folder / "par.pdf", "-"], check=True, capture_output=True, text=True).stdout
    pages = text.split("\f")[:-1]
    assert len(pages) <= most_pages
    assert all(words in pages[0] for words in ["Manufacturer", "Failed", "claim-wrong", "Catch 10", "8,911,711"])
    assert all("Da Vinci Diamonds Keno" in page for page in pages)
    assert [number for number, page in enumerate(pages, 1) if "Signature" in page] == [len(pages)]
