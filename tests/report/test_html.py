import html
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from leaklint import InputError, Report
from leaklint.figures import FeatureScores, MovedRows
from tests.report.samples import finding, pictures, report_full_of

MARKUP = "<img src=x onerror=\"document.title='ran'\"></pre></svg><b>`<i>`$a^$ {{ 7*7 }}"
# Holds the report in a frame, so that the report's own content policy stays in force.
HARNESS = """<pre id="answer"></pre>
<iframe src="report.html" style="border: 0; width: WIDTHpx; height: 800px" onload="
  const page = this.contentDocument, all = (css) => [...page.querySelectorAll(css)];
  answer.textContent = JSON.stringify((() => { SCRIPT })());
"></iframe>"""


@pytest.fixture
def browser(tmp_path):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")

    def evaluate(report, script, width=1000):
        (tmp_path / "report.html").write_text(report.render("html"), encoding="utf-8")
        harness = tmp_path / "harness.html"
        harness.write_text(HARNESS.replace("WIDTH", str(width)).replace("SCRIPT", script))
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync allow-file-access-from-files dump-dom"
        flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
        command = [chromium, *(f"--{flag}" for flag in flags.split())]
        command += [f"--user-data-dir={tmp_path / 'profile'}", harness.as_uri()]
        page = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=240).stdout
        return json.loads(html.unescape(re.search(r'id="answer">(.*?)</pre>', page, re.DOTALL)[1]))

    return evaluate


def audited(name):
    return finding(f"'{name}' moved.", engine="audit", feature=name)


def test_the_page_shows_verdict_code_trail_and_every_picture(browser):
    report = Report([audited("next")], checked=["2 files."], figures=pictures())
    seen = browser(
        report,
        """return {
          verdict: all('h1')[0].innerText, span: all('mark')[0].innerText,
          steps: all('.finding li').length, beside: all('.finding svg').length,
          heights: all('svg').map((svg) => svg.getBoundingClientRect().height),
          images: all('image').map((image) => image.href.baseVal.slice(0, 10)),
          overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth};""",
        width=380,
    )
    assert seen["verdict"] == "Failed: found 1 error."
    assert (seen["span"], seen["steps"], seen["beside"]) == ("by_loan[close].shift(-1)", 2, 1)
    assert len(seen["heights"]) == 5
    assert min(seen["heights"]) > 30
    assert set(seen["images"]) == {"data:image"}
    assert seen["overflow"] == 0


def test_markup_in_names_stays_text(browser):
    seen = browser(
        report_full_of(MARKUP),
        """return [page.title, all('img, b, i').length, all('svg').length,
          all('.coverage li')[0].textContent];""",
    )
    assert seen == ["leaklint: Failed", 0, 5, MARKUP.replace("`", "")]


def test_thousands_of_findings_stay_folded_and_can_be_filtered(browser):
    names = [f"feature_{number}_" for number in range(500)]
    report = Report([*map(audited, names), *[finding(rule="ungrouped")] * 4500])
    report.figures = [MovedRows(name, 5, 9, [4, 5], [9, 9], [0, 9]) for name in names]
    report.figures += [FeatureScores("AUC", dict.fromkeys(names, 0.6), 0.7, names[:40])]
    total, height, drawn, matches = browser(
        report,
        """const height = page.documentElement.scrollHeight, input = all('input')[0];
        input.value = 'FEATURE_417_';
        input.dispatchEvent(new Event('input'));
        const visible = all('.finding').filter((node) => node.checkVisibility());
        return [all('.finding').length, height, all('svg').length,
          visible.map((node) => node.textContent.match(/feature_[0-9]+/)[0])];""",
    )
    assert (total, drawn, matches) == (5000, 13, ["feature_417"])
    assert height < 6000


def test_the_page_names_no_other_resource():
    page = Report([audited("next")], figures=pictures()).render("html")
    assert "://" not in page
    assert not re.search(r'(src|href)="(?!#|data:)', page)
    assert page == Report([audited("next")], figures=pictures()).render("html")


def test_backticks_become_code():
    assert "<code>next</code> reads" in Report([finding()]).render("html")


def test_a_hidden_finding_takes_its_picture_along():
    assert "<svg" not in Report(figures=pictures()[:1]).render("html")


def test_a_notebook_gets_a_short_fragment():
    fragment = Report([finding(values={"entity": "F0042"})] * 300)._repr_html_()
    assert fragment.count('<details class="finding"') == 200
    assert not any(text in fragment for text in ("<html", "<script", "F0042"))


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert Report()._repr_html_() is None
    with pytest.raises(InputError, match="pip install matplotlib"):
        Report().render("html")
