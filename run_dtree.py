"""The lab's command. Its steps are in dtree/cli/run.py: read, train, predict, write."""

import sys

from dtree.cli.main import run_command

HELP = """\
usage: python run_dtree.py dataset [depth] [options]

Learn an ID3 decision tree from input/DATASET_train.arff, test it on input/DATASET_test.arff,
and print its accuracy. The tree is written to output/DATASET.tree, and the label that it
predicts for each test row to output/DATASET.labels.

arguments:
  dataset       the base name of the ARFF files in the input/ folder
  depth         the maximum depth of the tree, a positive integer (default: no limit)

extensions:
  --binary      ask about one value of a nominal attribute at a time
  --min-leaf N  make a node a leaf if its best split would give a branch fewer than N rows
  --prune       cut back the grown tree by C4.5's error-based pruning

example:
  python run_dtree.py heart 5
      Learn a tree of depth 5 from the heart data.

This command is the same as `python -m dtree run`, whose --help lists more options.
`python -m dtree --help` lists the other commands, which explain, draw and check trees.
"""

if __name__ == "__main__":
    sys.exit(run_command("run", sys.argv[1:], "python run_dtree.py", brief_help=HELP))
