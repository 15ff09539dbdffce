"""Where the programs that this one reads keep their files."""

import os
from pathlib import Path

from platformdirs import user_config_path


def _path_from_env(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()


def usual_places() -> dict[str, list[Path]]:
    """Returns each program's log paths that exist here. Settings and credentials are never included."""
    home = Path.home()
    claude = [
        _path_from_env("CLAUDE_CONFIG_DIR", home / ".claude"),
        *([] if os.environ.get("CLAUDE_CONFIG_DIR") else [home / ".config" / "claude"]),
    ]
    codex, opencode = (
        _path_from_env("CODEX_HOME", home / ".codex"),
        _path_from_env("XDG_DATA_HOME", home / ".local" / "share") / "opencode",
    )
    app = user_config_path(roaming=True)
    places = {
        "Claude Code": [folder / "projects" for folder in claude],
        "Codex": [codex / "sessions", codex / "archived_sessions"],
        "OpenCode": [*sorted(opencode.glob("opencode*.db")), opencode / "storage" / "session"],
        "AccordAgents": sorted(
            file for folder in app.glob("[Aa]ccord[Aa-]*gents*") for file in folder.glob("*.sqlite3")
        ),
        "AgentCouncil": [home / ".agentcouncil" / "journal"],
    }
    return {program: [path for path in paths if path.exists()] for program, paths in places.items()}
