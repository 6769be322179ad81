"""The filter, the cut into blocks and the workers may change the time, and nothing else."""

import subprocess
import sys
import textwrap

import pytest

import leaklint
from leaklint import catalog
from leaklint.static import relevance, workers

EXAMPLES = [
    pytest.param(example, rule.options, id=f"{rule.name}-{number}")
    for rule in catalog.all_rules()
    if rule.engines[0] == "check"
    for number, example in enumerate(rule.leaky + rule.clean, 1)
]
INTERPRETER = "leaklint.static.analysis"
LEAD = "def lead(s):\n    return s.shift(-1)\n"
USE = "def build_features(df):\n    df['a'] = {}\n    return df\n"

# In each, what gives the leak away is not in the function that makes the feature.
INDIRECT = {
    "import under another name": {
        "main.py": "from tools import lead as f\n" + USE.format("f(df['x'])"),
        "tools.py": LEAD,
    },
    "package that passes a name on": {
        "main.py": "import lib\n" + USE.format("lib.lead(df['x'])"),
        "lib/__init__.py": "from .tools import *\n",
        "lib/tools.py": LEAD,
    },
    "folder that is no package": {
        "main.py": "import lib.tools\n" + USE.format("lib.tools.lead(df['x'])"),
        "lib/tools.py": LEAD,
    },
    "import inside the function": {
        "main.py": USE.format("0; from tools import lead; df['b'] = lead(df['x'])"),
        "tools.py": LEAD,
    },
    "module as a value": {
        "main.py": "import tools\n" + USE.format("getattr(tools, 'lead')(df['x'])"),
        "tools.py": LEAD,
    },
    "table of functions": {
        "main.py": "from tools import STEPS\n" + USE.format("STEPS['a'](df['x'])"),
        "tools.py": LEAD + "STEPS = {'a': lead}\n",
    },
    "inherited method": {
        "main.py": "from tools import Base\nclass A(Base): ...\n" + USE.format("A().go(df['x'])"),
        "tools.py": "class Base:\n    def go(self, s):\n        return s.shift(-1)\n",
    },
    "library function under another name": {
        "main.py": "from scipy.signal import filtfilt as f\n" + USE.format("f(1, 1, df['close'])")
    },
    "method named by a constant": {
        "main.py": "HOW = 'bfill'\n" + USE.format("df['close'].fillna(method=HOW)")
    },
    "method with a computed name": {
        "main.py": "END = 'fill'\n" + USE.format("getattr(df['close'], 'b' + END)()")
    },
    "time here and a statistic there": {
        "main.py": "from tools import top\n" + USE.format("top(df.sort_values('date')['x'])"),
        "tools.py": "def top(s):\n    return s / max(s)\n",
    },
    "windows in one function and a statistic in another": {
        "main.py": "def smooth(df):\n    df['a'] = df['x'].rolling(3).mean()\n"
        + USE.format("df['x'] / df['x'].mean()")
    },
    "column named in another module": {
        "main.py": "from tools import COLUMNS\ndef inputs(df):\n    X = df[COLUMNS]\n",
        "tools.py": "COLUMNS = ['grade', 'total_pymnt']\n",
    },
    "loop that looks past its row": {
        "main.py": "def build_features(df):\n    for i in range(len(df)):\n        j = i + 1\n"
        "        df.loc[i, 'a'] = df['close'].iloc[j]\n    return df\n"
    },
    "attribute set by a harmless method": {
        "main.py": "class Features:\n    def set_up(self):\n        self.n = -3\n"
        "    def build(self, df):\n        df['a'] = df['x'].shift(self.n)\n        return df\n"
    },
    "global set by a harmless function": {
        "main.py": "N = 1\ndef set_up():\n    global N\n    N = -3\n"
        + USE.format("df['x'].shift(N)")
    },
    "page break before a definition": {"main.py": "def f():\n    pass\n\f" + LEAD},
    "string of blank lines": {"main.py": "A = '''" + "\n" * 40 + "'''\n" + LEAD},
}


@pytest.fixture
def findings_either_way(monkeypatch):
    """The findings, which have to be the same when every block is analysed."""

    def find(path, **options):
        filtered = leaklint.check(path, no_cache=True, **options).findings
        with monkeypatch.context() as patch:
            patch.setattr(
                relevance.Relevance, "blocks_of", lambda _, f: relevance.with_members(f.blocks)
            )
            assert filtered == leaklint.check(path, no_cache=True, **options).findings
        return filtered

    return find


