"""Merkle trees and their proofs, named as in RFC 6962, section 2.1."""

from collections.abc import Collection, Sequence
from functools import reduce
from hashlib import sha256

HASH_SIZE = 32


class ProofError(ValueError):
    pass


def leaf_hash(data: bytes) -> bytes:
    return sha256(b"\0" + data).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\1" + left + right).digest()


def tree_hash(leaves: Sequence[bytes]) -> bytes:
    level = list(leaves) or [sha256().digest()]
    while len(level) > 1:
        level = [*map(node_hash, level[::2], level[1::2]), *level[len(level) // 2 * 2 :]]
    return level[0]


def roots_at(leaves: Sequence[bytes], sizes: Collection[int]) -> dict[int, bytes]:
    """Returns the root that the tree had at each of `sizes`, computed in one pass."""
    roots, peaks = {}, list[bytes]()
    for size, node in enumerate(leaves[: max(sizes, default=0)], 1):
        for _ in range((size & -size).bit_length() - 1):
            node = node_hash(peaks.pop(), node)
        peaks.append(node)
        if size in sizes:
            roots[size] = reduce(lambda right, left: node_hash(left, right), reversed(peaks))
    return roots


def _split(size: int) -> int:
    """Returns the largest power of two below `size`."""
    return 1 << (size - 1).bit_length() - 1


def audit_path(index: int, leaves: Sequence[bytes]) -> list[bytes]:
    if len(leaves) <= 1:
        return []
    k = _split(len(leaves))
    if index < k:
        return [*audit_path(index, leaves[:k]), tree_hash(leaves[k:])]
    return [*audit_path(index - k, leaves[k:]), tree_hash(leaves[:k])]


def consistency_proof(old_size: int, leaves: Sequence[bytes], *, whole: bool = True) -> list[bytes]:
    if old_size == len(leaves):
        return [] if whole else [tree_hash(leaves)]
    k = _split(len(leaves))
    if old_size <= k:
        return [*consistency_proof(old_size, leaves[:k], whole=whole), tree_hash(leaves[k:])]
    return [*consistency_proof(old_size - k, leaves[k:], whole=False), tree_hash(leaves[:k])]


def _expect(actual: bytes, expected: bytes) -> None:
    if actual != expected:
        raise ProofError(f"the proof leads to the root {actual.hex()}, not {expected.hex()}")


def _root_from_path(index: int, size: int, leaf: bytes, path: list[bytes]) -> bytes:
    if (size == 1) != (not path):
        raise ProofError("the proof has the wrong length")
    if size == 1:
        return leaf
    k = _split(size)
    if index < k:
        return node_hash(_root_from_path(index, k, leaf, path[:-1]), path[-1])
    return node_hash(path[-1], _root_from_path(index - k, size - k, leaf, path[:-1]))


def verify_inclusion(index: int, size: int, leaf: bytes, path: Sequence[bytes], root: bytes) -> None:
    if not 0 <= index < size:
        raise ProofError(f"there is no leaf {index} in a tree of {size}")
    if any(len(node) != HASH_SIZE for node in (leaf, *path)):
        raise ProofError(f"a hash is not {HASH_SIZE} bytes long")
    _expect(_root_from_path(index, size, leaf, list(path)), root)


def _both_roots(old_size: int, size: int, old_root: bytes | None, proof: list[bytes]) -> tuple[bytes, bytes]:
    """Returns the old and the new root that a consistency proof leads to.

    `old_root` is None once the recursion has gone right, as the old tree is then no subtree of the new.
    """
    if old_size == size and len(proof) == (0 if old_root is not None else 1):
        subtree = proof[0] if old_root is None else old_root
        return subtree, subtree
    if old_size == size or not proof:
        raise ProofError("the proof has the wrong length")
    k = _split(size)
    if old_size <= k:
        old, new = _both_roots(old_size, k, old_root, proof[:-1])
        return old, node_hash(new, proof[-1])
    old, new = _both_roots(old_size - k, size - k, None, proof[:-1])
    return node_hash(proof[-1], old), node_hash(proof[-1], new)


def verify_consistency(
    old_size: int, size: int, old_root: bytes, root: bytes, proof: Sequence[bytes]
) -> None:
    if not 0 < old_size <= size:
        raise ProofError(f"no proof leads from a tree of {old_size} to a tree of {size}")
    old, new = _both_roots(old_size, size, old_root, list(proof))
    _expect(old, old_root)
    _expect(new, root)
