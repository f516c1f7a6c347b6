"""Seeded tables to time."""

import numpy as np
import pandas as pd


def synthetic(
    rows: int, categorical: bool = False, seed: int = 0, task: str = "binary"
) -> pd.DataFrame:
    """Five features and a noisy target `y`. With `categorical`, three hold five labels each."""
    random = np.random.default_rng(seed)
    x = (random.normal(size=(rows, 5)) * 1024).round() / 1024  # float32 holds these exactly
    signal = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(size=rows)
    table = pd.DataFrame(x, columns=[f"x{i}" for i in range(5)])
    for name in ("x0", "x2", "x4") if categorical else ():
        table[name] = pd.cut(table[name], 5, labels=list("abcde")).astype(str)
    classes = pd.qcut(signal, 2 if task == "binary" else 3, labels=False)
    return table.assign(y=signal if task == "regression" else classes)


def many_columns(rows: int, features: int, classes: int) -> pd.DataFrame:
    """Numbers of six digits, which seldom repeat, and a target `y` of letters."""
    random = np.random.default_rng(0)
    x = (100 * random.normal(size=(rows, features))).round(3)
    signal = x[:, 0] + x[:, 1] + 100 * random.normal(size=rows)
    labels = [chr(ord("a") + index) for index in range(classes)]
    table = pd.DataFrame(x, columns=[f"x{i}" for i in range(features)])
    return table.assign(y=pd.qcut(signal, classes, labels=labels))