@pytest.mark.parametrize(("example", "options"), EXAMPLES)
def test_filter_keeps_the_findings_of_examples(example, options, project, findings_either_way):
    wrapped = "def run():\n" + textwrap.indent(example, "    ")
    findings_either_way(project({"example.py": example, "wrapped.py": wrapped}), **options)


@pytest.mark.parametrize("options", [{}, {"decision_time": "start"}])
def test_filter_keeps_the_findings_of_fixtures(options, findings_either_way):
    assert len(findings_either_way(catalog.bundled("fixtures"), **options)) > 10


@pytest.mark.parametrize("files", INDIRECT.values(), ids=INDIRECT)
def test_filter_follows_indirection(files, project, findings_either_way):
    found = findings_either_way(project(files) / "main.py")
    assert [f for f in found if f.fails and f.rule != "syntax-error"]


def test_filter_knows_the_users_own_names(project, findings_either_way):
    root = project(
        {
            "apis.yaml": "packages: [ours]\nfunctions:\n  peek: {does: window, ahead: 2}\n",
            "call.py": "import ours\n" + USE.format("ours.peek(df['x'])"),
            "column.py": "def inputs(df):\n    X = df[['grade', 'written_off']]\n",
        }
    )
    found = findings_either_way(root, apis=["apis.yaml"], post_outcome=["written_off"])
    assert {f.path for f in found} == {"call.py", "column.py"}


def test_one_file_gets_its_share_of_the_projects_findings():
    folder = catalog.bundled("fixtures") / "stocks"
    everything = leaklint.check(folder.parent, no_cache=True).findings
    for path in sorted(folder.glob("*.py")):
        own = [f for f in everything if f.path.endswith(f"stocks/{path.name}")]
        alone = leaklint.check(path, no_cache=True).findings
        assert [f for f in alone if f.path.endswith(f"stocks/{path.name}")] == own


def test_workers_find_the_same(cli, project):
    padding = "# " + "-" * workers._CHARACTERS_PER_WORKER + "\n"
    root = project({f"m{n}.py": padding + USE.format(f"df['x'].shift(-{n})") for n in range(1, 6)})
    together = cli("check", "--no-cache", "--format", "github").stdout
    apart = [cli("check", path.name, "--format", "github").stdout for path in root.glob("*.py")]
    assert together.count("::error") == 5
    assert all(output.splitlines()[0] in together for output in apart)


def modules_of_a_check(folder):
    program = "import sys, leaklint; leaklint.check('.'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True)
    modules = set(done.stdout.decode().split())
    assert "leaklint.static.linter" in modules
    return modules


def test_the_interpreter_is_not_imported_for_code_that_can_begin_no_finding(project):
    code = '''
        """Never shift, and take no rolling mean."""
        import pandas as pd

        def tidy(people: pd.DataFrame) -> pd.DataFrame:
            return people.rename(columns=str.lower).drop(columns="town")  # .bfill()
    '''
    assert INTERPRETER not in modules_of_a_check(project({"tidy.py": textwrap.dedent(code)}))


def test_the_interpreter_is_not_imported_for_a_cached_run(project):
    root = project({"lead.py": LEAD})
    assert [INTERPRETER in modules_of_a_check(root) for _ in range(2)] == [True, False]


def test_libcst_is_not_imported_unless_there_is_a_repair_to_write(project):
    centred = USE.format("df['close'].rolling(9, center=True).mean()")
    assert "libcst" not in modules_of_a_check(project({"main.py": USE.format("df['x'].shift(1)")}))
    assert "libcst" in modules_of_a_check(project({"main.py": centred}))


def test_a_wrapped_chain_is_quoted_as_if_on_one_line(project):
    chain = "(\n        df['#1']  # why\n        .add(1,\n 2)\n        .shift(\n -1,\n )\n    )"
    [finding] = leaklint.check(project({"main.py": USE.format(chain)})).findings
    assert finding.expression == "df['#1'].add(1, 2).shift(-1)"
    assert finding.message.startswith(f"`{finding.expression}` reads")
