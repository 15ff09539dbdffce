"""Five members vote blind, one vetoes, the motion is revised, and one times out. It needs no model."""

import time

from accord_archive import Member, Project


def security(prompt: str) -> tuple[str, str]:
    return ("approve", "Tokens are safe now.") if "redact" in prompt else ("block", "It logs session tokens.")


def legal(prompt: str) -> str:
    time.sleep(60 if "redact" in prompt else 0)
    return "abstain"


async def agreeable(prompt: str) -> str:
    return "approve"


members: dict[str, Member] = {"security": security, "legal": legal}
members |= {"product": agreeable, "operations": agreeable, "support": agreeable}
project = Project.init()
charter = {"pass": "majority", "veto": ["security"], "blind": True}
panel = project.record("Log every request", members, charter=charter)
for motion in ("Log every request.", "Log every request, and redact its tokens."):
    answers = panel.ask(members, "Do you approve?", motion=motion, timeout=1)
    print({name: answer.vote for name, answer in answers.items()})
print(panel.conclude(), project.check().runs[0].status)
print(project.verify(project.build().site).verified)
