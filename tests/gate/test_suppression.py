import pytest

import leaklint
from tests.gate.samples import CLEAN, HEAD, LEAK, LEAKY, TAIL, failing, notebook

IGNORE = "# leaklint: ignore[future-shift] scheduled"


def rules_found(project, text, name="f.py"):
    project({name: text})
    return [finding.rule for finding in leaklint.check(name).findings]


@pytest.mark.parametrize(
    "text",
    [
        HEAD + LEAK.rstrip() + f"  {IGNORE}\n" + TAIL,
        HEAD + LEAK.rstrip() + "  # noqa: E501  # leaklint: ignore[LK101]\n" + TAIL,
        HEAD + f"    {IGNORE}\n" + LEAK + TAIL,
        HEAD + f'    panel["a"] = (\n        by_loan["b"].shift(-1)\n    )  {IGNORE}\n' + TAIL,
        f'"""Docstring."""\n{IGNORE}\n' + LEAKY,
        LEAKY + "# leaklint: ignore-file[future-shift]\n",
        (HEAD + LEAK.rstrip() + f"  {IGNORE}\n" + TAIL).replace("\n", "\r\n"),
    ],
)
def test_a_comment_hides_its_finding(project, text):
    assert rules_found(project, text) == []


def test_a_comment_covers_one_statement_and_one_rule(project):
    second = LEAK.replace("before", "other")
    assert rules_found(project, HEAD + f"    {IGNORE}\n" + LEAK + second + TAIL) == ["future-shift"]
    wrong_rule = HEAD + "    # leaklint: ignore[ungrouped]\n" + LEAK + TAIL
    assert rules_found(project, wrong_rule) == ["unused-suppression", "future-shift"]


def test_a_comment_stays_in_its_cell(project):
    text = notebook(f"{IGNORE}\nx = 1", LEAKY)
    assert rules_found(project, text, "n.ipynb") == ["unused-suppression", "future-shift"]


def test_text_in_a_string_is_no_comment(project):
    text = HEAD + LEAK.rstrip() + f'; note = "{IGNORE}"\n' + TAIL
    assert rules_found(project, text) == ["future-shift"]


@pytest.mark.parametrize(
    ("comment", "said"),
    [
        (IGNORE, "no `future-shift` finding"),
        ("# leaklint: ignore", "names no rule"),
        ("# leaklint: ignore[future-shfit]", "Did you mean 'future-shift'"),
    ],
)
def test_an_idle_comment_gets_a_notice_that_fails_only_when_strict(project, comment, said):
    project({"f.py": f"{comment}\n{CLEAN}"})
    report = leaklint.check()
    assert said in report.findings[0].message
    assert (report.status, leaklint.check(strict=True).status) == ("clean", "leak")


def test_per_file_ignores(project):
    config = '[tool.leaklint.per-file-ignores]\n"labels/**" = ["future-shift"]\n'
    project({"pyproject.toml": config, "labels/a.py": LEAKY, "b.py": LEAKY})
    assert failing(leaklint.check()) == [("b.py", "future-shift")]


def test_a_file_that_cannot_be_read_stays_a_blind_spot_when_its_finding_is_hidden(project):
    project({"f.py": "def ("})
    assert leaklint.check(select="future-shift").unchecked == ["f.py cannot be parsed."]


def test_selecting_rules_does_not_make_a_broken_file_pass(project):
    project({"f.py": "def ("})
    assert leaklint.check(select="future-shift").doubts
    assert leaklint.check(ignore="syntax-error").exit_code == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "--select", "duplicate-keys"),
        ("check", "--select", "future-shift", "--ignore", "future-shift"),
        ("data", "table.csv", "--select", "centered-window"),
        ("splits", "table.csv", "--cv", "2", "--select", "future-shift"),
        ("audit", "f.py", "--select", "duplicate-keys"),
    ],
)
def test_a_command_refuses_a_selection_with_none_of_its_rules(cli, project, arguments):
    project({"f.py": LEAKY, "table.csv": "date,x\n2020-01-01,1\n2020-01-02,2\n"})
    done = cli(*arguments)
    assert done.returncode == 2
    assert "None of the selected rules" in done.stdout + done.stderr


@pytest.mark.parametrize("command", ["check", "ci"])
def test_a_selection_in_the_config_may_not_leave_nothing_to_check(cli, project, command):
    project({"f.py": LEAKY, "leaklint.yaml": "include: [f.py]\nselect: [duplicate-keys]\n"})
    done = cli(command)
    assert done.returncode == 2
    assert "None of the selected rules" in done.stdout + done.stderr
