"""analysis.pdf."""

from support import ROOT

from dtree.report.study import Comparison


def test_sign_test():
    assert Comparison(wins=9, losses=1, rows=50).p_value == 22 / 1024
    assert Comparison(wins=3, losses=3, rows=50).p_value == 1
    assert Comparison(wins=0, losses=0, rows=50).p_value == 1


def test_analysis_pdf_is_current(work):
    work.ok("analysis")
    assert work.read("analysis.pdf") == (ROOT / "analysis.pdf").read_bytes().decode()
    assert "/Count 4 " in work.read("analysis.pdf")
