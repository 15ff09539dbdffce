"""Asks a witness over HTTP to cosign a checkpoint (C2SP tlog-witness)."""

import http.client
import re
from base64 import b64encode
from collections.abc import Sequence
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from accord_archive.archive import merkle
from accord_archive.archive.checkpoint import Checkpoint

_LONGEST_ANSWER, _TRIES = 256 * 1024, 3
_FORK = "it has cosigned another history of this archive, so one of the two is a fork"
_REFUSALS = {
    400: "it rejected the request as malformed",
    403: "it does not know this archive's current key; send it the line that witness --log-key prints",
    404: "it does not know this archive; send it the line that witness --log-key prints",
    422: _FORK,
}


class WitnessError(Exception):
    pass


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *arguments: object, **options: object) -> None:
        return None


def _post(url: str, body: bytes, seconds: int) -> tuple[int, bytes]:
    try:
        try:
            request = Request(f"{url.rstrip('/')}/add-checkpoint", body, {"User-Agent": "accord-archive"})
            response = build_opener(_NoRedirects).open(request, timeout=seconds)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read(_LONGEST_ANSWER)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise WitnessError(f"it could not be reached: {getattr(error, 'reason', error)}") from None


def ask(url: str, checkpoint: Checkpoint, leaves: Sequence[bytes], old_size: int, seconds: int) -> bytes:
    """Returns the witness's signature lines, unchecked. `old_size` is a guess at the size it saw last."""
    if not url.startswith(("http://", "https://")):
        raise WitnessError("its URL must start with http:// or https://; correct it in the policy")
    for _ in range(_TRIES):
        proof = merkle.consistency_proof(old_size, leaves) if old_size else []
        lines = [b"old %d" % old_size, *map(b64encode, proof), b"", bytes(checkpoint)]
        status, answer = _post(url, b"\n".join(lines), seconds)
        if status == 200:
            return answer
        if status != 409:
            raise WitnessError(f"{_REFUSALS.get(status, 'it refused')} (HTTP {status})")
        # The witness has seen this size with another root. The protocol prescribes no body for that case.
        if not answer.strip() or (old_size == checkpoint.size and answer == b"%d\n" % old_size):
            raise WitnessError(f"{_FORK} (HTTP 409)")
        if not re.fullmatch(rb"\d{1,19}\n", answer):
            raise WitnessError("it answered 409 without the size that it has seen")
        if (old_size := int(answer)) > checkpoint.size:
            raise WitnessError(
                f"it has cosigned {old_size:,} entries, it says, and the archive has {checkpoint.size:,}: "
                "the archive was rolled back or forked, or the witness is wrong"
            )
    raise WitnessError("it keeps changing the size that it has seen (HTTP 409)")
