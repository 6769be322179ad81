import gzip
import zipfile

import fsspec
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from leaklint import InputError
from leaklint.config import Config
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading import read_table, table_name

CLEAN = """\
loan_id,period,balance,state
F1,2009-01-31,1200.5,north east
F1,2009-02-28,1100.25,south
F2,2009-01-31,90.75,
F2,2009-02-28,80.5,west
"""
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
BODY = "".join(ROWS)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read_text(content, name="table.csv", notes=None, **given):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(tmp_path / name, Config().options(ReadingOptions, given), notes)

    return read_text


def assert_is_the_clean_table(frame):
    assert list(frame.columns) == ["loan_id", "period", "balance", "state"]
    assert frame["loan_id"].tolist() == ["F1", "F1", "F2", "F2"]
    assert frame["period"].dt.strftime("%F").tolist() == ["2009-01-31", "2009-02-28"] * 2
    assert frame["balance"].tolist() == [1200.5, 1100.25, 90.75, 80.5]
    assert frame["state"].fillna("?").tolist() == ["north east", "south", "?", "west"]


SPELLINGS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "decimal commas": SEMICOLONS,
    "thousands points": SEMICOLONS.replace("1200", "1.200").replace("1100", "1.100"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"'),
    "currency": CLEAN.replace("90.75", "$90.75"),
    "percent": CLEAN.replace("90.75", " 90.75%"),
    "spaces": CLEAN.replace(",", ", "),
    "separator after rows only": HEADER + BODY.replace("\n", ",\n"),
    "joined files": HEADER + "".join([*ROWS[:2], HEADER, *ROWS[2:]]),
    "wide digits": CLEAN.replace("90.75", "\uff19\uff10.75"),
    "title": "Loan report, as exported\n\n" + CLEAN,
    "padded title": "Loan report,,,\nExported,2024-01-05,,\n" + CLEAN,
    "separator hint": "sep=;\n" + SEMICOLONS,
    "units": HEADER + ",,USD,\n" + BODY,
    "footer": CLEAN + "\n\nTotal amount funded: 2472\nSource: a bank, 2010\n",
    "totals": CLEAN + "Total,,2472,\n",
    "remark between rows": HEADER + ROWS[0] + "Loans outside the policy\n" + "".join(ROWS[1:]),
    "empty rows": HEADER + ROWS[0] + ",,,\n\n  \n" + "".join(ROWS[1:]),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "day first": CLEAN.replace("2009-01-31", "31/01/2009").replace("2009-02-28", "28/02/2009"),
    "month first": CLEAN.replace("2009-01-31", "1/31/2009").replace("2009-02-28", "2/28/2009"),
    "serial dates": CLEAN.replace("2009-01-31", "39844").replace("2009-02-28", "39872"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_reads_as_the_clean_file(read, spelling):
    assert_is_the_clean_table(read(SPELLINGS[spelling]))


def test_skipped_lines_are_counted(read):
    notes = []
    read(SPELLINGS["footer"], notes=notes)
    assert notes == ["Skipped 2 line(s) of text that are not rows of the table."]


def test_compressed_files(read, tmp_path):
    assert_is_the_clean_table(read(gzip.compress(CLEAN.encode()), "TABLE.CSV.GZ"))
    with zipfile.ZipFile(tmp_path / "table.csv.zip", "w") as archive:
        archive.writestr("table.csv", CLEAN)
    assert_is_the_clean_table(read_table(tmp_path / "table.csv.zip"))


def test_columnar_files_and_workbooks(read, tmp_path):
    frame = read(CLEAN)
    frame.to_parquet(tmp_path / "préstamos [2009].parquet")
    frame.to_parquet(tmp_path / "no-suffix")
    frame.to_feather(tmp_path / "table.feather")
    with pd.ExcelWriter(tmp_path / "table.xlsx") as book:
        pd.DataFrame({"Notes": ["Read me"]}).to_excel(book, sheet_name="About", index=False)
        frame.to_excel(book, sheet_name="Loans", index=False, startrow=2, startcol=1)
    for name in ("préstamos [2009].parquet", "no-suffix", "table.feather", "table.xlsx"):
        assert_is_the_clean_table(read_table(tmp_path / name))


def test_a_workbook_with_two_tables_needs_a_sheet(read, tmp_path):
    with pd.ExcelWriter(tmp_path / "two.xlsx") as book:
        read(CLEAN).head(2).to_excel(book, sheet_name="Old", index=False)
        read(CLEAN).to_excel(book, sheet_name="New", index=False)
    with pytest.raises(InputError, match="--sheet"):
        read_table(tmp_path / "two.xlsx")
    assert_is_the_clean_table(read_table(tmp_path / "two.xlsx", ReadingOptions(sheet="New")))


def test_folders_and_globs_keep_part_order_partitions_and_late_columns(tmp_path):
    for month in (1, 2, 10):
        (tmp_path / f"month={month}").mkdir()
        columns = {"x": [month], **({"late": [0.5]} if month == 10 else {})}
        pd.DataFrame(columns).to_parquet(tmp_path / f"month={month}" / "part.parquet")
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "README.txt").write_text("notes")
    (tmp_path / "month=1" / "loop").symlink_to(tmp_path)
    for source in (tmp_path, f"{tmp_path}/month=*/*.parquet"):
        frame = read_table(source)
        assert frame["x"].tolist() == frame["month"].tolist() == [1, 2, 10]
        assert frame["late"].notna().tolist() == [False, False, True]


def test_parquet_keeps_periods_and_the_index(tmp_path):
    frame = pd.DataFrame({"period": pd.period_range("2009-01", periods=2, freq="M"), "x": [1, 2]})
    frame.set_index("period").to_parquet(tmp_path / "indexed.parquet")
    assert read_table(tmp_path / "indexed.parquet").index.equals(pd.Index(frame["period"]))


def test_urls():
    fsspec.filesystem("memory").pipe("/loans/table.csv", CLEAN.encode())
    assert_is_the_clean_table(read_table("memory://loans/*.csv"))
    assert table_name("s3://me:secret@bucket/loans.csv?key=1") == "s3://bucket/loans.csv"


def test_frames_of_other_libraries():
    columns = {"x": [1, 2]}
    for frame in (pl.DataFrame(columns), pl.LazyFrame(columns), pa.table(columns)):
        assert read_table(frame)["x"].tolist() == [1, 2]


def test_months_become_dates_and_other_text_stays(read):
    frame = read(
        "issued,period,term,span\nDec-2011,200906,36 months,3-5\nMay-2012,200907,May,1-2\n"
    )
    assert frame["issued"].tolist() == [pd.Timestamp("2011-12-01"), pd.Timestamp("2012-05-01")]
    assert frame.iloc[0, 1:].tolist() == [200906, "36 months", "3-5"]


def test_ids_are_neither_rounded_nor_merged(read):
    frame = read(
        "padded,long,ticker,x\n007,12345678901234567890,NA,1\n7,12345678901234567891,BA,NA\n"
    )
    assert frame.iloc[0, :3].tolist() == ["007", "12345678901234567890", "NA"]
    assert np.isnan(frame["x"][1])


def test_ambiguity_gets_a_message_and_an_option(read):
    dates = "day,x\n01/02/2009,1\n01/03/2009,2\n"
    with pytest.raises(InputError, match="day-first or month-first"):
        read(dates)
    assert read(dates, date_format="%d/%m/%Y")["day"].dt.month.tolist() == [2, 3]
    amounts = "name;x\na;1,234\nb;5,678\n"
    with pytest.raises(InputError, match="--decimal"):
        read(amounts)
    assert read(amounts, decimal="comma")["x"].tolist() == [1.234, 5.678]
    assert read(amounts, decimal="point")["x"].tolist() == [1234, 5678]


def test_a_file_with_no_header_takes_names_by_position(read):
    rows = "F1|200901|1200.5||0\nF1|200902|1100||RA\n"
    with pytest.raises(InputError, match="no header"):
        read(rows, "perf.txt")
    layouts = (["loan", "period"], ["loan=0", "period=1"], {"perf*": {"loan": 0, "period": 1}})
    for columns in layouts:
        frame = read(rows, "perf.txt", columns=columns)
        assert frame[["loan", "period", "column_2"]].iloc[0].tolist() == ["F1", 200901, 1200.5]
    assert_is_the_clean_table(read(CLEAN, columns=["loan", "period"]))


def test_years_can_be_column_names(read):
    assert list(read("country,1990,1991,1992\nFR,1,2,3\nDE,4,5,6\n"))[1] == "1990"
    assert list(read("0,1,2,y,4,5\n7,5,9,bad,1,1\n4,5,2,good,1,8\n"))[3] == "y"


def test_other_encodings_are_named(read):
    text = CLEAN.replace("south", "süd")
    for encoding in ("cp1252", "utf-16"):
        with pytest.raises(InputError, match="--encoding"):
            read(text.encode(encoding))
        assert read(text.encode(encoding), encoding=encoding)["state"][1] == "süd"


def parquet_bytes(table):
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink)
    return sink.getvalue().to_pybytes()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "a,a\n1,2\n", "more than one column named 'a'"),
        ("a.csv", CLEAN + "F3,2009-01-31,5\n", "row 6 has 3 fields, not 4"),
        ("a.csv", HEADER + "F3,2009-01-31,5,a,b\n" + BODY, "row 2 has 5 fields, not 4"),
        ("a.csv", CLEAN.replace("south", '"south'), "quote"),
        ("a.csv", "t,x\n2009-01-01T01:00Z,1\n2009-01-01T02:00,2\n", "time zone"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-20], "ended"),
        ("a.parquet", parquet_bytes(pa.table({"x": [1]}))[:-9], "cut short"),
        ("a.parquet", parquet_bytes(pa.table([[1], [2]], ["x", "x"])), "same name"),
        ("a.xlsx", "not a workbook", "workbook"),
        ("a.pkl", "anything", "reads Parquet"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_bad_files_get_a_message_that_names_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content, name)
    assert name in str(refusal.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: there is no such file"):
        read_table(tmp_path / "absent.csv")


def test_damaged_files_never_crash(read):
    random = np.random.default_rng(0)
    samples = {"a.csv": CLEAN.encode(), "a.parquet": parquet_bytes(pa.table(read(CLEAN)))}
    outcomes = set()
    for name, content in list(samples.items()) * 100:
        damaged = bytearray(content)
        for place in random.integers(len(damaged), size=3):
            damaged[place] = random.choice(list(b',;"\n\0a1.\xff'))
        try:
            outcomes.add(type(read(bytes(damaged), name)))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {pd.DataFrame, InputError}


@pytest.mark.parametrize("months", [("122009", "012010"), ("2009.12", "2010.01")])
def test_months_that_look_like_numbers(read, months):
    frame = read("id,period\nA,{}\nA,{}\n".format(*months))
    assert frame["period"].dt.strftime("%F").tolist() == ["2009-12-01", "2010-01-01"]


def test_keys_that_a_workbook_merges_down_reach_every_row(read, tmp_path):
    read(CLEAN).set_index(["loan_id", "period"]).to_excel(tmp_path / "merged.xlsx", startrow=2)
    assert_is_the_clean_table(read_table(tmp_path / "merged.xlsx"))
