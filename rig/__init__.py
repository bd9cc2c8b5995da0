"""An SO-101, a webcam and a board from a shop, in MuJoCo. It uses nothing of kibitz's.

Lengths are metres. The origin is on the table under the arm's first joint, with x ahead and z up.
"""

import os

# MuJoCo reads these as it is imported. One thread draws, so that a rig keeps to one core.
os.environ.setdefault("MUJOCO_GL", "osmesa")
os.environ.setdefault("LP_NUM_THREADS", "0")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
