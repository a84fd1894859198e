"""analysis.pdf."""

from support import ROOT

from dtree.report.study import Duel


def test_sign_test():
    assert (Duel(9, 1, 50).p, Duel(3, 3, 50).p, Duel(0, 0, 50).p) == (22 / 1024, 1, 1)


def test_analysis_pdf_is_current(work):
    work.ok("analysis")
    assert work.read("analysis.pdf") == (ROOT / "analysis.pdf").read_bytes().decode()
    assert "/Count 4 " in work.read("analysis.pdf")
