"""Boosted trees, evaluated in numpy.

LightGBM trains them. Reading needs neither it nor the OpenMP library that it loads, and a model
stored here stays readable whatever happens to LightGBM's own format.
"""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordvis.corpus.table import Floats, Ints
from ordvis.errors import UserError
from ordvis.util.files import replacing

FORMAT_VERSION = 1
# The value of a feature that cannot be computed because the language lacks a resource. No real value is this
# low.
MISSING = -1e6


def rows_of(columns: Mapping[str, Floats], names: Sequence[str]) -> NDArray[np.float32]:
    missing = np.full(len(next(iter(columns.values()))), MISSING)
    return np.array([columns.get(name, missing) for name in names], np.float32).T.copy()


@dataclass(frozen=True)
class Trees:
    """All the trees' nodes in one set of arrays. A leaf is its own child on both sides."""

    names: Sequence[str]
    # The model's other settings, such as its calibration.
    about: Mapping[str, Any]
    roots: Ints
    features: Ints
    thresholds: Floats
    # A row per node: the child for a value up to the threshold, and for one above it.
    children: Ints
    # The mean output over the training rows that reached the node.
    values: Floats

    @cached_property
    def groups(self) -> list[str]:
        """A feature's name is "group.what"."""
        return list(dict.fromkeys(name.partition(".")[0] for name in self.names))

    @cached_property
    def _paths(self) -> tuple[int, Floats]:
        """The longest path's length, and nodes × groups: what the splits on the way to each node added."""
        group_of = np.array([self.groups.index(name.partition(".")[0]) for name in self.names])
        added = np.zeros((len(self.values), len(self.groups)))
        depth, nodes = 0, self.roots
        while len(nodes := nodes[self.children[nodes, 0] != nodes]):
            for below in self.children[nodes].T:
                added[below] = added[nodes]
                added[below, group_of[self.features[nodes]]] += self.values[below] - self.values[nodes]
            depth, nodes = depth + 1, self.children[nodes].ravel()
        return depth, added

    def explain(self, columns: Mapping[str, Floats]) -> tuple[Floats, Floats]:
        """Each row's score, and rows × groups: what the splits on each group's features added to it."""
        rows, (depth, added) = rows_of(columns, self.names), self._paths
        # Every row goes down every tree at the same time, one level in each step.
        cells, children = rows.astype(np.float64).ravel(), self.children.ravel()
        origins = np.arange(0, rows.size, len(self.names)).repeat(len(self.roots))
        nodes = np.tile(self.roots, len(rows))
        for _ in range(depth):
            goes_right = cells.take(origins + self.features.take(nodes)) > self.thresholds.take(nodes)
            nodes = children.take(2 * nodes + goes_right)
        leaves = nodes.reshape(len(rows), -1)
        return self.values.take(leaves).sum(axis=1), added.take(leaves.T, axis=0).sum(axis=0)

    def followed_by(self, more: "Trees") -> "Trees":
        """The sum of two models over the same features."""
        shift = len(self.values)
        return Trees(
            self.names,
            self.about,
            np.concatenate([self.roots, more.roots + shift]),
            np.concatenate([self.features, more.features]),
            np.concatenate([self.thresholds, more.thresholds]),
            np.concatenate([self.children, more.children + shift]),
            np.concatenate([self.values, more.values]),
        )

    def save(self, path: Path) -> None:
        header = json.dumps({"version": FORMAT_VERSION, "names": list(self.names), "about": self.about})
        arrays = {field.name: getattr(self, field.name) for field in fields(self)[2:]}
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, header=np.frombuffer(header.encode(), np.uint8), **arrays)


def load_trees(path: Path) -> Trees:
    try:
        with np.load(path) as stored:
            header = json.loads(stored["header"].tobytes())
            if header["version"] > FORMAT_VERSION:
                raise ValueError("a newer format")
            return Trees(
                header["names"], header["about"], *(stored[field.name] for field in fields(Trees)[2:])
            )
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(
            "The model %(path)s is damaged or from a newer Ordvis. Delete it.", path=path
        ) from error


def from_lightgbm(dumped: Mapping[str, Any], names: Sequence[str]) -> Trees:
    """From ``Booster.dump_model()``. No feature is ever missing, so a split is a plain comparison."""
    nodes: list[tuple[int, float, int, int, float]] = []

    def add(node: Mapping[str, Any]) -> tuple[int, float]:
        if "split_feature" not in node:
            nodes.append((0, 0.0, len(nodes), len(nodes), node["leaf_value"]))
            return len(nodes) - 1, node.get("leaf_count", 1)
        (left, lefts), (right, rights) = add(node["left_child"]), add(node["right_child"])
        mean = (nodes[left][4] * lefts + nodes[right][4] * rights) / (lefts + rights)
        nodes.append((node["split_feature"], node["threshold"], left, right, mean))
        return len(nodes) - 1, lefts + rights

    roots = np.array([add(tree["tree_structure"])[0] for tree in dumped["tree_info"]])
    features, thresholds, lefts, rights, values = map(np.array, zip(*nodes, strict=True))
    return Trees(names, {}, roots, features, thresholds, np.column_stack([lefts, rights]), values)
