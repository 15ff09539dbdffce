"""The accord protocol: blind drafts, one resolution, and signatures on its current version."""

from accord_archive.rules.accord import closing, drafting, manners, signing
from accord_archive.rules.accord.state import Accord as view  # noqa: N813
from accord_archive.rules.accord.state import outcome

__all__ = ["closing", "drafting", "manners", "outcome", "signing", "view"]
