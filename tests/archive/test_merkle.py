import json
from base64 import b64decode

from hypothesis import given
from hypothesis import strategies as st
from support import samples

from accord_archive.archive import merkle


def accepts(check, *arguments):
    try:
        check(*arguments)
    except merkle.ProofError:
        return False
    return True


def test_published_vectors():
    def raw(text):
        return b64decode(text or "")

    wrong, total = [], 0
    for name in ("inclusion", "consistency"):
        for case in map(json.loads, samples(f"merkle/{name}.jsonl").read_text().splitlines()):
            proof = [raw(node) for node in case["proof"] or ()]
            if name == "inclusion":
                accepted = accepts(
                    merkle.verify_inclusion,
                    case["leafIdx"],
                    case["treeSize"],
                    raw(case["leafHash"]),
                    proof,
                    raw(case["root"]),
                )
            else:
                accepted = accepts(
                    merkle.verify_consistency,
                    case["size1"],
                    case["size2"],
                    raw(case["root1"]),
                    raw(case["root2"]),
                    proof,
                )
            wrong += [case] * (accepted == case["wantErr"])
            total += 1
    assert (total, wrong) == (196, [])


@given(st.integers(1, 70), st.data())
def test_proofs_verify_for_their_own_tree_only(size, data):
    leaves = [merkle.leaf_hash(bytes([n])) for n in range(size)]
    index, root = data.draw(st.integers(0, size - 1)), merkle.tree_hash(leaves)
    for candidate, right in ((root, True), (merkle.leaf_hash(b"other"), False)):
        assert (
            accepts(
                merkle.verify_inclusion,
                index,
                size,
                leaves[index],
                merkle.audit_path(index, leaves),
                candidate,
            )
            == right
        )
        proof = merkle.consistency_proof(index + 1, leaves)
        assert (
            accepts(
                merkle.verify_consistency,
                index + 1,
                size,
                merkle.tree_hash(leaves[: index + 1]),
                candidate,
                proof,
            )
            == right
        )
