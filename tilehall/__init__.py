import os

# Ratings solve many small matrices, which threads only slow down on a busy machine. numpy reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
