"""A fitted model works in tasks, whose native thread pools have their share of the cores."""

import numpy as np
import pandas as pd
import threadpoolctl
from kit import answers
from sklearn.cluster import KMeans

from hadoopy.runners.local.capacity import cores

points = np.random.default_rng(0).random((3000, 4))
model, frame = KMeans(3, n_init=1, random_state=0).fit(points), pd.DataFrame({"n": range(10**5), "s": "text"})
pd.set_option("display.max_rows", 7)
assert answers(lambda number: int(model.predict(points)[number]), tasks=2) == [str(n) for n in model.labels_[:2]]
assert len(set(answers(lambda _: frame.sample(3).n.tolist(), tasks=3))) == 3
assert answers(lambda _: pd.get_option("display.max_rows")) == ["7"]
table = np.memmap("table", "int32", "w+", shape=(3, 2))
column = table[1:, 1]
answers(lambda number: column.put(number, 7), tasks=2)
assert table.tolist() == [[0, 0], [0, 7], [0, 7]]


def pool_sizes(_):
    return {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}


assert answers(pool_sizes, tasks=cores()) == ["{1}"] * cores()
assert answers(pool_sizes, tasks=1) == [repr({cores()})]
