"""The lab's command takes a path through the source that is short enough to read."""

import json

from support import ROOT

# Prints each named function of dtree that the command calls. The names of comprehensions, lambdas
# and modules start with "<", and a class's body is the only other code that is not optimized.
COUNTER = """
import inspect, json, runpy, sys
called = set()

def record(frame, event, _):
    code = frame.f_code
    is_function = code.co_flags & inspect.CO_OPTIMIZED and not code.co_name.startswith("<")
    if event == "call" and is_function:
        called.add((code.co_filename, code.co_firstlineno, code.co_name))

sys.argv = sys.argv[1:]
sys.setprofile(record)
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    sys.setprofile(None)
    print(json.dumps(sorted(called)))
"""


def test_heart_runs_few_functions_and_no_inference(work):
    result = work.python("-c", COUNTER, ROOT / "run_dtree.py", "heart", 5)
    accuracy, report = result.stdout.splitlines()
    assert accuracy.startswith("Accuracy: 0.72")
    package = str(ROOT / "dtree")
    functions = [function for function in json.loads(report) if function[0].startswith(package)]
    files = {path.removeprefix(package).replace("\\", "/") for path, _, _ in functions}
    assert "/readers/arff.py" in files
    assert not [path for path in files if path.startswith(("/inference/", "/readers/csv/"))]
    assert len(functions) <= 120, functions
    assert len(files) <= 22, files
