"""The counsel protocol: two vendors' reviewers attack a proposal, and a chair rules."""

from accord_archive.rules.counsel import bench, record, reviews
from accord_archive.rules.counsel.state import Counsel as view  # noqa: N813
from accord_archive.rules.counsel.state import outcome

__all__ = ["bench", "outcome", "record", "reviews", "view"]
