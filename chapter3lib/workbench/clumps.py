"""Near-copies, and subjects that no column names: small clumps of rows that share a label."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, ward
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_score
from sklearn.neighbors import kneighbors_graph

from ..datasets import Array
from .likeness import beyond_chance, equal_rows, kinship

FEWEST = 15  # fewer clumps than this are the shape of the classes, not subjects
MANY_ROWS = 2_000  # beyond this, there is no time for every distance between two rows


def clumps(numbers: pd.DataFrame, y: Array) -> Array | None:
    """Each row's clump, if the table is made of clumps."""
    equal = equal_rows(numbers)
    firsts = np.unique(equal, return_index=True)[1]
    fine, labels = _fine_columns(numbers.iloc[firsts]), y[firsts]
    fewest = max(FEWEST, 5 * len(np.unique(y)))
    if fine.shape[1] < 2 or len(fine) < 2 * fewest:
        return None
    if len(fine) <= MANY_ROWS:
        tries = [_tight(fine, fewest), _loose(fine, labels, fewest)]
    else:  # a slice through the table shows whether the whole is worth a search
        part = fine.nsmallest(MANY_ROWS, fine.columns[0]).iloc[:, :8]
        tries = [] if _tight(part, FEWEST) is None else [_tight(fine.iloc[:, :8], fewest)]
    found = [
        groups
        for groups in tries
        if groups is not None
        and np.bincount(groups).max() <= 0.2 * len(groups)
        and kinship(groups, labels) >= 0.5
    ]
    return max(found, key=lambda groups: kinship(groups, labels))[equal] if found else None


def _tight(fine: pd.DataFrame, fewest: int) -> Array | None:
    """Link the rows within a radius. Clumps stand clear if a larger radius adds few links."""
    n, ranks = len(fine), fine.rank(pct=True)  # ranks spread a skewed column out evenly
    graph = kneighbors_graph(ranks.to_numpy(), 8, mode="distance")
    graph.data += 1e-12  # a distance of 0 would count as no link
    tree = minimum_spanning_tree(graph).tocoo()
    lengths = np.sort(tree.data)
    radii = np.maximum(lengths, max(_tied(fine[name]) for name in fine))  # not just rounding
    links = np.searchsorted(lengths, radii, side="right")
    added = np.searchsorted(lengths, 1.5 * radii, side="right") - links
    crowding = (added + 3) / np.minimum(links, n - links)  # among few, 0 could be luck
    crowding[(links < 0.03 * n) | (n - links < fewest)] = np.inf
    if crowding.min() > 0.2:
        return None
    tree.data[tree.data > radii[crowding.argmin()]] = 0
    tree.eliminate_zeros()
    return connected_components(tree, directed=False)[1]


def _loose(fine: pd.DataFrame, y: Array, fewest: int) -> Array | None:
    """Clumps that touch. They count if a label holds within a clump, and not for the next one."""
    points = ((fine - fine.mean()) / fine.std()).to_numpy()
    distances = squareform(pairs := pdist(points))
    if beyond_chance(y, y[_nearest(distances)]) < 0.5:
        return None
    merges = ward(pairs)
    counts = np.unique(np.geomspace(fewest, len(y) / 2, 16).astype(int))
    cuts = [fcluster(merges, count, "maxclust") - 1 for count in counts]
    clear = [
        silhouette_score(distances, cut, metric="precomputed") if cut.any() else 0 for cut in cuts
    ]
    if max(clear) < (0.55 if fine.shape[1] == 2 else 0.35):  # an even cloud scores less
        return None
    groups = cuts[np.argmax(clear)]
    strangers = np.where(groups[:, None] == groups, np.inf, distances).argmin(axis=1)
    return groups if kinship(groups, y) - beyond_chance(y, y[strangers]) >= 0.35 else None


def _nearest(distances: Array) -> Array:
    return (distances + np.diag(np.full(len(distances), np.inf))).argmin(axis=1)


def _fine_columns(numbers: pd.DataFrame) -> pd.DataFrame:
    """Those with few ties, less any that only repeats another. Gaps get the median."""
    fine = numbers[[name for name in numbers.columns[:50] if _tied(numbers[name]) <= 0.1]]
    fine = fine.fillna(fine.median())
    alike = fine.head(MANY_ROWS).corr("spearman").abs().to_numpy() >= 0.99
    return fine.loc[:, ~np.tril(alike, -1).any(axis=1)]


def _tied(column: pd.Series) -> float:
    """The share of the commonest value."""
    return float(column.value_counts(normalize=True).max())
