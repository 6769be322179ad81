from textwrap import dedent

import numpy as np
import pandas as pd
import pytest

import leaklint


@pytest.fixture
def panel():
    months = pd.period_range("2008-01", periods=30, freq="M")
    rows = pd.MultiIndex.from_product([list("ABCDEF"), months], names=["loan_id", "period"])
    return rows.to_frame(index=False).assign(balance=np.random.default_rng(0).random(len(rows)))


@pytest.fixture
def audit_code(project):
    """Write features.py, with numpy and pandas imported, and audit it or one of its names."""

    def run(code, name=None, **options):
        project({"features.py": "import numpy as np\nimport pandas as pd\n" + dedent(code)})
        return leaklint.audit("features.py" + (f":{name}" if name else ""), quick=True, **options)

    return run
